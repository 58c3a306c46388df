import type { Engine } from "../engine/engine.ts";
import type { Ranges } from "../engine/values.ts";
import { type Cohort, UNKNOWN_OUTCOME, UNKNOWN_YEAR } from "../io/cohort.ts";
import { countBy, distinctSorted, indices, rangeAt, rangeOrNull } from "./arrays.ts";
import type { ExitRule } from "./exit-rule.ts";
import type { Observed } from "./observe.ts";
import type { GradeSummary, TimeToExit } from "./results.ts";
import { everyStudent, gradeSlots, lastRowOf } from "./students.ts";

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
  const countWhere = (test: (row: number) => boolean): Map<number, number> =>
    countBy(indices(score.length).filter(test), (row) => cohort.grade[row]);
  const tests = countWhere((row) => !Number.isNaN(score[row]));
  const outcomes = countWhere((row) => exited[row] !== UNKNOWN_OUTCOME);
  const exits = countWhere((row) => exited[row] === 1);
  return distinctSorted(cohort.grade).map((grade) => ({
    grade,
    tests: tests.get(grade) ?? 0,
    quantiles: tests.has(grade)
      ? [...quantiles.values.subarray(grade * QUANTILES.length, (grade + 1) * QUANTILES.length)]
      : null,
    // The lowest domain is counted from level 4.
    cut: profiles ? 0 : (rule?.cuts.get(grade)?.[0] ?? null),
    outcomes: outcomes.get(grade) ?? 0,
    exits: exits.get(grade) ?? 0,
    hazard: hazardByGrade && rangeOrNull(hazardByGrade, grade),
  }));
}

/**
 * Students who are seen from their first spring: by their entry date, or else because they start in kindergarten
 * or the file would have shown them a year earlier had they been there.
 */
export function studentsWithKnownEntry(cohort: Cohort): number[] {
  const place = (row: number, yearsBack: number): string =>
    `${cohort.year ? cohort.year[row] - yearsBack : ""} ${cohort.grade[row] - yearsBack}`;
  const covered = new Set(indices(cohort.grade.length).map((row) => place(row, 0)));
  return everyStudent(cohort).filter((student) => {
    const row = cohort.firstRow[student];
    const entry = cohort.entryYear?.[student] ?? UNKNOWN_YEAR;
    if (cohort.year && entry !== UNKNOWN_YEAR) return entry >= cohort.year[row];
    return cohort.grade[row] === 0 || covered.has(place(row, 1));
  });
}

/** Those whose entry is known, unless they are too few. */
export function studentsToTime(cohort: Cohort): { from: TimeToExit["from"]; students: number[] } {
  const known = studentsWithKnownEntry(cohort);
  return known.length >= FEWEST_FOR_A_CURVE
    ? { from: "entry", students: known }
    : { from: "firstTest", students: everyStudent(cohort) };
}

export function spellsOf(
  { cohort, exited }: Observed,
  students: number[],
): { periods: number[]; events: number[] } {
  const clock = cohort.year ?? cohort.grade;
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
