// The standard's rule as the engine takes it: conditions that must all hold, each that a weighted sum of the scores reaches a cut.

import { indices, sum } from "../../base/arrays.ts";
import { distinctValues } from "../../base/distinct.ts";
import { everyIndex, extentOf } from "../../base/typed-arrays.ts";
import { type Cohort, DOMAINS, type Domain, LAST_GRADE, ScoreState } from "../../cohort/cohort.ts";
import { commonScaleOf } from "../../cohort/measures.ts";
import type { Occasions } from "../../cohort/occasions.ts";
import type { Engine } from "../../engine/engine.ts";
import { matrixOf } from "../../engine/matrices.ts";
import type { Matrix } from "../../engine/values.ts";
import type { Spring } from "../../standards/cuts.ts";
import { ladderOf, scoreForLevel } from "../../standards/ladders.ts";
import { type Period, periodAt, periodsOf } from "../../standards/periods.ts";
import { exitCutOf, goalOf, hasExitRule } from "../../standards/standard.ts";
import type { Band } from "../../standards/test-definition.ts";
import { goalCutsOf } from "./profile-input.ts";
import { leastLevelIn, meanScaleOf, meanScoreFor, ratedScalesOf, ratingWeightsOf } from "./ratings.ts";

export interface ExitRule {
  /** A row per condition, a column per score. They are the same in every spring. */
  weights: number[][];
  /** The earliest first. Each has every condition's cut, for the grades where they are all known. */
  periods: (Period & { cuts: Map<number, number[]> })[];
  /** So many of the last conditions are one composite: of all its domains, and then of those that are left by each set of exemptions. */
  composites?: number;
  /** Takes this rule's place in coming springs. It has the same weights. */
  whatIf?: ExitRule;
}

/** Scores are reported in steps from an origin. */
export interface ScoreSteps {
  origin: number;
  step: number;
}

/** The engine takes 16 conditions. */
const MOST_COMPOSITES = 12;

const alone = (score: number, scores: number): number[] =>
  Array.from({ length: scores }, (_, index) => Number(index === score));

/** The score that a condition is on, or -1 for a composite. */
export function scoreOf(weights: number[]): number {
  return weights.filter((weight) => weight !== 0).length === 1 ? weights.indexOf(1) : -1;
}

/** Each condition's cut, if they are all known. Without a spring, the latest. */
export function ruleCutsAt(
  rule: ExitRule | null,
  grade: number,
  spring?: number | null,
): number[] | undefined {
  return rule?.periods[periodAt(rule.periods, spring)].cuts.get(grade);
}

/** One cut for each grade, on the first of the scores. */
export function ruleOfThresholds(thresholds: Map<number, number>): ExitRule {
  const cuts = new Map([...thresholds].map(([grade, cut]) => [grade, [cut]]));
  return { weights: [[1]], periods: [{ spring: null, cuts }] };
}

function ruleOf(
  { standard, year, test }: Cohort,
  weights: number[][],
  cutsAt: (grade: number, spring: Spring) => number[],
): ExitRule {
  const periods = periodsOf(standard, year !== null || test.scale !== "").map((period) => {
    const all = indices(LAST_GRADE + 1).map((grade) => [grade, cutsAt(grade, period.spring)] as const);
    return { ...period, cuts: new Map(all.filter(([, cuts]) => !cuts.some(Number.isNaN))) };
  });
  return { weights, periods };
}

/** On the overall score's common scale, and on a second test's if the standard asks for one. `further` adds a score and a condition on it. */
export function ruleOfScores(
  cohort: Cohort,
  further?: (grade: number, spring: Spring) => number,
): ExitRule | null {
  const { standard, scores } = cohort;
  if (!hasExitRule(standard)) return null;
  const { fromReported } = commonScaleOf(cohort);
  const hasSecond =
    scores.length > 1 && standard.patches?.some(({ of, score }) => of === "score2" && score !== null);
  const count = scores.length + (further ? 1 : 0);
  const asked = [0, ...(hasSecond ? [1] : []), ...(further ? [count - 1] : [])];
  return ruleOf(
    cohort,
    asked.map((score) => alone(score, count)),
    (grade, spring) => {
      const given = exitCutOf(standard, "score", grade, spring);
      return [
        given
          ? fromReported(given.score ?? Number.NaN, grade, given.onScaleOf)
          : fromReported(goalOf(standard, "score", grade, spring).cut, grade, spring),
        // In grades and springs that ask for no second test, any score will do.
        ...(hasSecond ? [exitCutOf(standard, "score2", grade, spring)?.score ?? -Infinity] : []),
        ...(further ? [further(grade, spring)] : []),
      ];
    },
  );
}

