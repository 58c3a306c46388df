import type { InputFile } from "../../base/input-file.ts";
import { InputError } from "../../base/problem.ts";
import { ProblemList } from "../../base/problem-list.ts";
import { countOf, formatCount, quote, quoteList } from "../../base/wording.ts";
import { NO_ANSWER } from "../../engine/generated/constants.ts";
import { type Complaint, checkStudentId, isMissing, parseGrade, parseYear, yesOrNo } from "../cells/cells.ts";
import { readCsvTable } from "../formats/csv-table.ts";
import { cleanCell, isFilled, type Table } from "../formats/table.ts";
import {
  findResponseColumns,
  knownResponseHeaders,
  NO_COLUMN,
  type ResponseColumns,
  type ResponseHeaders,
} from "./response-columns.ts";

const HIGHEST_ANSWER = 999;
const MOST_ANSWERS = 100_000_000;

export interface TestTaker {
  /** As typed. Without an id column, the place in the file, counted from 1. */
  student: string;
  row: number;
  school: string | null;
  year: number | null;
  grade: number | null;
  exited: number | null;
}

export interface Responses {
  file: string;
  takers: TestTaker[];
  /** The header of each item that was asked for, or null if the file lacks it. */
  headers: (string | null)[];
  /** A row per test taker and a column per item: the answer as written, or `NO_ANSWER`. */
  answers: Int32Array;
  simulated: boolean;
  notes: string[];
}

/** `items` are the columns to read. An item that the file lacks is for the caller to judge. */
export function readResponses(file: InputFile, items: string[], chosen: ResponseHeaders = {}): Responses {
  // Without ids, a row of empty cells is someone who answered nothing, and must keep their place.
  const table = readCsvTable(file, knownResponseHeaders(items), { keepsEmptyRows: true });
  const columns = findResponseColumns(table, items, chosen);
  checkShape(table, columns, items);
  const problems = new ProblemList();
  const takers: TestTaker[] = [];
  const answers = new Int32Array(table.mostRows * items.length).fill(NO_ANSWER);
  let simulated = false;

  table.eachRow((cells, row) => {
    if (columns.roles.student !== NO_COLUMN && !cells.some(isFilled)) return;
    const read = <Value extends number | string>(
      column: number,
      parse: (text: string) => Value | Complaint | null,
    ) => {
      const value = column === NO_COLUMN ? null : parse(cleanCell(cells[column] ?? ""));
      if (value === null || typeof value !== "object") return value;
      problems.add({ file: table.file, row, column: table.headers[column], ...value });
      return null;
    };
    const start = takers.length * items.length;
    columns.items.forEach((column, index) => {
      // Nearly every cell is one digit.
      const digit = cells[column]?.length === 1 ? cells[column].charCodeAt(0) - 48 : -1;
      answers[start + index] = digit >= 0 && digit <= 9 ? digit : (read(column, parseAnswer) ?? NO_ANSWER);
    });
    const { roles } = columns;
    takers.push({
      student: read(roles.student, parseId) ?? String(takers.length + 1),
      row,
      school: read(
        roles.school,
        optional((text) => text),
      ),
      year: read(roles.year, optional(parseYear)),
      grade: read(roles.grade, optional(parseGrade)),
      exited: read(roles.exited, optional(parseExit)),
    });
    simulated ||= read(roles.simulated, yesOrNo) === 1;
  }, problems);
  problems.throwIfAny();
  if (takers.length === 0) {
    throw new InputError({
      file: table.file,
      message: "There are no rows below the header.",
      fix: "Add a row for each test taker.",
    });
  }
  return {
    file: table.file,
    takers,
    headers: columns.items.map((column) => table.headers[column] ?? null),
    answers: answers.subarray(0, takers.length * items.length),
    simulated,
    notes: notesOn(columns, takers),
  };
}

function checkShape(table: Table, columns: ResponseColumns, items: string[]): void {
  const { file, headerRow: row } = table;
  if (columns.items.every((column) => column === NO_COLUMN)) {
    const fix = `Give each test taker a row, and each item a column headed by its name: ${quoteList(items, 3)}.`;
    throw new InputError({ file, row, message: "No column is named after an item.", fix });
  }
  if (table.mostRows * items.length > MOST_ANSWERS) {
    const message = `The file has more than ${formatCount(MOST_ANSWERS)} answers.`;
    throw new InputError({ file, message, fix: "Calibrate on a sample, and score the rest in parts." });
  }
}

function optional<Value>(parse: (text: string) => Value): (text: string) => Value | null {
  return (text) => (isMissing(text) ? null : parse(text));
}

function parseId(text: string): string | Complaint {
  // Its sums would pass for answers, and give the items categories that nobody chose.
  if (/^((grand |sub)?totals?|sum|average|mean|(answer )?key|max(imum)?)\W*$/i.test(text)) {
    return { message: `The row ${quote(text)} is not a test taker.`, fix: "Delete it." };
  }
  return checkStudentId(text) ?? text;
}

function parseAnswer(text: string): number | Complaint {
  if (isMissing(text)) return NO_ANSWER;
  if (/^(true|false)$/i.test(text)) return Number(/^t/i.test(text));
  const points = Number(/^\+?(\d+)([.,]0{1,2})?$/.exec(text)?.[1]);
  if (points <= HIGHEST_ANSWER) return points;
  return {
    message: `${quote(text)} is not a scored answer.`,
    fix: "Write the points earned, a whole number from 0 up, and leave the cell empty where there is no answer.",
  };
}

function parseExit(text: string): number | Complaint {
  return (
    yesOrNo(text) ?? {
      message: `${quote(text)} does not say whether the student exited.`,
      fix: "Write 1 or 0, or leave it empty.",
    }
  );
}

function notesOn({ roles, ignored }: ResponseColumns, takers: TestTaker[]): string[] {
  const notes: string[] = [];
  if (roles.student === NO_COLUMN)
    notes.push("There is no id column, so test takers are numbered from 1 in the file's order.");
  if (ignored.length > 0)
    notes.push(
      `Ignored ${countOf(ignored.length, "column")} that no item is named after: ${quoteList(ignored)}.`,
    );
  const seen = new Set<string>();
  const repeated = takers.filter(
    ({ student, year, grade }) => seen.size === seen.add(`${year ?? grade} ${student}`).size,
  );
  if (repeated.length > 0) {
    const ids = quoteList(
      repeated.map(({ student }) => student),
      5,
    );
    notes.push(
      `An earlier id comes again in ${countOf(repeated.length, "row")}: ${ids}. Each row counts as a test taker.`,
    );
  }
  return notes;
}
