import { InputError } from "../../base/problem.ts";
import { countOf, quoteList } from "../../base/wording.ts";
import type { Engine } from "../../engine/engine.ts";
import { NO_ANSWER } from "../../engine/generated/constants.ts";
import type { Abilities, EngineBank } from "../../engine/irt.ts";
import type { ItemParameters, ItemSet } from "../../io/items/item-set.ts";
import type { Responses } from "../../io/items/read-responses.ts";
import type { Progress } from "../design/options.ts";
import { recode } from "./categories.ts";
import { matrixOfRows, unitDiagonal } from "./matrices.ts";

const FEWEST_FOR_CORRELATIONS = 100;

export interface Measurement {
  /** The items that were used, with the correlations that were. */
  bank: EngineBank & { items: ItemParameters[] };
  /** False when they had to be taken as zero. */
  hasCorrelations: boolean;
  abilities: Abilities;
  /** From each dimension's own items alone. */
  separate: Abilities;
  /** Per test taker. */
  answered: Int32Array;
  /** Whether a test taker answered any item of a dimension. */
  reached(taker: number, dimension: number): boolean;
  notes: string[];
}

/** Every test taker's posterior. `responses` must have been read for the set's items. */
export function measure(
  engine: Engine,
  set: ItemSet,
  responses: Responses,
  progress?: Progress,
): Measurement {
  const isUsed = set.items.map(
    ({ intercepts }, index) => intercepts.length > 0 && responses.headers[index] !== null,
  );
  const items = set.items.filter((_, index) => isUsed[index]);
  if (items.length === 0) {
    throw new InputError({
      file: responses.file,
      message: "None of these items has parameters.",
      fix: "Calibrate them first.",
    });
  }
  const { matrix, answered, notes } = recode(
    responses,
    set.items.map(({ categories }, index) => (isUsed[index] ? categories : null)),
  );
  const names = (test: (item: ItemParameters, index: number) => boolean) =>
    quoteList(set.items.filter(test).map(({ item }) => item));
  const absent = names((_, index) => responses.headers[index] === null);
  const uncalibrated = names(({ intercepts }) => intercepts.length === 0);
  const scored = answered.filter(Boolean).length;
  if (absent) notes.push(`The responses have no column for ${absent}, so scores rest on the other items.`);
  if (uncalibrated) notes.push(`Scores leave out items without parameters: ${uncalibrated}.`);
  if (scored < answered.length)
    notes.push(`${countOf(answered.length - scored, "test taker")} gave no answers, and got no score.`);

  const size = set.dimensions.length;
  const bank = {
    items,
    means: set.means,
    sds: set.sds,
    correlation: matrixOfRows(set.correlations ?? unitDiagonal(size)),
  };
  if (!engine.isCorrelationMatrix(bank.correlation)) {
    throw new InputError({
      message: "The item file's correlations are not possible together.",
      fix: "Give a symmetric, positive definite matrix with ones on its diagonal, or leave it out.",
    });
  }
  let hasCorrelations = set.correlations !== null || size === 1;
  if (!hasCorrelations) {
    const report = (share: number) => progress?.("Estimating the correlations", share);
    const found =
      scored < FEWEST_FOR_CORRELATIONS
        ? null
        : engine.estimateCorrelations({ bank, responses: matrix, progress: report });
    const lack = "The item file has no correlations between dimensions";
    if (found?.converged) {
      bank.correlation = found.correlation;
      hasCorrelations = true;
      notes.push(`${lack}, so they were estimated from these answers.`);
    } else notes.push(`${lack}, and these answers are too few to estimate them, so they are taken as zero.`);
  }
  const itemsOf = set.dimensions.map((_, d) =>
    [...items.keys()].filter((index) => items[index].slopes[d] !== 0),
  );
  const { joint, separate } = engine.scoreResponses({
    bank,
    responses: matrix,
    progress: (share) => progress?.("Scoring", share),
  });
  return {
    bank,
    hasCorrelations,
    abilities: joint,
    separate,
    answered,
    reached: (taker, d) =>
      itemsOf[d].some((item) => matrix.values[taker * items.length + item] !== NO_ANSWER),
    notes,
  };
}
