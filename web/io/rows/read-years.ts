// Each test's spring: from the user, a year column, the date, the test's name or the file's name, in that order.

import { countOf, quote } from "../../base/wording.ts";
import { testsOnOffer } from "../../standards/known-tests.ts";
import { stateNamed } from "../../standards/states.ts";
import { type CellParser, isMissing, parseYear } from "../cells/cells.ts";
import { dateColumn, isPlaceholderDate, springOf } from "../cells/dates.ts";
import { findYear, yearInName } from "../cells/year-in-text.ts";
import type { ReadOptions } from "../columns/columns.ts";
import type { Labels } from "./labels.ts";
import type { Sheet } from "./sheet.ts";
import type { PlacedSheet, Source } from "./source.ts";
import type { TextColumn } from "./text-column.ts";

const LONGEST_GAP = 5;
const SHARE_OF_STRAYS = 0.02;
// With more tests than this in a second grade of the same year, a file's name does not give its year.
const SHARE_OF_CLASHES = 0.05;

interface Known {
  student: Labels;
  grade: Float32Array;
}

/** Null where no file says, and grades have to stand for years. */
export function readYears(source: Source, known: Known, options: ReadOptions): Float32Array | null {
  ignoreYearsThatAreTime(source);
  const years = new Float32Array(source.size).fill(Number.NaN);
  const sheets = source.keptSheets;
  const undated = sheets.filter((sheet) => !readOwnYears(source, sheet, years, options));

  const named = options.time ? [] : undated.filter(({ table }) => yearInName(table.file) !== null);
  for (const { table, start, end } of named) years.fill(yearInName(table.file) ?? Number.NaN, start, end);
  const namesHold = !clashes(source, named, years, known);
  const lacking = undated.filter((sheet) => !(namesHold && named.includes(sheet)));

  const needsYears = ({ layout }: Sheet) => {
    const test = layout?.test ?? options.test ?? stateNamed(options.state)?.test;
    return testsOnOffer(options.definition).some(({ id, scales }) => id === test && scales);
  };
  if (lacking.length > 0 && undated.length === sheets.length && !lacking.some(needsYears)) return null;
  for (const file of new Set(lacking.map(({ table }) => table.file))) {
    const message = "This file has no year column and no test dates, and its name does not give one year.";
    source.problems.add({ file, message, fix: "Give the file's year.", option: "years" });
  }
  if (lacking.length === 0 && named.length > 0) {
    const examples = new Set(
      named.map(({ table, start }) => `${years[start]} for ${quote(baseName(table.file))}`),
    );
    const more = examples.size > 3 ? ", and so on" : "";
    source.ledger.note(
      `Years were taken from file names: spring ${[...examples].slice(0, 3).join(", ")}${more}.`,
    );
  }
  for (const { start, end, yearsBack } of sheets) {
    for (let record = start; yearsBack > 0 && record < end; record++) years[record] -= yearsBack;
  }
  checkLastYear(source, years);
  return years;
}

export function baseName(path: string): string {
  return path.split(/[\\/]/).at(-1) ?? path;
}

/** A column called "year" that the user named as time may hold -1.5, 0.5 and so on. */
function ignoreYearsThatAreTime(source: Source): void {
  const isTime = source.sheets.every(({ mapping }) => mapping.get("year")?.[0] === mapping.get("time")?.[0]);
  const holdsYears = ({ columns }: Sheet) =>
    columns.get("year")?.values.every((text) => typeof parseYear(text) === "number") ?? true;
  if (!isTime || source.keptSheets.every(holdsYears)) return;
  for (const { mapping, columns } of source.sheets) {
    mapping.delete("year");
    columns.delete("year");
  }
}

