// Where this year's roster puts each student, for the first year of the caseload.

import { indicesWhere } from "../../base/typed-arrays.ts";
import { type Cohort, LAST_GRADE } from "../../cohort/cohort.ts";
import { isEnrolled, STANDINGS } from "../../cohort/enrollment.ts";
import { NO_VALUE } from "../../cohort/student-columns.ts";
import { lastRowOf, rowsOf } from "../../cohort/students.ts";
import { NOWHERE } from "../../engine/generated/constants.ts";
import type { CaseloadInput } from "../../engine/values.ts";
import type { StudentTable } from "../students/student-table.ts";
import { cellOf, slotOf } from "./merge-groups.ts";
import type { Keeps } from "./planning.ts";

/** An entry per student, whose school is a slot. */
export interface Places {
  school: Int32Array;
  grade: Int32Array;
}

interface RosterPlaces {
  everyone: Places;
  /** For a school that has closed, the one that took most of its students. Any other stands for itself. */
  successorOf(slot: number): number;
  /** `tested` are those whom the filter keeps, of those with a newest test. */
  among(tested: Int32Array, keeps: Keeps): NonNullable<CaseloadInput["roster"]>;
}

/** For each key, the value that comes with it most often. */
function commonest(pairs: Iterable<[key: number, value: number]>): Map<number, number> {
  const counts = new Map<number, number[]>();
  for (const [key, value] of pairs) {
    const own = counts.get(key) ?? [];
    own[value] = (own[value] ?? 0) + 1;
    counts.set(key, own);
  }
  return new Map([...counts].map(([key, own]) => [key, own.indexOf(Math.max(...own.flat()))]));
}

/** Null without a roster for the coming spring. `newest` have a test in the newest spring, or await one. */
export function rosterPlaces(
  cohort: Cohort,
  students: StudentTable,
  newest: Int32Array,
): RosterPlaces | null {
  const { roster, grade, school } = cohort;
  if (!roster || roster.isLastYears) return null;
  const isHere = (entry: number): boolean =>
    entry >= students.count || isEnrolled(STANDINGS[students.standing[entry]]);
  const slotAt = (row: number): number => slotOf(students, school[row]);
  const cellAt = (row: number): number => cellOf(slotAt(row), grade[row]);
  function* moves(): Generator<[number, number]> {
    for (let student = 0; student < students.count; student++)
      for (const row of rowsOf(cohort, student).slice(1)) yield [cellAt(row - 1), slotAt(row)];
  }
  const usualNext = commonest(moves());
  const slotNow = (entry: number): number => {
    const isUnsaid = roster.school[entry] === NO_VALUE && entry < students.count;
    const usual = isUnsaid ? usualNext.get(cellAt(lastRowOf(cohort, entry))) : undefined;
    return usual ?? slotOf(students, students.school[entry]);
  };
  // Most who have neither a test nor a grade are in kindergarten.
  const gradeNow = (entry: number): number => Math.min(LAST_GRADE, Math.max(0, students.gradeNow[entry]));

  const here = indicesWhere(students.entries, isHere);
  const everyone = { school: here.map(slotNow), grade: here.map(gradeNow) };
  const open = new Set(everyone.school);
  const successors = commonest(
    Array.from(newest.filter(isHere), (student) => [slotAt(lastRowOf(cohort, student)), slotNow(student)]),
  );
  const hasNewest = new Set(newest);
  return {
    everyone,
    successorOf: (slot) => (open.has(slot) ? slot : (successors.get(slot) ?? slot)),
    among(tested, keeps) {
      const others = here.filter((entry) => !hasNewest.has(entry) && keeps(entry));
      return {
        school: tested.map((student) => (isHere(student) ? slotNow(student) : NOWHERE)),
        grade: tested.map(gradeNow),
        newSchool: others.map(slotNow),
        newGrade: others.map(gradeNow),
      };
    },
  };
}
