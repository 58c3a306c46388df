import { type CalibrationOptions, calibrate } from "../../../../web/analysis/irt/calibrate.ts";
import { matrixOfRows, rowsOfMatrix, unitDiagonal } from "../../../../web/analysis/irt/matrices.ts";
import { type ScoringOptions, score } from "../../../../web/analysis/irt/score.ts";
import { indices } from "../../../../web/base/arrays.ts";
import type { InputFile } from "../../../../web/base/input-file.ts";
import { loadEngine } from "../../../../web/engine/engine.ts";
import { readDesign } from "../../../../web/io/items/read-design.ts";
import { readItems } from "../../../../web/io/items/read-items.ts";
import { readResponses } from "../../../../web/io/items/read-responses.ts";
import { file } from "../../io/helpers.ts";

export const engine = await loadEngine();

type Cells = (string | number)[][];

export function csv(rows: Cells, name = "responses.csv"): InputFile {
  return file(
    rows.map((row) => row.join()),
    name,
  );
}

export function calibrated(responsesFile: InputFile, designFile: InputFile, options?: CalibrationOptions) {
  const design = readDesign(designFile);
  const responses = readResponses(
    responsesFile,
    design.items.map(({ name }) => name),
  );
  return { responses, fit: calibrate(engine, design, responses, options) };
}

export function scored(responsesFile: InputFile, itemsFile: InputFile, options?: ScoringOptions) {
  const set = readItems(itemsFile);
  return score(
    engine,
    set,
    readResponses(
      responsesFile,
      set.items.map(({ item }) => item),
    ),
    options,
  );
}

interface Scenario {
  dimensions: string[];
  itemsEach: number;
  students: number;
  correlation?: number;
  means?: number[];
  categories?: (item: number) => number;
  /** An item's second dimension. */
  alsoMeasures?: (item: number) => number | null;
  anchors?: number;
  guessing?: boolean;
  seed?: number;
}

/** The generating values, and the files as rows of cells, with their headers. */
export function simulated(scenario: Scenario) {
  const { dimensions, itemsEach, students, correlation = 0.7, anchors = 0, seed = 1 } = scenario;
  const size = dimensions.length;
  const items = indices(size * itemsEach);
  const loadings = items.map((item) => {
    const own = Math.floor(item / itemsEach);
    return dimensions.map((_, d) => Number(d === own || d === scenario.alsoMeasures?.(item)));
  });
  const sameAs = items.map((item) => (item % itemsEach < anchors ? item % itemsEach : item));
  const truth = engine.simulateItemTest({
    design: {
      loadings: matrixOfRows(loadings),
      categories: items.map((item) => scenario.categories?.(item % itemsEach) ?? 2),
      sameAs,
      guessing: items.map(() => Number(scenario.guessing ?? false)),
    },
    means: scenario.means ?? dimensions.map(() => 0),
    correlation: matrixOfRows(unitDiagonal(size, correlation)),
    students,
    missingShare: 0.03,
    seed,
  });
  const names = items.map((item) => `q${item + 1}`);
  const answers = rowsOfMatrix(truth.responses).map((row, at) => [
    `s${at}`,
    ...row.map((answer) => (answer < 0 ? "" : answer)),
  ]);
  const designRows = items.map((item) => [
    names[item],
    ...loadings[item],
    item % itemsEach < anchors ? `a${sameAs[item]}` : "",
  ]);
  return {
    items: truth.bank.items,
    abilities: rowsOfMatrix(truth.abilities),
    answers: [["student", ...names], ...answers] as Cells,
    design: [["item", ...dimensions, "anchor"], ...designRows] as Cells,
  };
}

export const mean = (values: number[]): number =>
  values.reduce((sum, value) => sum + value, 0) / values.length;
export const rms = (values: number[]): number => Math.sqrt(mean(values.map((value) => value * value)));

/** A logistic approximation that is good to 2e-4, and uses none of the engine's code. */
export const normalCdf = (z: number): number => 1 / (1 + Math.exp(-1.5976 * z - 0.07056 * z ** 3));
