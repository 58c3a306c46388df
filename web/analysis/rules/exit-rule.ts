// Exit rules as data: conditions that must all hold, each that a weighted sum of the scores reaches a cut.

import { distinctSorted, indices } from "../../base/arrays.ts";
import { distinctValues } from "../../base/distinct.ts";
import { everyIndex, extentOf } from "../../base/typed-arrays.ts";
import { type Cohort, DOMAINS, ScoreState } from "../../cohort/cohort.ts";
import { type DomainCuts, levelCutsIn, type ScoreCuts } from "../../cohort/cuts.ts";
import type { Occasions } from "../../cohort/occasions.ts";
import { type Changing, inSpring, mapPeriods, periodAt, periodsOf } from "../../cohort/periods.ts";
import type { Engine } from "../../engine/engine.ts";
import { matrixOf } from "../../engine/matrices.ts";
import type { Matrix } from "../../engine/values.ts";

export interface ExitRule extends Changing<ExitRule> {
  /** A row per condition, a column per score. They are the same in every spring. */
  weights: number[][];
  /** For the grades where every condition's cut is known. These are the latest: `ruleCutsAt` gives any spring's. */
  cuts: Map<number, number[]>;
  /** Takes this rule's place in coming springs. It has the same weights. */
  whatIf?: ExitRule;
}

/** Scores are reported in steps from an origin. */
export interface ScoreSteps {
  origin: number;
  step: number;
}

const LEVEL_FOUR = 2;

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
  return rule ? inSpring(rule, spring).cuts.get(grade) : undefined;
}

type CutsByGrade = Pick<ScoreCuts, "byGrade" | "secondByGrade"> & Changing<CutsByGrade>;

export function ruleOfScores(table: CutsByGrade, scores: number): ExitRule {
  const hasSecond = scores > 1 && periodsOf(table).some((period) => period.table.secondByGrade);
  const weights = indices(hasSecond ? 2 : 1).map((score) => alone(score, scores));
  return mapPeriods(table, ({ byGrade, secondByGrade }): ExitRule => {
    const cuts = new Map<number, number[]>();
    for (const [grade, cut] of byGrade) {
      // In grades and springs that ask for no second test, any score will do.
      cuts.set(grade, hasSecond ? [cut, secondByGrade?.get(grade) ?? -Infinity] : [cut]);
    }
    return { weights, cuts };
  });
}

/** The lowest scores of levels 2 to 5 in each domain of a grade, where they are known. */
export function levelCutsOf(table: DomainCuts, grade: number): (number[] | null)[] {
  return DOMAINS.map((domain) => levelCutsIn(table, grade, domain)?.lowestScores ?? null);
}

export function levelFourCutsOf(table: DomainCuts, grade: number): number[] {
  return levelCutsOf(table, grade).map((cuts) => cuts?.[LEVEL_FOUR] ?? Number.NaN);
}

/**
 * Level 4 in every domain, and with a composite its what-if. Scores of every spring are counted from each domain's
 * latest level 4 cut, so that a cut that moves is not taken for growth.
 */
export function ruleOfDomains(latest: DomainCuts): ExitRule {
  const { composite } = latest;
  const minimums = DOMAINS.map((_, domain) => alone(domain, DOMAINS.length));
  if (!composite) return domainRule(latest, minimums, 4);
  const total = DOMAINS.reduce((sum, domain) => sum + composite.weights[domain], 0);
  const weights = [...minimums, DOMAINS.map((domain) => composite.weights[domain] / total)];
  return {
    ...domainRule(latest, weights, 4),
    whatIf: domainRule(latest, weights, composite.minimumLevel, composite.cut),
  };
}

/** The weights are each domain's alone, and then perhaps a composite's. */
function domainRule(
  latest: DomainCuts,
  weights: number[][],
  minimumLevel: number,
  compositeCut = -Infinity,
): ExitRule {
  const shares = weights[DOMAINS.length] ?? [];
  return mapPeriods(latest, (table): ExitRule => {
    const cuts = new Map<number, number[]>();
    for (const grade of distinctSorted(table.rows.map((row) => row.grade))) {
      const origins = levelFourCutsOf(latest, grade);
      const levels = levelCutsOf(table, grade).filter((known) => known !== null);
      if (levels.length < DOMAINS.length || origins.some(Number.isNaN)) continue;
      const lowest = DOMAINS.map(
        (_, domain) => (levels[domain][minimumLevel - 2] ?? -Infinity) - origins[domain],
      );
      const moved = shares.reduce(
        (sum, share, domain) => sum + share * (levels[domain][LEVEL_FOUR] - origins[domain]),
        0,
      );
      cuts.set(grade, shares.length > 0 ? [...lowest, compositeCut + moved] : lowest);
    }
    return { weights, cuts };
  });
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
  const periods = rule ? periodsOf((steps && rule.whatIf) || rule) : [];
  scores.forEach((score, condition) => {
    const byPeriod = periods.map(({ table }) =>
      indices(extentOf(grade)[1] + 1).map((one) =>
        reachedFrom(table.cuts.get(one)?.[condition] ?? Number.NaN, steps?.[score]),
      ),
    );
    const states = cohort.scores[score]?.states;
    for (let test = 0; test < row.length; test++) {
      const cut = byPeriod[periodAt(periods, year?.[test])][grade[test]];
      const isWaived = states?.[row[test]] === ScoreState.exempt && !Number.isNaN(cut);
      values[test * scores.length + condition] = isWaived ? -Infinity : cut;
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
