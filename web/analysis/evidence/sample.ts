// Evidence takes many fits at once, and a tab cannot hold a state's.

import { indicesWhere } from "../../base/typed-arrays.ts";
import type { Cohort } from "../../cohort/cohort.ts";
import { firstRowsOf, selectStudents } from "../../cohort/students.ts";

export const LARGEST_SAMPLE = 50_000;
/** Of `LARGEST_SAMPLE`: how far whole schools may miss it. */
const LEEWAY = 0.2;

/**
 * About `size` students, evenly spread. They are whole schools, so that each school's effects are as well known
 * as in the full fit, unless the schools are too few or too uneven to come near that size.
 */
export function sampleOf(cohort: Cohort, size = LARGEST_SAMPLE): Int32Array {
  const firstRows = firstRowsOf(cohort);
  const share = size / firstRows.length;
  const isTaken = (unit: number): boolean => Math.floor((unit + 1) * share) > Math.floor(unit * share);
  const inSchools = indicesWhere(firstRows.length, (student) => isTaken(cohort.school[firstRows[student]]));
  return Math.abs(inSchools.length - size) <= LEEWAY * size
    ? inSchools
    : indicesWhere(firstRows.length, isTaken);
}

/** The students with these ids, or all of them. */
export function narrowed(cohort: Cohort, only: Set<string> | undefined): Cohort {
  const { studentIds } = cohort;
  if (!only) return cohort;
  return selectStudents(
    cohort,
    indicesWhere(studentIds.length, (student) => only.has(studentIds[student])),
  );
}
