// A roster has a row per student, and adds dates and groups to the test results.

import { NOT_FOUND } from "../../base/dictionary.ts";
import type { ProblemList } from "../../base/problem-list.ts";
import { countOf, quote, quoteList } from "../../base/wording.ts";
import { checkStudentId } from "../cells/cells.ts";
import { matchIds } from "../cells/ids.ts";
import { mapFilterColumns } from "../columns/filter-columns.ts";
import type { Parts } from "../columns/parts.ts";
import { dropPrivateColumns } from "./drop-private-columns.ts";
import { type Labels, NO_LABEL } from "./labels.ts";
import type { Ledger } from "./ledger.ts";
import { type CovariateRecords, readCovariate } from "./read-covariate.ts";
import { readSheets } from "./read-sheets.ts";
import { Source } from "./source.ts";
import type { StudentRows } from "./student-dates.ts";

const ROSTER_FIELDS = /^(student|entry|exit_date|covariate:.*)$/;
const ENROLLMENT_FIELDS = /^(name|first_name|school|enrolled_grade)$/;

/** Matches the rosters' rows to the students who have results. */
export function readRoster(
  tables: Parts[],
  ids: string[],
  problems: ProblemList,
  ledger: Ledger,
  filterColumns?: string[],
): StudentRows {
  for (const parts of tables) {
    const [{ mapping, isEnrollment }] = parts;
    const grade = mapping.get("grade");
    if (grade) mapping.set("enrolled_grade", grade);
    const exited = mapping.get("exited");
    if (exited && !mapping.has("exit_date")) mapping.set("exit_date", exited);
    const isRead = (field: string) =>
      ROSTER_FIELDS.test(field) || (isEnrollment && ENROLLMENT_FIELDS.test(field));
    // A school or grade that does not decide anything would be mistaken, as a filter, for the one that does.
    const idle = [...mapping.keys()].filter((field) => !isRead(field));
    for (const field of idle) if (field !== "school" && field !== "enrolled_grade") mapping.delete(field);
    mapFilterColumns([parts[0]], true, filterColumns);
    for (const field of idle) mapping.delete(field);
  }
  const sheets = readSheets(
    tables.map(([part]) => [{ ...part, evidence: null }]),
    problems,
    ledger,
  );
  dropPrivateColumns(sheets, ledger, filterColumns);
  const source = new Source(sheets, problems, ledger);
  if (tables.length === 0) return { source, students: new Int32Array() };

  // All rosters share one list of ids.
  const listed = sheets[0].columns.get("student")?.values ?? [];
  const matches = matchIds(listed, ids);
  const students = source.readInto(
    new Int32Array(source.size),
    "student",
    () => (text, code) => checkStudentId(text) ?? (matches[code] === NOT_FOUND ? NO_LABEL : matches[code]),
  );
  const respelled = matches.findIndex((match, code) => match !== NOT_FOUND && ids[match] !== listed[code]);
  if (respelled >= 0) {
    ledger.note(
      `The roster's ids were matched as numbers, as ${quote(listed[respelled])} to ${quote(ids[matches[respelled]])}.`,
    );
  }
  const isListed = new Uint8Array(ids.length);
  source.eachKept((record, { isEnrollment }) => {
    if (isEnrollment) return;
    if (students[record] === NO_LABEL) source.drop("notTested", record);
    else isListed[students[record]] = 1;
  });
  const partial = tables.filter(([{ isEnrollment }]) => !isEnrollment);
  if (partial.length === 0) return { source, students };

  const matched = isListed.reduce((sum, listed) => sum + listed, 0);
  const names = quoteList(
    partial.map(([{ table }]) => table.file),
    3,
  );
  ledger.note(
    `${names} was read as a roster. It has ${countOf(matched, "student")} of the ${countOf(ids.length, "student")} with results.`,
  );
  if (matched === 0 && listed.length > 0) {
    ledger.note(
      `The roster has ids such as ${quoteList(listed.slice(0, 2))}, and the tests such as ${quoteList(ids.slice(0, 2))}. Choose its column that has the same kind of id.`,
    );
  }
  return { source, students };
}

/** A roster's column, spread over each student's tests. A student whose rows disagree has no value. */
export function rosterCovariate(
  { source, students }: StudentRows,
  name: string,
  tested: Labels,
): CovariateRecords {
  const { values, levels } = readCovariate(source, name);
  const byStudent = new Float64Array(tested.labels.length).fill(Number.NaN);
  const disputed = new Set<number>();
  source.eachKept((record) => {
    const student = students[record];
    if (student === NO_LABEL || Number.isNaN(values[record])) return;
    if (!Number.isNaN(byStudent[student]) && byStudent[student] !== values[record]) disputed.add(student);
    byStudent[student] = values[record];
  });
  source.eachKept((record) => disputed.has(students[record]) && source.enter("rosterConflict", record));
  for (const student of disputed) byStudent[student] = Number.NaN;
  return {
    values: new Float64Array(tested.codes.length).map(
      (_, record) => byStudent[tested.codes[record]] ?? Number.NaN,
    ),
    levels,
  };
}
