// The scores that a forecast starts from. They are those that are learned from, and any overall score that is estimated.

import { commonScaleOf } from "../../cohort/measures.ts";
import type { Observed } from "./observe.ts";

export function hasEstimate({ estimatedOverall }: Observed, row: number): boolean {
  return !Number.isNaN(estimatedOverall?.score[row] ?? Number.NaN);
}

/** `errors` has an entry per row, on the common scale like the scores, and is NaN but for an estimate. */
export function startingScoresOf(observed: Observed): {
  scores: Float64Array[];
  errors: Float64Array | null;
} {
  const { cohort, scores, estimatedOverall } = observed;
  if (!estimatedOverall) return { scores, errors: null };
  const { fromReported } = commonScaleOf(cohort);
  const linked = (row: number, errors: number): number =>
    fromReported(
      estimatedOverall.score[row] + errors * estimatedOverall.error[row],
      cohort.grade[row],
      cohort.year?.[row],
    );
  const [overall, errors] = [scores[0].slice(), estimatedOverall.error.slice()];
  for (let row = 0; row < overall.length; row++) {
    if (!hasEstimate(observed, row)) continue;
    overall[row] = linked(row, 0);
    errors[row] = (linked(row, 1) - linked(row, -1)) / 2;
  }
  return { scores: scores.with(0, overall), errors };
}