/** False if neither the user nor the sheet's contents give any year. */
function readOwnYears(
  source: Source,
  sheet: PlacedSheet,
  years: Float32Array,
  options: ReadOptions,
): boolean {
  const { table, columns, layout, start, end } = sheet;
  const given =
    sheet.spring ?? (Object.hasOwn(options.years ?? {}, table.file) ? options.years?.[table.file] : null);
  if (given) {
    years.fill(given, start, end);
    return true;
  }
  const own = years.subarray(start, end);
  const fill = (field: "year" | "date" | "test", parserFor: (column: TextColumn) => CellParser) => {
    const column = columns.get(field);
    if (!column || !own.includes(Number.NaN)) return false;
    const parse = parserFor(column);
    const parsed = column.values.map((text) => (isMissing(text) ? Number.NaN : parse(text)));
    let used = false;
    for (let index = 0; index < own.length; index++) {
      const value = parsed[column.codes[index]];
      if (!Number.isNaN(own[index]) || Number.isNaN(value) || !source.isKept(start + index)) continue;
      if (typeof value !== "number") source.complain(start + index, field, value);
      // After a complaint the year is never used, but must not count as missing too.
      own[index] = typeof value === "number" ? value : 0;
      used = true;
    }
    return used;
  };
  fill("year", () => parseYear);
  if (layout || !options.time) {
    const hint = soleValue(columns.get("test")?.values.map(yearInTestName) ?? []) ?? yearInName(table.file);
    if (fill("date", (column) => springParser(column, hint))) {
      source.ledger.note(
        "Years were taken from test dates. A school year starts in July, and is named by its spring.",
      );
    }
    if (layout) fill("test", () => yearInTestName);
  }

  if (!own.includes(Number.NaN)) return true;
  if (own.every(Number.isNaN)) {
    if (options.year !== undefined) own.fill(options.year);
    return options.year !== undefined;
  }
  // An export leaves the date empty for a student who was not tested.
  const sole = layout || !columns.has("year") ? soleValue(own) : null;
  source.eachKept(
    (record) => {
      if (!Number.isNaN(years[record])) return;
      if (sole !== null) {
        years[record] = sole;
        return;
      }
      const field = columns.has("year") ? "year" : "date";
      source.complain(record, field, {
        message: `The ${field} is missing.`,
        fix: "Fill it in, or delete the row.",
      });
    },
    [sheet],
  );
  return true;
}

function yearInTestName(name: string): number {
  return findYear(name)?.spring ?? Number.NaN;
}

function soleValue(values: ArrayLike<number>): number | null {
  const distinct = distinctIn(values);
  return distinct.length === 1 ? distinct[0] : null;
}

/** Without NaN. */
function distinctIn(years: ArrayLike<number>): number[] {
  const distinct = new Set<number>();
  for (let index = 0; index < years.length; index++)
    if (!Number.isNaN(years[index])) distinct.add(years[index] | 0);
  return [...distinct];
}

/** `hint` is the year that the test's or the file's name gives, which settles whether the day or month is first. */
function springParser({ values }: TextColumn, hint: number | null): CellParser {
  const dates = dateColumn(values);
  return (text) => {
    if (isPlaceholderDate(text)) return Number.NaN;
    const date = dates.read(text);
    if (!date)
      return {
        message: `${quote(text)} is not a date.`,
        fix: "Write it like 2024-03-15, or give the file's year.",
        option: "years",
      };
    const rival = dates.rival(text);
    if (rival && springOf(rival) === hint) return hint;
    // Annual tests are taken from December to June.
    if (!rival || springOf(date) === hint || date.month <= 6 || date.month === 12) return springOf(date);
    return {
      message: `${quote(text)} is in the school year ending ${springOf(date)} if the month is first, and ${springOf(rival)} if the day is.`,
      fix: "Write dates like 2024-03-15, or give the file's year.",
      option: "years",
    };
  };
}

/** Whether these sheets' years would put students in two grades at once, as in "history to 2024.csv". */
function clashes(
  source: Source,
  sheets: PlacedSheet[],
  years: Float32Array,
  { student, grade }: Known,
): boolean {
  const springIn = ({ start, yearsBack }: PlacedSheet) => years[start] - yearsBack;
  // Each student's latest spring and grade so far, after a place for the records without an id.
  const springs = new Int32Array(student.labels.length + 1);
  const grades = new Float32Array(springs.length);
  let tests = 0;
  let clashing = 0;
  source.eachKept(
    (record, sheet) => {
      const at = student.codes[record] + 1;
      // A grade that could not be read clashes with none.
      if (springs[at] === springIn(sheet) && Math.abs(grades[at] - grade[record]) > 0) clashing++;
      springs[at] = springIn(sheet);
      grades[at] = grade[record];
      tests++;
    },
    sheets.toSorted((a, b) => springIn(a) - springIn(b)),
  );
  return clashing > SHARE_OF_CLASHES * tests;
}

/** Only students seen in the last year are forecast, so one mistyped year would leave everybody else out. */
function checkLastYear(source: Source, years: Float32Array): void {
  const [last, previous] = distinctIn(years)
    .filter((year) => year > 0)
    .sort((a, b) => b - a);
  if (!(last - previous > LONGEST_GAP)) return;
  const strays = years.filter((year) => year === last).length;
  if (strays > Math.max(1, SHARE_OF_STRAYS * years.length)) return;
  source.eachKept((record, { columns }) => {
    if (years[record] !== last) return;
    source.complain(record, columns.has("year") ? "year" : "date", {
      message: `${last} is ${countOf(last - previous, "year")} after every other year, and looks like a typing mistake.`,
      fix: "Correct it, or delete the row.",
    });
  });
}
