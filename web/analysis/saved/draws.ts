// Between the engine's matrices of draws and the named blocks of a saved model.

import { indices } from "../../base/arrays.ts";
import { matrixOf } from "../../engine/matrices.ts";
import type { Matrix } from "../../engine/values.ts";
import type { SavedDraw, SavedModel } from "./format.ts";

type Shape = Pick<SavedModel, "model" | "scores">;

export function effectsPerStudent({ model, scores }: Shape): number {
  return scores.length * (model.randomSlopes ? 2 : 1);
}

/** Builds a draw in the order of the engine's `Layout`, asking `take` for each run of numbers in turn. */
export function layOutDraw(shape: Shape, take: (count: number) => number[]): SavedDraw {
  const { model, scores } = shape;
  const effects = effectsPerStudent(shape);
  const shared = { none: 0, intercept: scores.length, interceptAndSlope: effects }[model.shared];
  const covariance = (size: number) => ({
    logSds: take(size),
    atanhPartialCorrelations: take(Math.max(0, (size * (size - 1)) / 2)),
  });
  return {
    growth: scores.map(() => take(model.growth.columns.length)),
    hazard: take(model.hazard?.columns.length ?? 0),
    scoreTerm: take(Number(model.hazard !== null && model.scoreTerm !== "none")),
    link: take(model.hazard ? shared : 0),
    residual: covariance(scores.length),
    student: covariance(effects),
    school: covariance(model.schoolEffects ? effects : 0),
    frailty: covariance(Number(model.schoolEffects && model.hazard !== null)),
  };
}

/** The runs of numbers that `layOutDraw` took. */
export function runsOf(draw: SavedDraw): number[][] {
  const covariances = [draw.residual, draw.student, draw.school, draw.frailty];
  return [
    ...draw.growth,
    draw.hazard,
    draw.scoreTerm,
    draw.link,
    ...covariances.flatMap((block) => [block.logSds, block.atanhPartialCorrelations]),
  ];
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