/**
 * A level in every domain, and with a composite its what-if. Scores of every spring are counted from each domain's
 * latest cut of the level that exits, so that a cut that moves is not taken for growth.
 */
export function ruleOfDomains(cohort: Cohort): ExitRule {
  const { standard } = cohort;
  const composite = standard.whatIf?.composite;
  const shares = composite
    ? sharesOf(
        cohort,
        DOMAINS.map((domain) => composite.weights[domain]),
      )
    : [];
  const weights = [...DOMAINS.map((_, domain) => alone(domain, DOMAINS.length)), ...shares];
  const asking = (
    levelOf: (domain: Domain, grade: number, spring: Spring) => number,
    compositeCut: number,
  ): ExitRule => ({
    ...ruleOf(cohort, weights, (grade, spring) => {
      const [origins, goals] = [null, spring].map((when) => goalCutsOf(standard, grade, when));
      const lowest = DOMAINS.map((domain, at) => {
        const level = levelOf(domain, grade, spring);
        const cut = level === 1 ? -Infinity : scoreForLevel(ladderOf(standard, domain, grade, spring), level);
        return Number.isNaN(goals[at]) ? Number.NaN : cut - origins[at];
      });
      const moved = shares.map((own) =>
        own.reduce((sum, share, at) => sum + share * (goals[at] - origins[at]), 0),
      );
      return [...lowest, ...moved.map((points) => compositeCut + points)];
    }),
    composites: shares.length,
  });
  const real = asking((domain, grade, spring) => goalOf(standard, domain, grade, spring).level, -Infinity);
  return composite ? { ...real, whatIf: asking(() => composite.minimumLevel, composite.cut) } : real;
}

/** The highest rating, for a test that has them. */
export function ruleOfRatings(cohort: Cohort): ExitRule {
  const shares = sharesOf(cohort, ratingWeightsOf(cohort.standard));
  const weights = [...DOMAINS.map((_, domain) => alone(domain, DOMAINS.length)), ...shares];
  return askingRating(cohort, { weights, composites: shares.length }, Number(cohort.standard.bands?.length));
}

/** A rule with the same conditions, which is met from this rating on. It asks nothing of any other score. */
export function askingRating(
  cohort: Cohort,
  { weights, composites = 0 }: Omit<ExitRule, "periods">,
  rating: number,
): ExitRule {
  const { standard } = cohort;
  const band = (standard.bands as Band[])[rating - 1];
  const cutsAt = (grade: number, spring: Spring): number[] => {
    const scales = ratedScalesOf(standard, spring)[grade];
    return weights.map((shares, condition) =>
      condition >= weights.length - composites
        ? meanScaleOf(scales, shares.slice(0, DOMAINS.length)).toPoints(meanScoreFor(band))
        : (scales[condition]?.starts[leastLevelIn(band, condition) - 2] ?? -Infinity),
    );
  };
  return { ...ruleOf(cohort, weights, cutsAt), composites };
}

/** A bit for each domain that has a weight, and from which the test is not exempt. */
function weighedIn(weights: number[], { scores }: Cohort, row?: number): number {
  const isExempt = (domain: number) => row !== undefined && scores[domain].states[row] === ScoreState.exempt;
  return weights.reduce(
    (bits, weight, domain) => (weight > 0 && !isExempt(domain) ? bits | (1 << domain) : bits),
    0,
  );
}

