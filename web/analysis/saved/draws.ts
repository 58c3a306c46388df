// Between the engine's matrices of draws and the named blocks of a saved model.

import { indices } from "../../base/arrays.ts";
import type { Engine } from "../../engine/engine.ts";
import { matrixOf } from "../../engine/matrices.ts";
import { joinBlocks, splitIntoBlocks } from "../../engine/parameter-blocks.ts";
import type { Matrix, ParameterBlocks } from "../../engine/values.ts";
import type { SavedDraw, SavedModel } from "./format.ts";

type Shape = Pick<SavedModel, "model" | "scores">;

export function effectsPerStudent({ model, scores }: Shape): number {
  return scores.length * (model.randomSlopes ? 2 : 1);
}

function blocksOf(engine: Engine, { model, scores }: Shape): ParameterBlocks {
  return engine.parameterBlocks({
    model: { ...model, hazard: model.hazard !== null },
    scores: scores.length,
    growthColumns: model.growth.columns.length,
    hazardColumns: model.hazard?.columns.length ?? 0,
  });
}

/** `parameters` has a column per draw. */
export function drawsToSave(engine: Engine, shape: Shape, parameters: Matrix): SavedDraw[] {
  const blocks = blocksOf(engine, shape);
  return columnsOf(parameters).map((draw) => splitIntoBlocks(blocks, draw));
}

export function savedParameters(engine: Engine, saved: SavedModel): Matrix {
  const blocks = blocksOf(engine, saved);
  return matrixOfColumns(saved.draws.map((draw) => joinBlocks(blocks, draw)));
}

/** The sizes are format 1's own, so that whether a file is whole never depends on today's engine. */
export function drawFits(shape: Shape, draw: SavedDraw): boolean {
  const { model, scores } = shape;
  const effects = effectsPerStudent(shape);
  const hasSize = ({ logSds, atanhPartialCorrelations }: SavedDraw["student"], size: number): boolean =>
    logSds.length === size && atanhPartialCorrelations.length === (size * (size - 1)) / 2;
  const shared = { none: 0, intercept: scores.length, interceptAndSlope: effects }[model.shared];
  return (
    draw.growth.length === scores.length &&
    draw.growth.every(({ length }) => length === model.growth.columns.length) &&
    draw.hazard.length === (model.hazard?.columns.length ?? 0) &&
    draw.scoreTerm.length === Number(model.hazard !== null && model.scoreTerm !== "none") &&
    draw.link.length === (model.hazard ? shared : 0) &&
    hasSize(draw.residual, scores.length) &&
    hasSize(draw.student, effects) &&
    hasSize(draw.school, model.schoolEffects ? effects : 0) &&
    hasSize(draw.frailty, Number(model.schoolEffects && model.hazard !== null))
  );
}

/** A list per column, of `count` rows from `first` on. */
export function columnsOf({ rows, columns, values }: Matrix, first = 0, count = rows): number[][] {
  return indices(columns).map((column) =>
    indices(first + count, first).map((row) => values[row * columns + column]),
  );
}

export function matrixOfColumns(columns: number[][]): Matrix {
  return matrixOf(columns[0].length, columns.length, (row, column) => columns[column][row]);
}
