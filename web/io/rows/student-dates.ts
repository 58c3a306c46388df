// When each student became an English learner and stopped being one, from rosters or from the results.

import { quote, quoteList } from "../../base/wording.ts";
import { type CellParser, isMissing, parseYear, yesOrNo } from "../cells/cells.ts";
import { type DateColumn, dateColumn, isPlaceholderDate, type Month, monthOrSpring } from "../cells/dates.ts";
import type { Field } from "../columns/mapping.ts";
import { NO_LABEL } from "./labels.ts";
import type { Source } from "./source.ts";
import type { TextColumn } from "./text-column.ts";

// Ordered so that the largest of a student's values is the one that says most.
export const STILL_CLASSIFIED = -1;
export const EXITED_UNDATED = 0;

/** A year, with the month as its fraction. */
export const timeOf = ({ year, month }: Month): number => year + (month - 1) / 12;

/** Each record's student, and the times in its cells: NaN where it has none, and null without any such column. */
export interface DatedRows {
  students: Int32Array;
  entries: Float64Array | null;
  /** Or one of the two constants. */
  exits: Float64Array | null;
  /** 1 where the row says that the student is an English learner now. */
  isLearner?: Uint8Array;
}

/** Per student, and NaN where nothing says. */
export interface StudentDates {
  /** The first spring as an English learner. */
  entryYear: Float64Array | null;
  /** The last spring whose test can have led to the exit, or one of the two constants. */
  exitYear: Float64Array | null;
}

export function readDates(source: Source, students: Int32Array): DatedRows {
  return {
    students,
    entries: source.has("entry") ? readTimes(source, "entry") : null,
    exits: source.has("exit_date")
      ? source.numbers("exit_date", (column) => exitParser(source, column))
      : null,
  };
}

/** A date that cannot be read is listed, and taken as empty. */
export function readTimes(source: Source, field: Field): Float64Array {
  return source.numbers(field, (column) => {
    const dates = datesOf(source, column);
    return (text) => {
      const date = monthOrSpring(dates, text);
      return date ? timeOf(date) : isNoDate(text) ? Number.NaN : null;
    };
  });
}

/** An exit is undone by a later entry, or by a status of English learner with a test since: `lastSpring`. */
export function datesByStudent(tables: DatedRows[], count: number, lastSpring?: Float32Array): StudentDates {
  const merge = (
    pick: (a: number, b: number) => number,
    columnOf: (rows: DatedRows) => ArrayLike<number> | null | undefined,
  ) => {
    let merged: Float64Array | null = null;
    for (const rows of tables) {
      const values = columnOf(rows);
      if (!values) continue;
      merged ??= new Float64Array(count).fill(Number.NaN);
      for (let record = 0; record < values.length; record++) {
        const student = rows.students[record];
        if (student === NO_LABEL || Number.isNaN(values[record])) continue;
        merged[student] = Number.isNaN(merged[student])
          ? values[record]
          : pick(merged[student], values[record]);
      }
    }
    return merged;
  };
  const exits = merge(Math.max, ({ exits }) => exits);
  const latestEntry = exits && merge(Math.max, ({ entries }) => entries);
  const isLearner = merge(Math.max, ({ isLearner }) => isLearner);
  const isUndone = (exit: number, student: number): boolean =>
    Number(latestEntry?.[student]) > exit ||
    (isLearner?.[student] === 1 && !(Number(lastSpring?.[student]) <= exit));
  return {
    // A school year starts in July.
    entryYear: merge(Math.min, ({ entries }) => entries)?.map((time) => Math.round(time + 1 / 24)) ?? null,
    exitYear:
      exits?.map((exit, student) =>
        exit > EXITED_UNDATED && isUndone(exit, student) ? STILL_CLASSIFIED : Math.floor(exit),
      ) ?? null,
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
    const date = monthOrSpring(dates, text);
    // A bare year is not known to come before any day in it.
    if (date) return timeOf(typeof parseYear(text) === "number" ? { ...date, month: 12 } : date);
    return {
      message: `${quote(text)} is not a date of exit.`,
      fix: "Write a date like 2024-06-15, or leave the cell empty if the student has not exited.",
    };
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
  const [doubtful] = values.filter((text) => dates.rival(text)).sort();
  if (doubtful)
    source.ledger.note(`In ${quote(header)}, dates such as ${quote(doubtful)} were read month first.`);
  return dates;
}
