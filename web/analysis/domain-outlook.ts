import type { EngineForecast } from "../engine/values.ts";
import { DOMAINS, ScoreState } from "../io/cohort.ts";
import { matrixRow } from "./arrays.ts";
import { type ExitRule, scoreOf } from "./exit-rule.ts";
import type { Observed } from "./observe.ts";
import type { Outlooks } from "./outlooks.ts";
import { type DomainColumns, NO_DOMAIN } from "./student-table.ts";

/** From the engine's figures for each outlook's first spring. */
export function domainColumnsOf(
  { cohort, scores }: Observed,
  rule: ExitRule,
  { student: students, lastRow, firstSpring }: Outlooks,
  { expectedScores, conditionChances }: EngineForecast,
): DomainColumns {
  const count = cohort.studentIds.length;
  const conditions = rule.weights.map(scoreOf);
  const outlooks = DOMAINS.map(() => ({
    chance: new Float64Array(count),
    pointsNeeded: new Float64Array(count),
    expectedGain: new Float64Array(count),
  }));
  const inTheWay = new Int32Array(count).fill(NO_DOMAIN);
  students.forEach((student, outlook) => {
    if (firstSpring[outlook + 1] === firstSpring[outlook]) return;
    const [expected, chances] = [matrixRow(expectedScores, outlook), matrixRow(conditionChances, outlook)];
    const standing = outlooks.map(({ chance, pointsNeeded, expectedGain }, domain) => {
      if (cohort.scores[domain].states[lastRow[outlook]] === ScoreState.exempt) return Infinity;
      const margin = scores[domain][lastRow[outlook]];
      chance[student] = chances[conditions.indexOf(domain)] ?? Number.NaN;
      pointsNeeded[student] = Math.max(0, -margin);
      expectedGain[student] = expected[domain] - margin;
      // Under a composite with no minimums, no domain has a chance of its own, and the lowest one weighs most.
      return Number.isNaN(chance[student]) ? expected[domain] : chance[student];
    });
    inTheWay[student] = standing.indexOf(Math.min(...standing));
  });
  return { outlooks, inTheWay };
}
