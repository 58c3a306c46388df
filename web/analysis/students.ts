import type { Cohort, Covariate } from "../io/cohort.ts";
import { distinctSorted, indices } from "./arrays.ts";

export function everyStudent(cohort: Cohort): number[] {
  return indices(cohort.studentIds.length);
}

export function rowsOf(cohort: Cohort, student: number): number[] {
  return indices(cohort.firstRow[student + 1], cohort.firstRow[student]);
}

export function lastRowOf(cohort: Cohort, student: number): number {
  return cohort.firstRow[student + 1] - 1;
}

export function lastYearOf(cohort: Cohort): number | null {
  return cohort.year && (distinctSorted(cohort.year).at(-1) ?? null);
}

/** The number of groups when rows are grouped by grade, which is its own index. */
export function gradeSlots(cohort: Cohort): number {
  return (distinctSorted(cohort.grade).at(-1) ?? 0) + 1;
}

/** The cohort of these students alone, with the rows that it `keeps`. Schools and categories keep their numbers. */
export function selectStudents(cohort: Cohort, students: number[], keeps = (_row: number) => true): Cohort {
  const kept = students.map((student) => rowsOf(cohort, student).filter(keeps));
  const rows = kept.flat();
  const integers = (column: Int32Array): Int32Array => Int32Array.from(rows, (row) => column[row]);
  const numbers = (column: Float64Array): Float64Array => Float64Array.from(rows, (row) => column[row]);
  const select = (covariate: Covariate): Covariate =>
    covariate.kind === "number"
      ? { ...covariate, values: numbers(covariate.values) }
      : { ...covariate, codes: integers(covariate.codes) };
  const firstRow = new Int32Array(students.length + 1);
  kept.forEach((own, index) => {
    firstRow[index + 1] = firstRow[index] + own.length;
  });
  const { studentNames: names, entryYear } = cohort;
  return {
    ...cohort,
    studentIds: students.map((student) => cohort.studentIds[student]),
    studentNames: names && students.map((student) => names[student]),
    entryYear: entryYear && Int32Array.from(students, (student) => entryYear[student]),
    firstRow,
    school: integers(cohort.school),
    grade: integers(cohort.grade),
    year: cohort.year && integers(cohort.year),
    time: cohort.time && numbers(cohort.time),
    scores: cohort.scores.map(({ values, states, errors, levels }) => ({
      values: numbers(values),
      states: Uint8Array.from(rows, (row) => states[row]),
      errors: errors && numbers(errors),
      levels: levels && numbers(levels),
    })),
    status: cohort.status && integers(cohort.status),
    exited: cohort.exited && integers(cohort.exited),
    covariates: new Map([...cohort.covariates].map(([name, covariate]) => [name, select(covariate)])),
  };
}
