// The latest test's overall result, where it is estimated from the domains that were taken.

import { orNull } from "../../base/arrays.ts";
import { DOMAINS, type Domain } from "../../cohort/cohort.ts";
import { lastRowsOf } from "../../cohort/students.ts";
import type { Observed } from "../design/observe.ts";
import { hasEstimate } from "../design/starting-scores.ts";
import { estimatedLevelAt } from "../rules/estimate-overall.ts";

export interface OverallEstimate {
  score: number;
  /** The score's standard error. */
  error: number;
  level: number | null;
  without: Domain[];
}

/** By student. Few have one. */
export function tabulateEstimates(observed: Observed): Map<number, OverallEstimate> {
  const { cohort, estimatedOverall } = observed;
  const estimates = new Map<number, OverallEstimate>();
  lastRowsOf(cohort).forEach((row, student) => {
    if (!estimatedOverall || !hasEstimate(observed, row)) return;
    estimates.set(student, {
      score: estimatedOverall.score[row],
      error: Math.round(estimatedOverall.error[row]),
      level: orNull(estimatedLevelAt(observed, row)),
      without: DOMAINS.filter((domain) => Number.isNaN(cohort.parts[domain]?.values[row] ?? Number.NaN)),
    });
  });
  return estimates;
}
