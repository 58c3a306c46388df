import { indices } from "../../base/arrays.ts";
import { everyIndex, extentOf, indicesWhere } from "../../base/typed-arrays.ts";
import { type Cohort, UNKNOWN_OUTCOME, UNKNOWN_YEAR } from "../../cohort/cohort.ts";
import { clockOf, countByGrade, gradeSlots, gradesOf, lastRowOf } from "../../cohort/students.ts";
import type { Engine } from "../../engine/engine.ts";
import { rangeAt, rangeOrNull } from "../../engine/matrices.ts";
import type { Range, Ranges } from "../../engine/values.ts";
import type { Observed } from "../design/observe.ts";
import type { ExitRule } from "../rules/exit-rule.ts";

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
    cut: profiles ? 0 : (rule?.cuts.get(grade)?.[0] ?? null),
    outcomes: outcomes[grade],
    exits: exits[grade],
    hazard: hazardByGrade && rangeOrNull(hazardByGrade, grade),
  }));
}

/**
 * Students who are seen from their first spring: by their entry date, or else because they start in kindergarten
 * or the file would have shown them a year earlier had they been there.
 */
export function studentsWithKnownEntry(cohort: Cohort): Int32Array {
  const { year, grade } = cohort;
  const [firstYear, lastYear] = year ? extentOf(year) : [0, 0];
  const slots = gradeSlots(cohort);
  const place = (row: number, yearsBack: number): number =>
    (year ? year[row] - yearsBack - firstYear : 0) * slots + grade[row] - yearsBack;
  const covered = new Uint8Array((lastYear - firstYear + 1) * slots);
  for (let row = 0; row < grade.length; row++) covered[place(row, 0)] = 1;
  return indicesWhere(cohort.studentIds.length, (student) => {
    const row = cohort.firstRow[student];
    const entry = cohort.entryYear?.[student] ?? UNKNOWN_YEAR;
    if (cohort.year && entry !== UNKNOWN_YEAR) return entry >= cohort.year[row];
    return cohort.grade[row] === 0 || covered[place(row, 1)] === 1;
  });
}

/** Those whose entry is known, unless they are too few. */
export function studentsToTime(cohort: Cohort): { from: TimeToExit["from"]; students: Int32Array } {
  const known = studentsWithKnownEntry(cohort);
  return known.length >= FEWEST_FOR_A_CURVE
    ? { from: "entry", students: known }
    : { from: "firstTest", students: everyIndex(cohort.studentIds.length) };
}

export function spellsOf(
  { cohort, exited }: Observed,
  students: Int32Array,
): { periods: Int32Array; events: Int32Array } {
  const clock = clockOf(cohort);
  return {
    periods: students.map((student) => {
      const last = lastRowOf(cohort, student);
      // A student whose last outcome is unknown was still classified up to the spring before.
      return (
        Math.max(0, clock[last] - clock[cohort.firstRow[student]]) +
        (exited[last] === UNKNOWN_OUTCOME ? 0 : 1)
      );
    }),
    events: students.map((student) => Number(exited[lastRowOf(cohort, student)] === 1)),
  };
}

export function summariseTimeToExit(engine: Engine, observed: Observed): TimeToExit | null {
  const { cohort, exited } = observed;
  if (!exited.includes(1) || cohort.studentIds.length < FEWEST_FOR_A_CURVE) return null;
  const { from, students } = studentsToTime(cohort);
  const { atRisk, surviving, median } = engine.kaplanMeier(spellsOf(observed, students));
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
