import { DOMAINS, ScoreState } from "../../cohort/cohort.ts";
import { matrixRow } from "../../engine/matrices.ts";
import type { Ranges } from "../../engine/values.ts";
import type { Observed } from "../design/observe.ts";
import { domainProspectsFor, NO_DOMAIN } from "../rules/domain-prospects.ts";
import { type ExitRule, scoreOf } from "../rules/exit-rule.ts";
import { ratedScalesOf } from "../rules/ratings.ts";
import type { Prediction } from "./prediction.ts";
import type { PredictionRequests } from "./requests.ts";
import type { DomainOutlook } from "./results.ts";

/** From the engine's figures for each request's first spring. */
export function domainColumnsOf(
  { cohort, scores }: Observed,
  rule: ExitRule,
  { student: students, lastRow, firstSpring, springs }: PredictionRequests,
  { nextScores, conditionChances }: Prediction,
): DomainColumns {
  const count = cohort.studentIds.length;
  const { rating, whatIf } = cohort.standard;
  // A rating, and a what-if without minimums, ask no one domain to reach the level that points are counted to.
  const isAsked = !rating && whatIf?.composite?.minimumLevel !== 1;
  const scales = rating ? ratedScalesOf(cohort.standard) : null;
  const conditions = isAsked ? rule.weights.map(scoreOf) : [];
  const { byDomain, inTheWay } = emptyColumns(count);
  const nextMargins = DOMAINS.map(() => ({
    estimate: unknown(count),
    low: unknown(count),
    high: unknown(count),
  }));
  students.forEach((student, request) => {
    if (firstSpring[request + 1] === firstSpring[request]) return;
    const [expected, chances] = [
      nextScores.map(({ estimate }) => estimate[request]),
      matrixRow(conditionChances, request),
    ];
    const standing = byDomain.map(({ chance, expectedGain }, domain) => {
      if (cohort.scores[domain].states[lastRow[request]] === ScoreState.exempt) return Infinity;
      const margin = scores[domain][lastRow[request]];
      chance[student] = chances[conditions.indexOf(domain)] ?? Number.NaN;
      for (const end of ["estimate", "low", "high"] as const)
        nextMargins[domain][end][student] = nextScores[domain][end][request];
      // A rating without a score has no points to gain from.
      if (!Number.isNaN(cohort.scores[domain].values[lastRow[request]]))
        expectedGain[student] = expected[domain] - margin;
      if (scales) return expected[domain] / scales[springs.grade[firstSpring[request]]][domain].width;
      // Under a composite with no minimums, no domain has a chance of its own, and the lowest one weighs most.
      return Number.isNaN(chance[student]) ? expected[domain] : chance[student];
    });
    inTheWay[student] = standing.indexOf(Math.min(...standing));
  });
  return { byDomain, inTheWay, nextMargins };
}

const unknown = (count: number) => new Float64Array(count).fill(Number.NaN);

function emptyColumns(count: number): DomainColumns {
  return {
    byDomain: DOMAINS.map(() => ({
      chance: unknown(count),
      expectedGain: unknown(count),
      expectedLevel: unknown(count),
    })),
    inTheWay: new Int32Array(count).fill(NO_DOMAIN),
  };
}

/** The same for the domains beside an overall score. Null if the files have none. */
export function partColumnsOf(
  { cohort }: Observed,
  { student: students, firstSpring }: PredictionRequests,
  { nextScores: [overall] }: Prediction,
): DomainColumns | null {
  const prospectsOf = domainProspectsFor(cohort);
  if (!prospectsOf) return null;
  const columns = emptyColumns(cohort.studentIds.length);
  students.forEach((student, request) => {
    if (firstSpring[request + 1] === firstSpring[request]) return;
    const { expectedLevels, expectedGains, toWorkOn } = prospectsOf(student, overall.estimate[request]);
    columns.inTheWay[student] = toWorkOn;
    columns.byDomain.forEach(({ expectedGain, expectedLevel }, at) => {
      expectedGain[student] = expectedGains[at];
      expectedLevel[student] = expectedLevels[at];
    });
  });
  return columns;
}

export interface DomainColumns {
  /** One for each domain. */
  byDomain: Record<Exclude<keyof DomainOutlook, "pointsNeeded">, Float64Array>[];
  /** Where each domain is modeled: next spring's score, in points from its cut. */
  nextMargins?: Ranges[];
  /** An index into `DOMAINS`, or `NO_DOMAIN`. */
  inTheWay: Int32Array;
}
