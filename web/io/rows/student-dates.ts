// When each student became an English learner and stopped being one, from rosters or from the results.

import { quote, quoteList } from "../../base/wording.ts";
import { type CellParser, isMissing, yesOrNo } from "../cells/cells.ts";
import { type DateColumn, dateColumn, isPlaceholderDate, monthOrSpring, springOf } from "../cells/dates.ts";
import { NO_LABEL } from "./labels.ts";
import type { Source } from "./source.ts";
import type { TextColumn } from "./text-column.ts";

// Ordered so that the largest of a student's values is the one that says most.
export const STILL_CLASSIFIED = -1;
export const EXITED_UNDATED = 0;

/** A source, and the student of each of its records. */
export interface StudentRows {
  source: Source;
  students: Int32Array;
}

/** Per student: the first spring as an English learner, or NaN. */
export function readEntries(tables: StudentRows[], students: number): Float64Array | null {
  return perStudent(tables, students, "entry", Math.min, entryParser);
}

/** Per student: the last spring whose test can have led to the exit, one of the two constants, or NaN. */
export function readExitDates(tables: StudentRows[], students: number): Float64Array | null {
  return perStudent(tables, students, "exit_date", Math.max, exitParser);
}

function entryParser(source: Source, column: TextColumn): (text: string) => number | null {
  const dates = datesOf(source, column);
  return (text) => {
    const date = monthOrSpring(dates, text);
    return date ? springOf(date) : isNoDate(text) ? Number.NaN : null;
  };
}

function exitParser(source: Source, column: TextColumn): CellParser {
  const dates = datesOf(source, column);
  const onlyFlags = column.values.some((text) => yesOrNo(text) === 0);
  if (column.values.some((text) => !isNoDate(text) && yesOrNo(text) !== 0))
    source.ledger.note(
      `Exits come from ${quote(column.header)}, and each is put at the student's last test before it. The column must mean leaving English learner status, not leaving the school.`,
    );
  return (text) => {
    // Among dates an empty cell means no exit yet. Among yes and no it means unknown.
    if (isPlaceholderDate(text)) return STILL_CLASSIFIED;
    if (isMissing(text)) return onlyFlags ? Number.NaN : STILL_CLASSIFIED;
    const flag = yesOrNo(text);
    if (flag !== null) return flag ? EXITED_UNDATED : STILL_CLASSIFIED;
    return (
      monthOrSpring(dates, text)?.year ?? {
        message: `${quote(text)} is not a date of exit.`,
        fix: "Write a date like 2024-06-15, or leave the cell empty if the student has not exited.",
      }
    );
  };
}

function isNoDate(text: string): boolean {
  return isMissing(text) || isPlaceholderDate(text);
}

function datesOf(source: Source, { header, values }: TextColumn): DateColumn {
  const dates = dateColumn(values);
  const placeholders = values.filter(isPlaceholderDate).sort();
  if (placeholders.length > 0)
    source.ledger.note(`In ${quote(header)}, ${quoteList(placeholders, 3)} was taken to mean no date.`);
  const doubtful = values.find((text) => dates.rival(text));
  if (doubtful)
    source.ledger.note(`In ${quote(header)}, dates such as ${quote(doubtful)} were read month first.`);
  return dates;
}

function perStudent(
  tables: StudentRows[],
  count: number,
  field: "entry" | "exit_date",
  pick: (a: number, b: number) => number,
  parserFor: typeof entryParser | typeof exitParser,
): Float64Array | null {
  let merged: Float64Array | null = null;
  for (const { source, students } of tables) {
    if (!source.has(field)) continue;
    const values = source.numbers(field, (column) => parserFor(source, column));
    merged ??= new Float64Array(count).fill(Number.NaN);
    for (let record = 0; record < values.length; record++) {
      const student = students[record];
      if (student === NO_LABEL || Number.isNaN(values[record])) continue;
      merged[student] = Number.isNaN(merged[student])
        ? values[record]
        : pick(merged[student], values[record]);
    }
  }
  return merged;
}