/** An exempt domain leaves the composite to the others, so each set of exemptions in the cohort has its own shares. */
function sharesOf(cohort: Cohort, weights: number[]): number[][] {
  const sets = new Set([weighedIn(weights, cohort)]);
  for (let row = 0; row < cohort.grade.length; row++) sets.add(weighedIn(weights, cohort, row));
  return [...sets]
    .filter(Boolean)
    .slice(0, MOST_COMPOSITES)
    .map((bits) => {
      const own = weights.map((weight, domain) => (bits & (1 << domain) ? weight : 0));
      const total = sum(own);
      return own.map((weight) => weight / total);
    });
}

/** The condition that is the composite of a test's domains. -1 if its exemptions leave none, and null for a rule without a composite. */
export function compositeFor(
  { weights, composites = 0 }: ExitRule,
  cohort: Cohort,
  row: number,
): number | null {
  if (composites === 0) return null;
  const first = weights.length - composites;
  const bits = weighedIn(weights[first], cohort, row);
  return weights.findIndex((own, condition) => condition >= first && weighedIn(own, cohort) === bits);
}

/**
 * A row of cuts for each test, by its grade and spring. A condition on a score from which `row` is exempt is waived. With `steps` the
 * cuts are for scores that are still to come, which reach a cut from half a step below it.
 */
export function cutsFor(
  rule: ExitRule | null,
  cohort: Cohort,
  { row, grade, year }: Pick<Occasions, "row" | "grade" | "year">,
  steps?: ScoreSteps[],
): Matrix {
  const scores = rule?.weights.map(scoreOf) ?? [];
  const values = new Float64Array(row.length * scores.length);
  if (!rule) return { rows: row.length, columns: 0, values };
  const { periods, composites = 0 } = rule;
  scores.forEach((score, condition) => {
    const byPeriod = periods.map(({ cuts }) =>
      indices(extentOf(grade)[1] + 1).map((one) =>
        reachedFrom(cuts.get(one)?.[condition] ?? Number.NaN, steps?.[score]),
      ),
    );
    const states = cohort.scores[score]?.states;
    for (let test = 0; test < row.length; test++) {
      const cut = byPeriod[periodAt(periods, year?.[test])][grade[test]];
      const isWaived =
        condition >= scores.length - composites
          ? compositeFor(rule, cohort, row[test]) !== condition
          : states?.[row[test]] === ScoreState.exempt;
      values[test * scores.length + condition] = isWaived && !Number.isNaN(cut) ? -Infinity : cut;
    }
  });
  return { rows: row.length, columns: scores.length, values };
}

/** A score that is still to come reaches a cut from half a step below it. */
export function reachedFrom(cut: number, steps: ScoreSteps | undefined): number {
  if (!steps?.step) return cut;
  const { origin, step } = steps;
  return origin + step * (Math.ceil((cut - origin) / step - 1e-6) - 0.5);
}

export function weightsOf(rule: ExitRule | null, scores: number): Matrix {
  return matrixOf(
    rule?.weights.length ?? 0,
    scores,
    (condition, score) => rule?.weights[condition][score] ?? 0,
  );
}

/** Per row: 1, 0, or NaN where a missing score or cut leaves it open. */
export function applyRule(engine: Engine, rule: ExitRule, cohort: Cohort, scores: Matrix): Float64Array {
  const tests = { row: everyIndex(scores.rows), grade: cohort.grade, year: cohort.year };
  const met = engine.meetsRule({
    weights: weightsOf(rule, scores.columns),
    cuts: cutsFor(rule, cohort, tests),
    scores,
  });
  // A student who is exempt from everything has met no condition.
  const [{ states: firstStates }] = cohort.scores;
  for (let row = 0; row < met.length; row++) {
    if (firstStates[row] !== ScoreState.exempt) continue;
    if (cohort.scores.every(({ states }) => states[row] === ScoreState.exempt)) met[row] = Number.NaN;
  }
  return met;
}

export function stepsOf(values: Float64Array): ScoreSteps {
  const sorted = distinctValues(values);
  const span = sorted.length > 0 ? sorted[sorted.length - 1] - sorted[0] : 0;
  let step = span;
  for (let index = 1; index < sorted.length; index++) {
    const gap = sorted[index] - sorted[index - 1];
    if (gap > 1e-9 * span) step = Math.min(step, gap);
  }
  return { origin: sorted[0] ?? 0, step };
}
