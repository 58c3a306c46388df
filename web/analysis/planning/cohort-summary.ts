import { indices } from "../../base/arrays.ts";
import { everyIndex, indicesWhere } from "../../base/typed-arrays.ts";
import { UNKNOWN_OUTCOME } from "../../cohort/cohort.ts";
import { type Enrollment, spellsOf, studentsSeenFromEntry } from "../../cohort/enrollment.ts";
import { countByGrade, gradeSlots, gradesOf } from "../../cohort/students.ts";
import type { Engine } from "../../engine/engine.ts";
import { rangeAt, rangeOrNull } from "../../engine/matrices.ts";
import type { Range, Ranges } from "../../engine/values.ts";
import type { Observed } from "../design/observe.ts";
import { lacksFormerStudents } from "../design/sufficiency.ts";
import { type ExitRule, ruleCutsAt } from "../rules/exit-rule.ts";

const QUANTILES = [0.1, 0.25, 0.5, 0.75, 0.9];
const FEWEST_FOR_A_CURVE = 30;

export function summariseGrades(
  engine: Engine,
  { cohort, score, exited, profiles }: Observed,
  rule: ExitRule | null,
  hazardByGrade: Ranges | null,
): GradeSummary[] {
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
    // The lowest domain is counted from level 4.
    cut: profiles ? 0 : (ruleCutsAt(rule, grade)?.[0] ?? null),
    outcomes: outcomes[grade],
    exits: exits[grade],
    hazard: hazardByGrade && rangeOrNull(hazardByGrade, grade),
  }));
}

/** Those who are seen from their first spring, unless they are too few. */
export function studentsToTime(enrollment: Enrollment): { from: TimeToExit["from"]; students: Int32Array } {
  const known = studentsSeenFromEntry(enrollment);
  return known.length >= FEWEST_FOR_A_CURVE
    ? { from: "entry", students: known }
    : { from: "firstTest", students: everyIndex(enrollment.entry.length) };
}

export function summariseTimeToExit(engine: Engine, observed: Observed): TimeToExit | null {
  const { cohort, exited, enrollment } = observed;
  if (!exited.includes(1) || cohort.studentIds.length < FEWEST_FOR_A_CURVE) return null;
  if (lacksFormerStudents(observed)) return null;
  const { from, students } = studentsToTime(enrollment);
  const { atRisk, surviving, median } = engine.kaplanMeier(spellsOf(enrollment, students));
  return {
    from,
    stillClassified: indices(atRisk.length).map((index) => ({
      years: index + 1,
      atRisk: atRisk[index],
      share: rangeAt(surviving, index),
    })),
    medianYears: median || null,
    students: students.length,
    leftOut: cohort.studentIds.length - students.length,
  };
}

export interface GradeSummary {
  grade: number;
  /** Tests with a score. */
  tests: number;
  /** The 10th, 25th, 50th, 75th and 90th percentiles; null without scores. */
  quantiles: number[] | null;
  cut: number | null;
  /** Tests whose outcome is known, and the exits among them. */
  outcomes: number;
  exits: number;
  /** The model's mean chance of exit over those tests: the hazard by grade. */
  hazard: Range | null;
}

export interface TimeToExit {
  /** `firstTest` when too few students are known to be new: years then count from the first test in the file. */
  from: "entry" | "firstTest";
  /** Kaplan-Meier. A student's first spring is year 1. */
  stillClassified: { years: number; atRisk: number; share: Range }[];
  /** Null when more than half are still classified at the end. */
  medianYears: number | null;
  students: number;
  /** Students whose entry is unknown, because they were already there when the file starts. */
  leftOut: number;
}
