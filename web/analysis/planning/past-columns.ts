// The columns by which past results can be grouped.

import { pick } from "../../base/typed-arrays.ts";
import { type Enrollment, hasReachedExit, isEnrolled, STANDINGS } from "../../cohort/enrollment.ts";
import { NO_VALUE, type StudentColumn, textIn } from "../../cohort/student-columns.ts";
import { studentOfEachRow } from "../../cohort/students.ts";
import { namesTeacher } from "../../io/columns/filter-columns.ts";
import { headerKey } from "../../io/formats/table.ts";
import type { Observed } from "../design/observe.ts";

/** A mark such as IEP is rarer among those who have exited, but not by this much. */
const LEAST_RATIO = 1 / 4;

/**
 * This year's roster lacks those who have exited, so by its columns every group would seem never to exit.
 * False if, of these students, few who exited have a value.
 */
export function coversFormerStudents(
  { standing }: Enrollment,
  hasValue: (student: number) => boolean,
  students: Iterable<number> = standing.keys(),
): boolean {
  const [former, current] = [0, 1].map(() => ({ all: 0, known: 0 }));
  for (const student of students) {
    const own = STANDINGS[standing[student]];
    const counts = hasReachedExit(own) ? former : isEnrolled(own) ? current : null;
    if (!counts) continue;
    counts.all++;
    counts.known += Number(hasValue(student));
  }
  return former.known * current.all >= LEAST_RATIO * current.known * former.all;
}

/** The results' own, which say what held at each test. Null where only a roster has the column. */
export function columnOfTests({ cohort }: Observed, { header }: StudentColumn): StudentColumn | null {
  const isSame = (column: StudentColumn): boolean => headerKey(column.header) === headerKey(header);
  return cohort.testColumns.find((column) => isSame(column) && column.values.length > 0) ?? null;
}

/** Without teachers, whom a student's growth does not rate. */
export function groupColumnsOf(observed: Observed): StudentColumn[] {
  return observed.cohort.columns.filter(
    (column) =>
      !namesTeacher(column.header) &&
      column.values.length > 0 &&
      (columnOfTests(observed, column) ||
        coversFormerStudents(observed.enrollment, (student) => column.codes[student] !== NO_VALUE)),
  );
}

/** The name of each test's group. Where a column marks one group, everyone else is the other. */
export function groupReaderOf(observed: Observed, column: StudentColumn): (row: number) => string {
  const byTest = columnOfTests(observed, column) ?? {
    ...column,
    codes: pick(column.codes, studentOfEachRow(observed.cohort)),
  };
  const blank = byTest.values.length === 1 ? "No" : "Not recorded";
  return (row) => textIn(byTest, row) ?? blank;
}
