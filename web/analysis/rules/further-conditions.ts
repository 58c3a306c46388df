// What an exit rule asks beyond an overall level: literacy, some of the domains, or one of several routes.
//
// However many conditions there are, they are modelled as one more score: the margin by which the best route's
// weakest condition is met, added to the mean of their cuts. For a single condition that is the part's own score.

import { indices, sum } from "../../base/arrays.ts";
import { listed } from "../../base/wording.ts";
import { type Cohort, LAST_GRADE, ScoreState } from "../../cohort/cohort.ts";
import { commonScaleOf, type Results, resultsOf } from "../../cohort/measures.ts";
import { gradesOf, lastYearOf } from "../../cohort/students.ts";
import type { Spring } from "../../standards/cuts.ts";
import { byGradeAndSpring } from "../../standards/grades.ts";
import { kindOf } from "../../standards/kinds.ts";
import { ladderOf, MOVED_WITH_OVERALL, scoreForLevel } from "../../standards/ladders.ts";
import { periodsOf } from "../../standards/periods.ts";
import { furtherRoutes, routesAt } from "../../standards/requirement.ts";
import { routesOf, type Standard, staffRoutesOf } from "../../standards/standard.ts";
import type { Route, ScoreName } from "../../standards/test-definition.ts";
import { MAX_YEARS } from "./choices.ts";
import { scoreAmid } from "./scores-from-levels.ts";

export interface FurtherConditions {
  /** The scores that they are on. */
  parts: ScoreName[];
  /** Per row, by the levels as they were reported: 1, 0, or NaN where a missing level leaves it open. */
  met: Float64Array;
  /** Per row, on the common scale. Null if no coming spring asks for them. */
  scores: Float64Array | null;
  /** What `scores` must reach. Minus infinity where nothing is asked, and NaN where a cut is unknown. */
  cutAt(grade: number, spring: Spring): number;
}

/** What the routes ask of scores that are not modeled. */
function furtherRoutesOf(standard: Standard, grade: number, spring: Spring): Route[] {
  const named: ScoreName[] = ["score", ...kindOf(standard).parts];
  return furtherRoutes(
    routesOf(standard, grade, spring).map(({ conditions }) => ({
      conditions: conditions.filter(({ of }) => of.every((name) => named.includes(name))),
    })),
  );
}

/** The scores that the rule asks more of than an overall level does, in some grade and spring. */
export function furtherPartsOf(standard: Standard): ScoreName[] {
  const routes = periodsOf(standard).flatMap(({ spring }) =>
    indices(LAST_GRADE + 1).flatMap((grade) => furtherRoutesOf(standard, grade, spring)),
  );
  return [...new Set(routes.flatMap(({ conditions }) => conditions.flatMap(({ of }) => of)))];
}

/** Kindergarten is never forecast. */
export function hasFurtherScore(standard: Standard): boolean {
  return indices(LAST_GRADE + 1, 1).some((grade) => furtherRoutesOf(standard, grade, null).length > 0);
}

/** The best route's weakest condition. A condition on N of several scores goes by the Nth best. */
function bestRoute(routes: Route[], valueFor: (of: ScoreName, level: number) => number): number {
  let best = -Infinity;
  for (const { conditions } of routes) {
    let weakest = Infinity;
    for (const { of, level, count = of.length } of conditions) {
      const values = of.map((name) => valueFor(name, level));
      weakest = Math.min(
        weakest,
        values.some(Number.isNaN) ? Number.NaN : values.sort((a, b) => b - a)[count - 1],
      );
    }
    best = Math.max(best, weakest);
  }
  return best;
}

/** By the levels as they were reported: 1, 0, or NaN where a missing level leaves it open. An exempt score reaches any level. */
function meetsRoutes(
  routes: Route[],
  resultsFor: (of: ScoreName) => Results | null | undefined,
  row: number,
): number {
  const metIfUnknownIs = (unknown: number) =>
    bestRoute(routes, (of, level) => {
      const results = resultsFor(of);
      const own =
        results?.stateAt(row) === ScoreState.exempt ? Infinity : (results?.levelAt(row) ?? Number.NaN);
      return Number.isNaN(own) ? unknown : Number(own >= level);
    });
  return metIfUnknownIs(0) === 1 ? 1 : metIfUnknownIs(1) === 1 ? Number.NaN : 0;
}

/** Whether a test meets one of the routes by which staff may exit a student. */
export function staffRouteTestOf(cohort: Cohort): (row: number) => boolean {
  const { standard, grade, year } = cohort;
  const routes = standard.rule ? staffRoutesOf(standard.rule) : [];
  const named = routes.flatMap(({ conditions }) => conditions.flatMap(({ of }) => of));
  const results = new Map(named.map((of) => [of, resultsOf(cohort, of)]));
  return (row) =>
    meetsRoutes(routesAt({ routes }, grade[row], year?.[row]), (of) => results.get(of), row) === 1;
}

