// A roster has rows for students and no scores. It adds dates, groups and who is enrolled to the test results.

import { NOT_FOUND } from "../../../base/dictionary.ts";
import type { ProblemList } from "../../../base/problem-list.ts";
import { countOf, quote, quoteList } from "../../../base/wording.ts";
import { newestCoveredYear } from "../../../cohort/coverage.ts";
import { checkStudentId } from "../../cells/cells.ts";
import { matchIds } from "../../cells/ids.ts";
import { hasRequiredColumns } from "../../columns/check-mappings.ts";
import type { ReadOptions } from "../../columns/columns.ts";
import { mapFilterColumns } from "../../columns/filter-columns.ts";
import type { OpenTables } from "../../columns/parts.ts";
import { dropPrivateColumns } from "../drop-private-columns.ts";
import { type Labels, NO_LABEL } from "../labels.ts";
import { type CovariateRecords, readCovariate } from "../read-covariate.ts";
import { readSheets } from "../read-sheets.ts";
import type { Sittings } from "../record-columns.ts";
import { Source } from "../source.ts";
import { type DatedRows, EXITED_UNDATED, readDates, readTimes, STILL_CLASSIFIED } from "../student-dates.ts";
import { chooseIdColumn } from "./choose-id.ts";
import { settleDates } from "./date-meanings.ts";
import { mapLookups } from "./lookups.ts";
import { RowState, readRowStates } from "./open-rows.ts";
import { type Ask, asking } from "./questions.ts";
import type { RosterRows, Tested } from "./rows.ts";
import { dropOtherPeople, readStatuses, type Statuses } from "./statuses.ts";

export interface Rosters extends RosterRows, DatedRows {
  /** Per record, a `RowState`. */
  states: Uint8Array;
  /** Per record: no other row of the child in the same roster is more recent in its state. */
  holds: Uint8Array;
  statuses: Statuses;
  tested: Tested;
  ask: Ask;
}

/** Only a roster of everyone decides these. */
const OF_ENROLLMENT = ["name", "first_name", "school", "enrolled_grade"] as const;

/** Matches the rosters' rows to the students who have results, and reads what each row means. */
export function readRosters(
  tables: OpenTables,
  results: Source,
  sittings: Sittings,
  options: ReadOptions,
): Rosters {
  const { problems, ledger } = results;
  const tested = testedIn(results, sittings);
  const ask = asking(options.answers ?? [], problems);
  const readable = mapRosters(tables, tested, options, ask, problems);
  const sheets = readSheets(readable, problems, ledger);
  dropPrivateColumns(sheets, ledger, options.filterColumns);
  const source = new Source(sheets, problems, ledger);
  dropOtherPeople(source);

  const rows = matchRows(source, tested.ids);
  const isCurrent = (record: number) =>
    tested.newestSpring === null
      ? rows.students[record] !== NO_LABEL
      : tested.lastSpring[rows.students[record]] >= tested.newestSpring;
  const statuses = readStatuses(source, isCurrent, ask);
  for (const sheet of source.sheets) {
    settleDates(rows, sheet, tested, statuses, ask);
    if (!sheet.isEnrollment) for (const field of OF_ENROLLMENT) sheet.mapping.delete(field);
  }
  const states = readRowStates(rows, statuses, tested);
  const holds = rowsThatHold(rows, states);
  const rosters = {
    ...rows,
    ...datesWithStatuses(rows, statuses, holds),
    states,
    holds,
    statuses,
    tested,
    ask,
  };
  notePartialRosters(rows, tested.ids);
  return rosters;
}

function testedIn(results: Source, { student, year }: Sittings): Tested {
  const firstSpring = new Float32Array(student.labels.length).fill(Number.NaN);
  const lastSpring = firstSpring.slice();
  const tests = new Map<number, number>();
  if (year)
    results.eachKept((record) => {
      const [code, spring] = [student.codes[record], year[record]];
      if (!(firstSpring[code] <= spring)) firstSpring[code] = spring;
      if (!(lastSpring[code] >= spring)) lastSpring[code] = spring;
      if (spring) tests.set(spring, (tests.get(spring) ?? 0) + 1);
    });
  return {
    ids: student.labels,
    idHeaders: results.sheets.flatMap(({ columns }) => columns.get("student")?.header ?? []),
    firstSpring,
    lastSpring,
    newestSpring: tests.size > 0 ? newestCoveredYear(tests) : null,
  };
}

