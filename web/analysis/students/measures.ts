// The overall score, the domains and the composites of any test, read in one way.

import { PARTS } from "../../cohort/cohort.ts";
import { commonScaleOf, type Results, resultsOf } from "../../cohort/measures.ts";
import type { Spring } from "../../standards/cuts.ts";
import { byGradeAndSpring } from "../../standards/grades.ts";
import { type Ladder, ladderOf, levelOfScore, newStandardsOf } from "../../standards/ladders.ts";
import { scaleAt } from "../../standards/scales.ts";
import { goalOf, hasExitRule, judgedMeasuresOf, routesOf } from "../../standards/standard.ts";
import type { Route, ScoreName } from "../../standards/test-definition.ts";
import type { Observed } from "../design/observe.ts";
import { comingTestOf, goalsFor } from "../rules/domain-prospects.ts";
import { type ExitRule, ruleCutsAt } from "../rules/exit-rule.ts";

export interface Measure extends Results {
  name: ScoreName;
  /** Whether the test is judged by it: the overall score, or else each domain. */
  isJudged: boolean;
  ladderIn(grade: number, spring: Spring): Ladder | null;
  /** A test's score and level as a later spring would have reported them, in the same grade. */
  scoreIn(row: number, spring: Spring): number;
  levelIn(row: number, spring: Spring): number;
  /** What exit asks in a grade and spring. */
  goalIn(grade: number, spring: Spring): { level: number; cut: number };
  /** What a student's next test should reach. The cut is on the scale of `scoreIn` for that spring. */
  goalOf(student: number): { level: number; cut: number };
}

/** The spring after `from`, and no later than `to`, in which the levels were reset. */
export function resetBetween({ cohort }: Observed): (from: Spring, to: Spring) => number | undefined {
  const resets = newStandardsOf(cohort.standard);
  return (from, to) => (from && to ? resets.findLast((spring) => spring > from && spring <= to) : undefined);
}

/** Those that the files have. `rule` is the one that forecasts use, which may have been found in the files' exits. */
export function measuresOf(observed: Observed, rule = observed.rule): Measure[] {
  return (["score", ...PARTS] as const).flatMap((name) => measureOf(observed, name, rule) ?? []);
}

/** The measures that the test is judged by, if they have levels. */
export function judgedLevelsOf(observed: Observed): Measure[] {
  const judged = measuresOf(observed).filter(({ isJudged }) => isJudged);
  const hasLevels = observed.cohort.grade.some((_, row) => judged.some(({ levelAt }) => levelAt(row) > 0));
  return hasLevels ? judged : [];
}

/** The ways to exit at a student's next test. */
export function comingRoutesOf({ cohort }: Observed, student: number): Route[] {
  const { grade, spring } = comingTestOf(cohort, student);
  return routesOf(cohort.standard, grade, spring);
}

function measureOf(observed: Observed, name: ScoreName, rule: ExitRule | null): Measure | null {
  const { cohort } = observed;
  const results = resultsOf(cohort, name);
  if (!results) return null;
  const { standard, grade, year } = cohort;
  const { fromReported, toReported } = commonScaleOf(cohort, name);
  const goalFor = goalsFor(cohort, name);
  const resetIn = resetBetween(observed);
  const ladderIn: Measure["ladderIn"] = (one, spring) => ladderOf(standard, name, one, spring);
  const scoreIn: Measure["scoreIn"] = (row, spring) => {
    if (scaleAt(standard, spring) === scaleAt(standard, year?.[row])) return results.scoreAt(row);
    // An old score can stand for two new ones, and is not given the benefit of the doubt.
    return Math.ceil(
      toReported(fromReported(results.scoreAt(row), grade[row], year?.[row]), grade[row], spring) - 0.5,
    );
  };
  const isFound = name === "score" && !hasExitRule(standard);
  const goalIn = byGradeAndSpring((one, spring) =>
    isFound
      ? { level: Number.NaN, cut: toReported(ruleCutsAt(rule, one, spring)?.[0] ?? Number.NaN, one, spring) }
      : goalOf(standard, name, one, spring),
  );
  return {
    ...results,
    name,
    isJudged: judgedMeasuresOf(standard).includes(name),
    ladderIn,
    scoreIn,
    levelIn: (row, spring) =>
      resetIn(year?.[row], spring)
        ? levelOfScore(ladderOf(standard, name, grade[row], spring), scoreIn(row, spring))
        : results.levelAt(row),
    goalIn,
    goalOf(student) {
      if (!isFound) return goalFor(student);
      const next = comingTestOf(cohort, student);
      return goalIn(next.grade, next.spring);
    },
  };
}
