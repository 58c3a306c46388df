import { DOMAINS, ScoreState } from "../../cohort/cohort.ts";
import { matrixRow } from "../../engine/matrices.ts";
import type { Observed } from "../design/observe.ts";
import { type ExitRule, scoreOf } from "../rules/exit-rule.ts";
import type { Prediction } from "./forecaster.ts";
import type { PredictionRequests } from "./requests.ts";
import type { DomainOutlook } from "./results.ts";

export const NO_DOMAIN = -1;

/** From the engine's figures for each request's first spring. */
export function domainColumnsOf(
  { cohort, scores }: Observed,
  rule: ExitRule,
  { student: students, lastRow, firstSpring }: PredictionRequests,
  { nextScores, conditionChances }: Prediction,
): DomainColumns {
  const count = cohort.studentIds.length;
  const conditions = rule.weights.map(scoreOf);
  const byDomain = DOMAINS.map(() => ({
    chance: new Float64Array(count),
    pointsNeeded: new Float64Array(count),
    expectedGain: new Float64Array(count),
  }));
  const inTheWay = new Int32Array(count).fill(NO_DOMAIN);
  students.forEach((student, request) => {
    if (firstSpring[request + 1] === firstSpring[request]) return;
    const [expected, chances] = [
      nextScores.map(({ estimate }) => estimate[request]),
      matrixRow(conditionChances, request),
    ];
    const standing = byDomain.map(({ chance, pointsNeeded, expectedGain }, domain) => {
      if (cohort.scores[domain].states[lastRow[request]] === ScoreState.exempt) return Infinity;
      const margin = scores[domain][lastRow[request]];
      chance[student] = chances[conditions.indexOf(domain)] ?? Number.NaN;
      pointsNeeded[student] = Math.max(0, -margin);
      expectedGain[student] = expected[domain] - margin;
      // Under a composite with no minimums, no domain has a chance of its own, and the lowest one weighs most.
      return Number.isNaN(chance[student]) ? expected[domain] : chance[student];
    });
    inTheWay[student] = standing.indexOf(Math.min(...standing));
  });
  return { byDomain, inTheWay };
}

export interface DomainColumns {
  /** One for each domain. */
  byDomain: Record<keyof DomainOutlook, Float64Array>[];
  /** An index into `DOMAINS`, or `NO_DOMAIN`. */
  inTheWay: Int32Array;
}
