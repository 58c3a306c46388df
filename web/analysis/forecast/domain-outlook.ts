import { DOMAINS, ScoreState } from "../../cohort/cohort.ts";
import { requirementIn } from "../../cohort/cuts.ts";
import { matrixRow } from "../../engine/matrices.ts";
import type { Observed } from "../design/observe.ts";
import { domainProspectsFor, goalsFor, NO_DOMAIN, pointsCounterFor } from "../rules/domain-prospects.ts";
import { type ExitRule, scoreOf } from "../rules/exit-rule.ts";
import type { Prediction } from "./forecaster.ts";
import type { PredictionRequests } from "./requests.ts";
import type { DomainOutlook } from "./results.ts";

/** From the engine's figures for each request's first spring. */
export function domainColumnsOf(
  { cohort, scores }: Observed,
  rule: ExitRule,
  { student: students, lastRow, firstSpring }: PredictionRequests,
  { nextScores, conditionChances }: Prediction,
): DomainColumns {
  const count = cohort.studentIds.length;
  // A what-if without minimums asks nothing of any one domain.
  const isAsked = !rule.whatIf || [...rule.whatIf.cuts.values()].some(([cut]) => cut > -Infinity);
  const conditions = isAsked ? rule.weights.map(scoreOf) : [];
  const { byDomain, inTheWay } = emptyColumns(count);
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

function emptyColumns(count: number): DomainColumns {
  const unknown = () => new Float64Array(count).fill(Number.NaN);
  return {
    byDomain: DOMAINS.map(() => ({
      chance: unknown(),
      pointsNeeded: unknown(),
      expectedGain: unknown(),
      expectedLevel: unknown(),
    })),
    inTheWay: new Int32Array(count).fill(NO_DOMAIN),
  };
}

/** The same for the domains beside an overall score. Null if the files have none. */
export function partColumnsOf(
  { cohort, cuts }: Observed,
  { student: students, lastRow, firstSpring }: PredictionRequests,
  { nextScores: [overall] }: Prediction,
): DomainColumns | null {
  const prospectsOf = domainProspectsFor(cohort, requirementIn(cuts));
  if (!prospectsOf) return null;
  const columns = emptyColumns(cohort.studentIds.length);
  const goals = DOMAINS.map((domain) => goalsFor(cohort, requirementIn(cuts), domain));
  const counters = DOMAINS.map((domain) => pointsCounterFor(cohort, domain));
  students.forEach((student, request) => {
    if (firstSpring[request + 1] === firstSpring[request]) return;
    const row = lastRow[request];
    const { expectedLevels, expectedGains, toWorkOn } = prospectsOf(student, overall.estimate[request]);
    columns.inTheWay[student] = toWorkOn;
    columns.byDomain.forEach(({ pointsNeeded, expectedGain, expectedLevel }, at) => {
      pointsNeeded[student] = counters[at](
        cohort.parts[DOMAINS[at]]?.values[row] ?? Number.NaN,
        student,
        goals[at](student).cut,
      );
      expectedGain[student] = expectedGains[at];
      expectedLevel[student] = expectedLevels[at];
    });
  });
  return columns;
}

export interface DomainColumns {
  /** One for each domain. */
  byDomain: Record<keyof DomainOutlook, Float64Array>[];
  /** An index into `DOMAINS`, or `NO_DOMAIN`. */
  inTheWay: Int32Array;
}
