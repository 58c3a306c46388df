import { indicesWhere } from "../../base/typed-arrays.ts";
import { UNKNOWN_OUTCOME } from "../../cohort/cohort.ts";
import { countByGrade, gradeSlots, gradesOf, lastYearOf } from "../../cohort/students.ts";
import type { Engine } from "../../engine/engine.ts";
import type { Observed } from "../design/observe.ts";
import { type ExitRule, ruleCutsAt } from "../rules/exit-rule.ts";

const QUANTILES = [0.1, 0.25, 0.5, 0.75, 0.9];

export function summariseGrades(
  engine: Engine,
  { cohort, score: everyScore, scoreCut, exited }: Observed,
  rule: ExitRule | null,
): GradeSummary[] {
  // Cuts can change from year to year, so scores and cuts are of one spring.
  const spring = lastYearOf(cohort);
  const score = everyScore.map((value, row) =>
    (cohort.year?.[row] ?? null) === spring ? value : Number.NaN,
  );
  const quantiles = engine.quantilesByGroup({
    values: score,
    group: cohort.grade,
    groups: gradeSlots(cohort),
    probabilities: QUANTILES,
  });
  const countWhere = (test: (row: number) => boolean): Int32Array =>
    countByGrade(cohort, indicesWhere(score.length, test));
  const tests = countWhere((row) => !Number.isNaN(score[row]));
  const outcomes = countWhere((row) => exited[row] !== UNKNOWN_OUTCOME);
  const exits = countWhere((row) => exited[row] === 1);
  return gradesOf(cohort).map((grade) => ({
    grade,
    tests: tests[grade],
    quantiles:
      tests[grade] > 0
        ? [...quantiles.values.subarray(grade * QUANTILES.length, (grade + 1) * QUANTILES.length)]
        : null,
    cut: scoreCut ?? ruleCutsAt(rule, grade, spring)?.[0] ?? null,
    outcomes: outcomes[grade],
    exits: exits[grade],
  }));
}

export interface GradeSummary {
  grade: number;
  /** Tests with a score in the newest spring, whose quantiles and cut these are. */
  tests: number;
  /** The 10th, 25th, 50th, 75th and 90th percentiles; null without scores. */
  quantiles: number[] | null;
  cut: number | null;
  /** Tests of any spring whose outcome is known, and the exits among them. */
  outcomes: number;
  exits: number;
}
