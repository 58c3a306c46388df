import { DOMAINS } from "../../cohort/cohort.ts";
import { enrolledStudents } from "../../cohort/enrollment.ts";
import { lastRowOf } from "../../cohort/students.ts";
import type { Observed } from "../design/observe.ts";
import type { ForecastColumns } from "../forecast/columns.ts";
import { domainProspectsFor, NO_DOMAIN } from "../rules/domain-prospects.ts";
import type { ByMeasure, MeasureColumns } from "./measure-results.ts";

export const STRONG_LEVEL = 4;

/**
 * Per student, an index into `DOMAINS` or `NO_DOMAIN`: the one that is most likely to be in the way next spring, or
 * without a forecast the one furthest behind. A strong domain may slip, but is not named while another is still weak.
 */
export function chooseDomainsToWorkOn(
  { cohort, profiles, enrollment }: Observed,
  measures: ByMeasure<MeasureColumns>,
  forecasts: ForecastColumns | null,
): Int8Array {
  const chosen = new Int8Array(cohort.studentIds.length).fill(NO_DOMAIN);
  const prospectsOf = domainProspectsFor(cohort);
  const outlook = forecasts?.domains;
  for (const student of enrolledStudents(enrollment)) {
    const levels = DOMAINS.map((domain) => measures[domain]?.level[student] ?? Number.NaN);
    // Only the lack of an overall result stands in the way of one whose every domain is at its goal.
    const isAtGoal = (level: number, at: number) =>
      !(level < Number(measures[DOMAINS[at]]?.goalLevel[student]));
    if (
      Number.isNaN(measures.score?.level[student]) &&
      levels.some(Boolean) &&
      levels.every(isAtGoal) &&
      measures.score?.goalLevel[student]
    )
      continue;
    const forecast = outlook?.inTheWay[student] ?? NO_DOMAIN;
    const lowest =
      forecast !== NO_DOMAIN
        ? forecast
        : (profiles?.furthestDomain[lastRowOf(cohort, student)] ??
          prospectsOf?.(student, Number.NaN).toWorkOn ??
          NO_DOMAIN);
    const weak = levels.flatMap((level, at) => (level < STRONG_LEVEL ? at : []));
    const prospectOf = (at: number): number =>
      [outlook?.byDomain[at].chance[student], outlook?.byDomain[at].expectedLevel[student]].find(
        Number.isFinite,
      ) ?? levels[at];
    chosen[student] =
      levels[lowest] >= STRONG_LEVEL && weak.length > 0
        ? weak.reduce((least, at) => (prospectOf(at) < prospectOf(least) ? at : least))
        : lowest;
  }
  return chosen;
}