/** A class is too small to show a part's cuts. Where parts share the overall score's scale, its cuts then stand in. */
function measuredBy(standard: Standard, of: ScoreName, grade: number, spring: Spring): ScoreName {
  return standard.overallWeights && !ladderOf(standard, of, grade, spring) ? "score" : of;
}

export function applyFurtherConditions(cohort: Cohort): FurtherConditions | null {
  const { standard, grade, year } = cohort;
  const parts = furtherPartsOf(standard);
  if (parts.length === 0) return null;
  const readers = new Map(
    [...parts, "score" as const].map((of) => [
      of,
      { results: resultsOf(cohort, of), scale: commonScaleOf(cohort, of) },
    ]),
  );

  const settle = (one: number, spring: Spring) => {
    const asked = furtherRoutesOf(standard, one, spring);
    // Springs before a rule's conditions begin still show how students grow toward them.
    const routes = asked.length > 0 ? asked : furtherRoutesOf(standard, one, null);
    const named = routes.flatMap(({ conditions }) =>
      conditions.flatMap(({ of, level }) => of.map((name) => ({ name, level }))),
    );
    const cuts = named.map(({ name, level }) => {
      const by = measuredBy(standard, name, one, spring);
      const cut = scoreForLevel(ladderOf(standard, by, one, spring), level);
      return readers.get(by)?.scale.fromReported(cut, one, spring) ?? Number.NaN;
    });
    return {
      asked,
      routes,
      cutOf: (of: ScoreName, level: number) =>
        cuts[named.findIndex((each) => each.name === of && each.level === level)],
      meanCut: Math.round(sum(cuts) / cuts.length),
    };
  };
  const settledAt = byGradeAndSpring(settle);

  /** On the common scale. The reported level places a result that has no score, or no cuts of its own. */
  const placeOf = (of: ScoreName, row: number): number => {
    const results = readers.get(of)?.results;
    if (!results) return Number.NaN;
    const by = measuredBy(standard, of, grade[row], year?.[row]);
    const [score, level] = [results.scoreAt(row), results.reportedLevelAt(row)];
    const ladder =
      level > 0 && (by !== of || Number.isNaN(score)) && ladderOf(standard, by, grade[row], year?.[row]);
    return Number(
      readers.get(by)?.scale.fromReported(ladder ? scoreAmid(ladder, level) : score, grade[row], year?.[row]),
    );
  };

  const met = new Float64Array(grade.length);
  const scores = hasFurtherScore(standard) ? new Float64Array(grade.length) : null;
  for (let row = 0; row < grade.length; row++) {
    const { asked, routes, cutOf, meanCut } = settledAt(grade[row], year?.[row]);
    const isExempt = (of: ScoreName) => readers.get(of)?.results?.stateAt(row) === ScoreState.exempt;
    met[row] = asked.length === 0 ? 1 : meetsRoutes(asked, (of) => readers.get(of)?.results, row);
    if (!scores) continue;
    const margin = bestRoute(routes, (of, level) =>
      isExempt(of) ? Infinity : placeOf(of, row) - cutOf(of, level),
    );
    // An estimated cut can be a point off, and the reported level stands.
    const agreeing =
      asked.length === 0 || Number.isNaN(met[row])
        ? margin
        : met[row]
          ? Math.max(margin, 0)
          : Math.min(margin, -0.5);
    scores[row] = Number.isFinite(margin) ? meanCut + agreeing : Number.NaN;
  }
  const cutAt = (one: number, spring: Spring): number => {
    const { asked, meanCut } = settledAt(one, spring);
    return asked.length > 0 ? meanCut : -Infinity;
  };
  return { parts, met, scores, cutAt };
}

export function furtherNotes(cohort: Cohort): string[] {
  const last = lastYearOf(cohort);
  const parts = furtherPartsOf(cohort.standard).filter((of) => of !== "score");
  const ladders = parts.flatMap((of) =>
    gradesOf(cohort).map((grade) => ladderOf(cohort.standard, of, grade, last && last + MAX_YEARS)),
  );
  if (cohort.standard.overallWeights && ladders.length > 0 && ladders.every((ladder) => !ladder))
    return [
      `The cuts for ${listed(parts)} are not known, so forecasts take each of their levels to be as hard to reach as that overall level.`,
    ];
  if (!ladders.some((ladder) => ladder?.isEstimate)) return [];
  const moved = ladders.some((ladder) => ladder?.sources.includes(MOVED_WITH_OVERALL))
    ? " For the new levels they are moved as far as the overall score's cuts moved, which is a guess until your files hold a spring with those levels."
    : "";
  return [
    `The cuts for ${listed(parts)} have no published source, and are estimated from the levels in your files.${moved}`,
  ];
}
