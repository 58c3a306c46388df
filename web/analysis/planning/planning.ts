// What the planning figures read from a cohort.

import { indicesWhere } from "../../base/typed-arrays.ts";
import { spellsOf, studentsSeenFromEntry } from "../../cohort/enrollment.ts";
import { firstRowsOf, lastRowOf, lastYearOf } from "../../cohort/students.ts";
import type { Engine } from "../../engine/engine.ts";
import type { Observed } from "../design/observe.ts";
import { lacksFormerStudents } from "../design/sufficiency.ts";
import { judgedLevelsOf } from "../students/measures.ts";

/** A filter on the cohort's students. */
export type Keeps = (student: number) => boolean;

export const proficiencyOf = ({ proficient }: Observed, row: number): number =>
  proficient?.[row] ?? Number.NaN;

/** Without years there is no telling whose test is this year's. */
export function studentsWithNewestResult(observed: Observed): Int32Array {
  const { cohort } = observed;
  const lastYear = lastYearOf(cohort);
  return indicesWhere(cohort.studentIds.length, (student) => {
    const row = lastRowOf(cohort, student);
    return cohort.year?.[row] === lastYear && !Number.isNaN(proficiencyOf(observed, row));
  });
}

/** A test's whole level, in its lowest domain if it has several, and 0 where unknown. Null if no test has one. */
export function wholeLevelReader(observed: Observed): ((row: number) => number) | null {
  const readers = judgedLevelsOf(observed).map(({ levelAt }) => levelAt);
  if (readers.length === 0) return null;
  return (row) => {
    const lowest = readers.reduce((least, levelAt) => Math.min(least, levelAt(row) || Infinity), Infinity);
    return lowest === Infinity ? 0 : Math.floor(lowest);
  };
}

interface Entrants {
  /** Those who are seen from their first spring. None, where the files lack past exits. */
  students: Int32Array;
  entryGradeOf(student: number): number;
  firstLevelOf: ((student: number) => number) | null;
}

export function entrantsOf(observed: Observed): Entrants {
  const { cohort, exited, enrollment } = observed;
  const levelAt = wholeLevelReader(observed);
  const levels = levelAt && firstRowsOf(cohort).map(levelAt);
  return {
    students:
      exited.includes(1) && !lacksFormerStudents(observed)
        ? studentsSeenFromEntry(enrollment)
        : new Int32Array(),
    entryGradeOf: (student) => cohort.grade[cohort.firstRow[student]],
    firstLevelOf: levels && ((student) => levels[student]),
  };
}

/** The median is null when more than half are still classified after `followedYears`. */
export function medianOf(
  engine: Engine,
  { enrollment }: Observed,
  students: Int32Array,
): { medianYears: number | null; followedYears: number } {
  const { atRisk, median } = engine.kaplanMeier(spellsOf(enrollment, students));
  return { medianYears: median || null, followedYears: atRisk.length };
}
