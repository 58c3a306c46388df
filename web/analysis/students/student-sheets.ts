// The fields of a list of students as tables: one for people to read, and one with every digit, for CSV and JSON.

import { sequenceOf } from "../../base/sequence.ts";
import { capitalised, nearestFive } from "../../base/wording.ts";
import { gradeLabel, PARTS } from "../../cohort/cohort.ts";
import { textIn } from "../../cohort/student-columns.ts";
import type { Cell, ColumnLook, NamedTable } from "../../io/formats/write-csv.ts";
import type { Field, Fields } from "./fields.ts";
import type { StudentReport } from "./results.ts";
import { type StudentSummary, studentAt } from "./student-table.ts";

/** As the screen has them. Any other field with a heading follows. */
const READING_ORDER = [
  ...["shown_as", "student", "teacher", "school", "grade", "profile", "status"],
  ...["level", "level_change", "level_before", "coming_level", "score", "coming_score", "points_needed"],
  ...PARTS.map((part) => `${part}_level`),
  ...[
    "in_the_way",
    "target_level",
    "target_score",
    "met_last_target",
    "target_chance",
    "exit_by_1",
    "likely_by",
  ],
];

const LOOKS: Record<NonNullable<Field["look"]> | "plain", ColumnLook> = {
  plain: { width: 11 },
  words: { width: 24 },
  name: { width: 15 },
  grade: { width: 9 },
  tenths: { width: 11, format: "tenths" },
  chance: { width: 14, format: "chance" },
};

function exportedCell({ look, value }: Field, student: StudentSummary): Cell {
  const own = value(student) ?? null;
  if (look === "grade" && typeof own === "number") return gradeLabel(own);
  return typeof own === "boolean" ? Number(own) : own;
}

/** What people see of a field. Numbers stay numbers, for a workbook or the screen to format. */
export function readableCell({ look, value, mark }: Field, student: StudentSummary): Cell {
  const own = value(student) ?? null;
  if (own === null) return mark?.(student) ?? null;
  if (typeof own === "boolean") return own ? "Yes" : "No";
  if (typeof own === "string") return look === "name" ? capitalised(own) : own;
  if (look === "grade" && own === 0) return gradeLabel(own);
  // The ends keep their digits, and are formatted as "under 5%" and "over 95%".
  return look === "chance" && nearestFive(own) % 100 !== 0 ? nearestFive(own) / 100 : own;
}

function rowsOf(
  { students }: StudentReport,
  entries: ArrayLike<number>,
  cellsOf: (student: StudentSummary) => Cell[],
): NamedTable["rows"] {
  return sequenceOf(entries.length, (row) => cellsOf(studentAt(students, entries[row])));
}

/** The fields that have headings, and then the files' own columns. `entries` point into the report's students. */
export function readableSheet(report: StudentReport, fields: Fields, entries: ArrayLike<number>): NamedTable {
  const keys = new Set([...READING_ORDER, ...Object.keys(fields)]);
  const shown = [...keys].flatMap((key) => (fields[key]?.heading ? fields[key] : []));
  const own = report.students.columns.filter(({ isTeacher }) => !isTeacher);
  return {
    name: "List",
    header: [...shown.map(({ heading = "" }) => heading), ...own.map(({ header }) => header)],
    looks: shown.map(({ look }) => LOOKS[look ?? "plain"]),
    rows: rowsOf(report, entries, (student) => [
      ...shown.map((field) => readableCell(field, student)),
      ...own.map((column) => textIn(column, student.entry)),
    ]),
  };
}

export function exportedSheet(report: StudentReport, fields: Fields, entries: ArrayLike<number>): NamedTable {
  const exported = Object.entries(fields).filter(([, { forPeople }]) => !forPeople);
  const keys = exported.map(([key]) => key);
  const own = report.students.columns;
  return {
    name: "Students",
    header: [...keys, ...own.map(({ header }) => (keys.includes(header) ? `${header} (yours)` : header))],
    rows: rowsOf(report, entries, (student) => [
      ...exported.map(([, field]) => exportedCell(field, student)),
      ...own.map((column) => textIn(column, student.entry)),
    ]),
  };
}
