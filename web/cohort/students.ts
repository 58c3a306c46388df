import { indices } from "../base/arrays.ts";
import { kindsOf } from "../base/distinct.ts";
import { extentOf, type Numbers, pick, tally } from "../base/typed-arrays.ts";
import { type Cohort, type Covariate, mapParts } from "./cohort.ts";

export function everyStudent(cohort: Cohort): number[] {
  return indices(cohort.studentIds.length);
}

export function rowsOf(cohort: Cohort, student: number): number[] {
  return indices(cohort.firstRow[student + 1], cohort.firstRow[student]);
}

export function lastRowOf(cohort: Pick<Cohort, "firstRow">, student: number): number {
  return cohort.firstRow[student + 1] - 1;
}

/** Per student, unlike `cohort.firstRow`, which has one more entry. */
export function firstRowsOf(cohort: Cohort): Int32Array {
  return cohort.firstRow.subarray(0, -1);
}

export function lastRowsOf(cohort: Cohort): Int32Array {
  return cohort.firstRow.subarray(1).map((next) => next - 1);
}

export function studentOfEachRow({ firstRow, grade }: Pick<Cohort, "firstRow" | "grade">): Int32Array {
  const owner = new Int32Array(grade.length);
  for (let row = 0, student = 0; row < owner.length; row++) {
    while (row >= firstRow[student + 1]) student++;
    owner[row] = student;
  }
  return owner;
}

/** The newest spring that the files cover. A stray row can be dated later. */
export function lastYearOf(cohort: Pick<Cohort, "coverage">): number | null {
  return cohort.coverage.years.at(-1) ?? null;
}

/** The number of groups when rows are grouped by grade, which is its own index. */
export function gradeSlots(cohort: Cohort): number {
  return Math.max(0, extentOf(cohort.grade)[1]) + 1;
}

/** How many of the rows are in each grade. */
export function countByGrade(cohort: Cohort, rows?: Int32Array): Int32Array {
  return tally(rows ? pick(cohort.grade, rows) : cohort.grade, gradeSlots(cohort));
}

/** In ascending order. */
export function gradesOf(cohort: Cohort): number[] {
  const tests = countByGrade(cohort);
  return indices(tests.length).filter((grade) => tests[grade] > 0);
}

/** Each value of a column, and how many students ever have it. */
export function studentsByValue(
  cohort: Pick<Cohort, "firstRow" | "grade">,
  column: Numbers,
): { values: Numbers; students: Int32Array } {
  const { kind, first } = kindsOf([column]);
  const students = new Int32Array(first.length);
  const lastCounted = new Int32Array(first.length).fill(-1);
  const owner = studentOfEachRow(cohort);
  for (let row = 0; row < kind.length; row++) {
    if (lastCounted[kind[row]] !== owner[row]) students[kind[row]]++;
    lastCounted[kind[row]] = owner[row];
  }
  return { values: pick(column, first), students };
}

/** The cohort of these students alone, with the rows that it `keeps`. Schools and categories keep their numbers. */
export function selectStudents(
  cohort: Cohort,
  students: ArrayLike<number>,
  keeps = (_row: number) => true,
): Cohort {
  const firstRow = new Int32Array(students.length + 1);
  const rows: number[] = [];
  for (let index = 0; index < students.length; index++) {
    rows.push(...rowsOf(cohort, students[index]).filter(keeps));
    firstRow[index + 1] = rows.length;
  }
  const kept = <Column extends Numbers>(column: Column): Column => pick(column, rows);
  const select = (covariate: Covariate): Covariate =>
    covariate.kind === "number"
      ? { ...covariate, values: kept(covariate.values) }
      : { ...covariate, codes: kept(covariate.codes) };
  const { studentNames: names, entryYear, secondTest, roster } = cohort;
  return {
    ...cohort,
    studentIds: Array.from(students, (student) => cohort.studentIds[student]),
    studentNames: names && Array.from(students, (student) => names[student]),
    entryYear: entryYear && pick(entryYear, students),
    firstRow,
    school: kept(cohort.school),
    grade: kept(cohort.grade),
    year: cohort.year && kept(cohort.year),
    time: cohort.time && kept(cohort.time),
    scores: cohort.scores.map(({ values, states, errors, levels, isFromLevel }) => ({
      values: kept(values),
      states: kept(states),
      errors: errors && kept(errors),
      levels: levels && kept(levels),
      isFromLevel: isFromLevel && kept(isFromLevel),
    })),
    secondTest: secondTest && {
      ...secondTest,
      passed: kept(secondTest.passed),
      scores: kept(secondTest.scores),
    },
    parts: mapParts(cohort.parts, kept),
    status: cohort.status && kept(cohort.status),
    exited: cohort.exited && kept(cohort.exited),
    exitSource: pick(cohort.exitSource, students),
    roster: roster && {
      ...roster,
      isListed: pick(roster.isListed, students),
      school: pick(roster.school, students),
      grade: pick(roster.grade, students),
    },
    newcomers: [],
    columns: cohort.columns.map((column) => ({ ...column, codes: pick(column.codes, students) })),
    testColumns: cohort.testColumns.map((column) => ({ ...column, codes: kept(column.codes) })),
    covariates: new Map([...cohort.covariates].map(([name, covariate]) => [name, select(covariate)])),
  };
}

/** A file without years is taken as one class, whose grades are its years. */
export function clockOf(cohort: Cohort): Int32Array {
  return cohort.year ?? cohort.grade;
}
