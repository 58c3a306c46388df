import { type Field, type Fields, fieldsOf } from "../../analysis/students/fields.ts";
import type { StudentReport } from "../../analysis/students/results.ts";
import { readableCell } from "../../analysis/students/student-sheets.ts";
import type { StudentSummary } from "../../analysis/students/student-table.ts";
import { chance } from "./chances.ts";
import { decimal, NONE, score } from "./numbers.ts";

const known = new WeakMap<object, Fields>();

/** Finding which fields the files have reads every student, so it is done once for each set of targets. */
export function fieldsIn(report: StudentReport): Fields {
  const key = report.students.targets ?? report.students;
  const fields = known.get(key) ?? fieldsOf(report);
  known.set(key, fields);
  return fields;
}

/** A field as the screen and paper show it. */
export function shown(field: Field | undefined, student: StudentSummary): string {
  const cell = field ? readableCell(field, student) : null;
  if (typeof cell !== "number") return cell ?? NONE;
  if (field?.look === "chance") return chance(cell);
  return field?.look === "tenths" ? decimal(cell, 1) : score(cell);
}