/** Those whose ids were found. */
function mapRosters(
  tables: OpenTables,
  tested: Tested,
  options: ReadOptions,
  ask: Ask,
  problems: ProblemList,
): OpenTables["rosters"] {
  const companions = tables.unrelated.flatMap(([{ table, isCompanion }]) => (isCompanion ? table : []));
  return tables.rosters.filter((parts) => {
    const [part] = parts;
    if (
      !chooseIdColumn(part, tested.ids, tested.idHeaders, ask) ||
      !hasRequiredColumns(part, ["student"], problems)
    )
      return false;
    mapFilterColumns(parts, true, options.filterColumns);
    mapLookups(part, companions);
    return true;
  });
}

function matchRows(source: Source, ids: string[]): RosterRows {
  // All rosters share one list of ids.
  const listed = source.sheets[0]?.columns.get("student")?.values ?? [];
  const matches = listed.length > 0 ? matchIds(listed, ids) : new Int32Array();
  const children = source.readInto(
    new Int32Array(source.size),
    "student",
    () => (text, code) => checkStudentId(text) ?? code,
  );
  const [respelled] = listed
    .filter((id, code) => matches[code] !== NOT_FOUND && ids[matches[code]] !== id)
    .sort();
  if (respelled) {
    const match = ids[matches[listed.indexOf(respelled)]];
    source.ledger.note(
      `The roster's ids were matched as numbers, as ${quote(respelled)} to ${quote(match)}.`,
    );
  }
  const students = children.map((child, record) =>
    source.isKept(record) && matches[child] !== NOT_FOUND ? matches[child] : NO_LABEL,
  );
  return { source, students, children, childCount: listed.length };
}

function rowsThatHold({ source, children, childCount }: RosterRows, states: Uint8Array): Uint8Array {
  const holds = new Uint8Array(source.size);
  for (const { start, end } of source.sheets) {
    const best = new Uint8Array(childCount);
    for (let record = start; record < end; record++)
      best[children[record]] = Math.max(best[children[record]], states[record]);
    for (let record = start; record < end; record++) {
      // Graduating is the last word on a child who has no open row.
      const hasEnded = best[children[record]] <= RowState.left;
      holds[record] = Number(states[record] > 0 && (hasEnded || states[record] === best[children[record]]));
    }
  }
  return holds;
}

/** A status says what a date would: since when a child has been an English learner, or has not. */
function datesWithStatuses(
  { source, students }: RosterRows,
  { learner }: Statuses,
  holds: Uint8Array,
): DatedRows {
  const { entries, exits } = readDates(source, students);
  if (learner.length === 0) return { students, entries, exits };
  const since = readTimes(source, "learner_status_date");
  const [entry, exit] = [entries, exits].map(
    (times) => times ?? new Float64Array(source.size).fill(Number.NaN),
  );
  const isLearner = new Uint8Array(source.size);
  source.eachKept((record) => {
    // A row that has been replaced keeps its dates, but its status is out of date.
    if (!holds[record] && !since[record]) return;
    if (learner[record] === "exited" && !(exit[record] > EXITED_UNDATED))
      exit[record] = since[record] || EXITED_UNDATED;
    if (learner[record] !== "english-learner") return;
    isLearner[record] = Number(!since[record]);
    entry[record] ||= since[record];
    if (Number.isNaN(exit[record])) exit[record] = STILL_CLASSIFIED;
  });
  return { students, entries: entry, exits: exit, isLearner };
}

function notePartialRosters({ source, students }: RosterRows, ids: string[]): void {
  const partial = source.sheets.filter(({ isEnrollment }) => !isEnrollment);
  if (partial.length === 0) return;
  const matched = new Set<number>();
  source.eachKept((record) => matched.add(students[record]), partial);
  matched.delete(NO_LABEL);
  const names = quoteList(
    partial.map(({ table }) => table.file),
    3,
  );
  source.ledger.note(
    `${names} was read as a roster. It has ${countOf(matched.size, "student")} of the ${countOf(ids.length, "student")} with results.`,
  );
  const listed = partial[0].columns.get("student")?.values ?? [];
  if (matched.size === 0 && listed.length > 0) {
    source.ledger.note(
      `The roster has ids such as ${quoteList(listed.toSorted().slice(0, 2))}, and the tests such as ${quoteList(ids.slice(0, 2))}. Choose its column that has the same kind of id.`,
    );
  }
}

/** A roster's column, spread over each student's tests. A student whose rows disagree has no value. */
export function rosterCovariate(
  { source, students, holds }: Rosters,
  name: string,
  tested: Labels,
): CovariateRecords {
  const { values, levels } = readCovariate(source, name);
  const byStudent = new Float64Array(tested.labels.length).fill(Number.NaN);
  const disputed = new Set<number>();
  source.eachKept((record) => {
    const student = students[record];
    if (student === NO_LABEL || !holds[record] || Number.isNaN(values[record])) return;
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
