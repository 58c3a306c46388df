import { DOMAINS, ScoreState } from "../../cohort/cohort.ts";
import { matrixRow } from "../../engine/matrices.ts";
import type { Ranges } from "../../engine/values.ts";
import type { Observed } from "../design/observe.ts";
import { domainProspectsFor, NO_DOMAIN } from "../rules/domain-prospects.ts";
import type { Prediction } from "./prediction.ts";
import type { PredictionRequests } from "./requests.ts";
import type { DomainOutlook } from "./results.ts";

interface Weighing {
  /** The domain that each of the rule's conditions is on, where domains have chances of their own. */
  conditions?: number[];
  /** The points in which domains that have none are compared. */
  unitOf?(grade: number, domain: number): number;
}

/** From the engine's figures for each request's first spring. */
export function domainColumnsOf(
  { cohort, scores }: Observed,
  { student: students, lastRow, firstSpring, springs }: PredictionRequests,
  { nextScores, conditionChances }: Prediction,
  { conditions = [], unitOf = () => 1 }: Weighing,
): DomainColumns {
  const count = cohort.studentIds.length;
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
      // Without a chance of its own, the lowest domain weighs most.
      return Number.isNaN(chance[student])
        ? expected[domain] / unitOf(springs.grade[firstSpring[request]], domain)
        : chance[student];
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
