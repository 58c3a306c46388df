// The overall score, the domains and the composites of any test, read in one way.

import { DOMAINS, PARTS } from "../../cohort/cohort.ts";
import { requirementIn } from "../../cohort/cuts.ts";
import { commonScaleOf, type Results, resultsOf } from "../../cohort/measures.ts";
import { inSpring } from "../../cohort/periods.ts";
import { lastRowOf } from "../../cohort/students.ts";
import type { Profiles } from "../../engine/values.ts";
import { type Ladder, ladderOf, levelOfScore, newStandardsOf } from "../../standards/ladders.ts";
import { routesAt } from "../../standards/requirement.ts";
import { scaleAt } from "../../standards/scales.ts";
import type { Route, ScoreName } from "../../standards/test-definition.ts";
import type { Observed } from "../design/observe.ts";
import { comingTestOf, goalsFor } from "../rules/domain-prospects.ts";
import { type ExitRule, levelCutsOf, ruleCutsAt } from "../rules/exit-rule.ts";
import { domainCutsOr } from "../rules/kinds.ts";

type Spring = number | null | undefined;

export interface Measure extends Results {
  name: ScoreName;
  /** Whether the test is judged by it: the overall score, or else each domain. */
  isJudged: boolean;
  ladderIn(grade: number, spring: Spring): Pick<Ladder, "levels" | "cuts"> | null;
  /** A test's score and level as a later spring would have reported them, in the same grade. */
  scoreIn(row: number, spring: Spring): number;
  levelIn(row: number, spring: Spring): number;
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
  return observed.profiles
    ? domainsOfProfile(observed, observed.profiles)
    : (["score", ...PARTS] as const).flatMap((name) => onVerticalScale(observed, name, rule) ?? []);
}

/** The measures that the test is judged by, if they have levels. */
export function judgedLevelsOf(observed: Observed): Measure[] {
  const judged = measuresOf(observed).filter(({ isJudged }) => isJudged);
  const hasLevels = observed.cohort.grade.some((_, row) => judged.some(({ levelAt }) => levelAt(row) > 0));
  return hasLevels ? judged : [];
}

/** The ways to exit at a student's next test. */
export function comingRoutesOf({ cohort, cuts, profiles }: Observed, student: number): Route[] {
  if (profiles) return [{ conditions: [{ of: [...DOMAINS], level: PROFICIENT_LEVEL }] }];
  const requirement = requirementIn(cuts);
  const { grade, spring } = comingTestOf(cohort, student);
  return requirement ? routesAt(requirement, grade, spring) : [];
}

function onVerticalScale(observed: Observed, name: ScoreName, rule: ExitRule | null): Measure | null {
  const { cohort, cuts } = observed;
  const results = resultsOf(cohort, name);
  if (!results) return null;
  const { standard, grade, year } = cohort;
  const { fromReported, toReported } = commonScaleOf(cohort, name);
  const requirement = requirementIn(cuts);
  const goalByLevel = goalsFor(cohort, requirement, name);
  const resetIn = resetBetween(observed);
  const ladderIn: Measure["ladderIn"] = (one, spring) => ladderOf(standard, name, one, spring);
  const scoreIn: Measure["scoreIn"] = (row, spring) => {
    if (scaleAt(standard, spring) === scaleAt(standard, year?.[row])) return results.scoreAt(row);
    // An old score can stand for two new ones, and is not given the benefit of the doubt.
    return Math.ceil(
      toReported(fromReported(results.scoreAt(row), grade[row], year?.[row]), grade[row], spring) - 0.5,
    );
  };
  return {
    ...results,
    name,
    isJudged: name === "score",
    ladderIn,
    scoreIn,
    levelIn: (row, spring) =>
      resetIn(year?.[row], spring)
        ? levelOfScore(ladderOf(standard, name, grade[row], spring), scoreIn(row, spring))
        : results.levelAt(row),
    goalOf(student) {
      if (name !== "score") return goalByLevel(student);
      const next = comingTestOf(cohort, student);
      const cut =
        cuts?.kind === "score" && requirement
          ? inSpring(cuts, next.spring).byGrade.get(next.grade)
          : toReported(ruleCutsAt(rule, next.grade, next.spring)?.[0] ?? Number.NaN, next.grade, next.spring);
      return { level: goalByLevel(student).level, cut: cut ?? Number.NaN };
    },
  };
}

const PROFICIENT_LEVEL = 4;

/** Each grade has a scale of its own, so a score is set beside its own grade's cut. */
function domainsOfProfile({ cohort, cuts }: Observed, { levels }: Profiles): Measure[] {
  const table = domainCutsOr(cuts, cohort.standard);
  const known = new Map<number, (number[] | null)[]>();
  const cutsIn = (grade: number, spring: Spring) => {
    const key = 100 * (spring ?? 0) + grade;
    const own = known.get(key) ?? levelCutsOf(inSpring(table, spring), grade);
    known.set(key, own);
    return own;
  };
  return DOMAINS.map((name, at) => {
    const { values, states } = cohort.scores[at];
    const levelAt = (row: number): number => levels[at][row] || Number.NaN;
    return {
      name,
      isJudged: true,
      stateAt: (row) => states[row],
      scoreAt: (row) => values[row],
      levelAt,
      scoreIn: (row) => values[row],
      levelIn: levelAt,
      ladderIn(grade, spring) {
        const lowest = cutsIn(grade, spring)[at];
        return lowest && { levels: [1, 2, 3, 4, 5], cuts: [-Infinity, ...lowest] };
      },
      goalOf(student) {
        const lowest = cutsIn(cohort.grade[lastRowOf(cohort, student)], comingTestOf(cohort, student).spring)[
          at
        ];
        return { level: PROFICIENT_LEVEL, cut: lowest?.[PROFICIENT_LEVEL - 2] ?? Number.NaN };
      },
    };
  });
}
