// What every kind of forecaster is asked, and what it answers.

import type { EngineCohort, EngineForecast, Matrix, Ranges } from "../../engine/values.ts";
import type { Observed } from "../design/observe.ts";

/** Students to forecast. `data` saves making it again for those who were fitted. */
export interface Subjects {
  observed: Observed;
  data?: EngineCohort;
}

export interface PredictionOptions {
  /** A row per request, and a column for each way of adding them up. */
  groups?: Matrix<Int32Array>;
  /** They stand in for the rule's, on the forecaster's scale. */
  cuts?: Matrix;
  /** The most that will be read of the answer, where that is not all. The rest may then be left out. */
  detail?: "nextTest" | "chances";
  progress?: (share: number) => void;
}

/** `nextScores` has, for each score, an entry per request: the median of its first spring's, in reported points. */
export type Prediction = EngineForecast & { nextScores: Ranges[] };

/** What a member of a pool says. Its ranges of chances and its totals are not used. */
export type Chances = Pick<Prediction, "meetsRuleBy" | "conditionChances" | "nextScores"> & {
  exitBy: Float64Array;
  /** A table of growth has none. */
  scoreCorrelations?: Matrix;
};

export function mapRanges(
  { estimate, low, high }: Ranges,
  change: (value: number, at: number) => number,
): Ranges {
  return { estimate: estimate.map(change), low: low.map(change), high: high.map(change) };
}
