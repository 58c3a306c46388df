// The chances of targets on a test with a rating. Each request has one spring, and `targets` an entry per student.

import { indices } from "../../base/arrays.ts";
import { DOMAINS, ScoreState } from "../../cohort/cohort.ts";
import { matrixOf } from "../../engine/matrices.ts";
import type { Observed } from "../design/observe.ts";
import { predict } from "../forecast/forecaster.ts";
import { type Asked, nextDomainsOf } from "../forecast/next-domains.ts";
import { askingRating, cutsFor, type ExitRule, reachedFrom } from "../rules/exit-rule.ts";
import { ratedScalesOf } from "../rules/ratings.ts";

/** The target stands in for the exit rule, so that the highest rating has the chance of meeting that. */
export function ofRatings(
  { engine, observed, forecaster, requests }: Asked,
  targets: Float64Array,
): Float64Array {
  const { cohort } = observed;
  const { rule, steps } = forecaster.specification;
  const byRating = (cohort.standard.bands ?? []).map((_, band) =>
    cutsFor(askingRating(cohort, rule as ExitRule, band + 1), cohort, requests.springs, steps),
  );
  const [{ rows, columns }] = byRating;
  const cuts = matrixOf(
    rows,
    columns,
    (at, condition) => byRating[targets[requests.student[at]] - 1].values[at * columns + condition],
  );
  return predict(engine, forecaster, { observed }, requests, { cuts, detail: "chances" }).meetsRuleBy;
}

/** The level at which a domain counts as up in the spring after `row`. Without a level there, only the highest does. */
export function levelUpFrom({ cohort, profiles }: Observed, row: number, domain: number): number {
  const highest = Number(cohort.standard.levels?.highest);
  return Math.min(highest, (profiles?.levels[domain][row] || highest) + 1);
}

/** One less the chances of each set of domains that is too small. An exempt domain is never up. */
export function ofDomainsUp(
  { engine, observed, forecaster, requests }: Asked,
  targets: Float64Array,
): Float64Array {
  const { student, lastRow, springs } = requests;
  const { cohort } = observed;
  const next = nextDomainsOf(predict(engine, forecaster, { observed }, requests, { detail: "nextTest" }));
  const cutAt = (at: number, domain: number): number => {
    if (cohort.scores[domain].states[lastRow[at]] === ScoreState.exempt) return Infinity;
    const { starts } = ratedScalesOf(cohort.standard, springs.year?.[at])[springs.grade[at]][domain];
    return reachedFrom(
      starts[levelUpFrom(observed, lastRow[at], domain) - 2],
      forecaster.specification.steps[domain],
    );
  };
  const chances = new Float64Array(student.length).fill(1);
  for (const set of indices(2 ** DOMAINS.length)) {
    const isUp = DOMAINS.map((_, domain) => (set & (1 << domain)) > 0);
    const falls = (at: number): boolean => isUp.filter(Boolean).length < targets[student[at]];
    if (!chances.some((_, at) => falls(at))) continue;
    const [low, high] = [true, false].map((isLow) =>
      matrixOf(student.length, DOMAINS.length, (at, domain) =>
        isUp[domain] === isLow ? cutAt(at, domain) : isLow ? -Infinity : Infinity,
      ),
    );
    engine.chancesWithin({ ...next, low, high }).forEach((chance, at) => {
      if (falls(at)) chances[at] = Math.max(0, chances[at] - chance);
    });
  }
  return chances;
}
