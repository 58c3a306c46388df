// Choosing students by their school, their grade or any other column.

import { indices } from "../../base/arrays.ts";
import { InputError } from "../../base/problem.ts";
import { quote, quoteList } from "../../base/wording.ts";
import { type Cohort, gradeLabel, LAST_GRADE } from "../../cohort/cohort.ts";
import { placesNow } from "../../cohort/enrollment.ts";
import { hasAnyOf, NO_VALUE, type StudentColumn } from "../../cohort/student-columns.ts";
import { parseGrade, yesOrNo } from "../../io/cells/cells.ts";
import { headerKey } from "../../io/formats/table.ts";
import { ignoringCase } from "../../io/rows/labels.ts";
import type { StudentTable } from "./student-table.ts";

/** For each column, the values that are kept. An empty value is an empty cell. */
export type Where = Record<string, string | string[]>;

export const SCHOOL = "School";
export const GRADE = "Grade";

/** School and grade, and then the files' own. */
export function columnsOf({
  schools,
  school,
  gradeNow,
  columns,
}: Pick<StudentTable, "schools" | "school" | "gradeNow" | "columns">): StudentColumn[] {
  const plain = { isTeacher: false, several: [] };
  return [
    { ...plain, header: SCHOOL, values: schools, codes: school },
    { ...plain, header: GRADE, values: indices(LAST_GRADE + 1).map(gradeLabel), codes: gradeNow },
    ...columns.filter(({ header }) => ![SCHOOL, GRADE].map(headerKey).includes(headerKey(header))),
  ];
}

function findColumn(cohort: Cohort, header: string): StudentColumn {
  const columns = columnsOf({ ...placesNow(cohort), columns: cohort.columns });
  const key = headerKey(header);
  const found =
    columns.find((column) => headerKey(column.header) === key) ??
    columns.find(({ isTeacher }) => isTeacher && key === "teacher");
  if (found) return found;
  throw new InputError({
    message: `There is no column ${quote(header)} to choose students by.`,
    fix: `Give the header of a column in the roster or the results, such as ${quoteList(columns.map((column) => column.header))}.`,
  });
}

function valuesLike({ header, values }: StudentColumn, text: string): number[] {
  if (text === "") return [NO_VALUE];
  const meaningOf = (one: string) =>
    header === GRADE ? parseGrade(one) : (yesOrNo(one) ?? ignoringCase(one));
  const found = indices(values.length).filter((at) => meaningOf(values[at]) === meaningOf(text));
  if (found.length > 0) return found;
  throw new InputError({
    column: header,
    message: `No student has ${quote(text)} in this column.`,
    fix: values.length > 0 ? `Choose from ${quoteList(values)}.` : "The column is empty: choose another.",
  });
}

/** Tells whether an entry has one of the values in each column. */
export function whereTest(cohort: Cohort, where: Where): (entry: number) => boolean {
  const wanted = new Map<string, { column: StudentColumn; values: number[] }>();
  for (const [header, texts] of Object.entries(where)) {
    const column = findColumn(cohort, header);
    const values = [texts].flat().flatMap((text) => valuesLike(column, String(text).trim()));
    wanted.set(column.header, { column, values: [...(wanted.get(column.header)?.values ?? []), ...values] });
  }
  const tests = [...wanted.values()].map(({ column, values }) => hasAnyOf(column, values));
  return (entry) => tests.every((test) => test(entry));
}
