// The file in which a teacher keeps her class, and the sheets of her own that look like it.

import { BUILT_IN_TESTS } from "../../standards/known-tests.ts";
import { findYear } from "../cells/year-in-text.ts";
import { USUAL_HEADERS } from "../columns/columns.ts";
import { recogniseLayout } from "../columns/layouts/recognise.ts";
import { cleanCell, headerKey, headerWords, type Table } from "../formats/table.ts";
import { writeCsv } from "../formats/write-csv.ts";
import {
  isFilled,
  MEASURES,
  MOST_STUDENTS,
  resultKey,
  schoolYearOf,
  type TypedClass,
  type TypedStudent,
} from "./typed-class.ts";

const BEGAN = "Began in grade";
/** The columns that say something of the whole class. */
const OF_CLASS = { State: "state", Test: "test", "Exit level": "exitLevel", School: "school" } as const;
// An apostrophe is saved before a cell that looks like a formula.
const GUARDED = /^'(?=[=+\-@])/;
const NAME = /^(student|child|pupil|(student |full |first |last )?name)$/;
const OVERALL = /^(overall|composite|(scale )?score|(proficiency )?level)\b/;
const ID_KEYS = USUAL_HEADERS.student.filter((header) => header !== "student").map(headerKey);
const WHEN_KEYS = [...USUAL_HEADERS.year, ...USUAL_HEADERS.date].map(headerKey);

export const CLASS_HEADERS = new Set(["name", "student", "grade", "overall", "level", headerKey(BEGAN)]);

export function classCsv(typed: TypedClass): string {
  const students = typed.students.filter(isFilled);
  const others = [...new Set(students.flatMap(Object.keys))].filter(
    (key) => !["name", "grade", "began"].includes(key),
  );
  return writeCsv(
    ["Name", `Grade ${schoolYearOf(typed.spring + 1)}`, BEGAN, ...others, ...Object.keys(OF_CLASS)],
    students.map((student) =>
      [
        student.name,
        student.grade,
        student.began,
        ...others.map((key) => student[key]),
        ...Object.values(OF_CLASS).map((key) => typed[key]),
      ].map((cell) => cell || null),
    ),
  );
}

export const isSavedClass = ({ headers }: Table): boolean => headers.includes(BEGAN);

const TEST_WORDS = BUILT_IN_TESTS.flatMap(({ name }) => headerWords(name).split(" "));
/** Words of a header that do not say which result it is. */
const OF_NO_RESULT = new RegExp(`\\b(${["spring", ...TEST_WORDS].join("|")}) | spring$`, "g");

/** A result without a year is of the latest spring. */
function keyOf(header: string, spring: number): string | null {
  const year = findYear(header);
  const words = headerWords(year?.rest ?? header).replace(OF_NO_RESULT, "");
  if (header === BEGAN) return "began";
  if (NAME.test(words)) return "name";
  if (/^(current )?grade( level)?$/.test(words)) return "grade";
  const part = MEASURES.find((measure) => measure !== "score" && words.split(" ").includes(measure));
  const measure = part ?? (OVERALL.test(words) ? "score" : null);
  return measure && !/target|goal|error|growth/.test(words)
    ? resultKey(measure, year?.spring ?? spring)
    : null;
}

export interface ClassRead {
  typed: TypedClass;
  /** The headers of the columns that have no place in a class. */
  unused: string[];
}

/** Null for a table that the reader of results is better at: an export, one with a row for each year, or one with IDs and scores. */
export function classIn(table: Table, usualSpring: number): ClassRead | null {
  const { headers } = table;
  const isSaved = isSavedClass(table);
  const hasAny = (keys: string[]): boolean => headers.some((header) => keys.includes(headerKey(header)));
  if (table.mostRows > 2 * MOST_STUDENTS || (!isSaved && (recogniseLayout(headers) || hasAny(WHEN_KEYS))))
    return null;
  const springsIn = (key: RegExp) =>
    headers.flatMap((header) => (key.test(keyOf(header, 0) ?? "") && findYear(header)?.spring) || []);
  const tested = springsIn(/ \d+$/);
  const [gradeSpring] = springsIn(/^grade$/);
  const spring = gradeSpring ? gradeSpring - 1 : Math.max(usualSpring, ...tested);
  const keys = headers.map((header) => keyOf(header, spring) ?? (isSaved ? header : null));
  if (!keys.includes("name") || !(isSaved || keys.some((key) => / \d+$/.test(key ?? "")))) return null;

  const rows: TypedStudent[] = [];
  let isWhole = true;
  const readRow = (cells: string[]): void => {
    const row: TypedStudent = {};
    keys.forEach((key, at) => {
      const cell = cleanCell(cells[at] ?? "").replace(GUARDED, "");
      // A score and its level share a cell, and so do a first and a last name.
      if (key && cell) row[key] = Object.hasOwn(row, key) ? `${row[key]} ${cell}` : cell;
    });
    rows.push(row);
  };
  table.eachRow(readRow, {
    add() {
      isWhole = false;
    },
  });
  const hasScores = rows.some((row) => Object.values(row).some((cell) => /\d{3}/.test(cell ?? "")));
  if (!isWhole || (hasAny(ID_KEYS) && hasScores)) return null;
  const ofClass = Object.fromEntries(
    Object.entries(OF_CLASS).flatMap(([header, key]) => (rows[0]?.[header] ? [[key, rows[0][header]]] : [])),
  );
  return {
    typed: {
      ...ofClass,
      spring,
      earliestSpring: Math.min(spring - 1, ...tested),
      students: rows.map((row) =>
        Object.fromEntries(Object.entries(row).filter(([key]) => !(key in OF_CLASS))),
      ),
    },
    unused: headers.filter((header, at) => header && !keys[at]),
  };
}
