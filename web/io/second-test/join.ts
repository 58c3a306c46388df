// A second test's results, set beside the English test of the same student and spring.

import { NOT_FOUND } from "../../base/dictionary.ts";
import type { Problem } from "../../base/problem.ts";
import { ProblemList } from "../../base/problem-list.ts";
import { countOf, quote, quoteList } from "../../base/wording.ts";
import { type Cohort, type SecondTest, UNKNOWN_OUTCOME } from "../../cohort/cohort.ts";
import { lastRowOf, lastYearOf } from "../../cohort/students.ts";
import { isMissing, parseYear } from "../cells/cells.ts";
import { dateColumn, springOf } from "../cells/dates.ts";
import { matchIds } from "../cells/ids.ts";
import { yearInName } from "../cells/year-in-text.ts";
import type { ReadOptions } from "../columns/columns.ts";
import type { TextColumn } from "../rows/text-column.ts";
import { describePassMark, outcomesBy, passMarkFor, scoresBeside } from "./pass-marks.ts";
import { readSecondTestRows, type SecondTestRows } from "./read-rows.ts";
import type { SecondTestChoices, SecondTestFile } from "./recognize.ts";

type Options = ReadOptions & SecondTestChoices;

/** Null without a file of one. */
export function joinSecondTest(
  cohort: Cohort,
  files: SecondTestFile[],
  options: Options,
): { secondTest: SecondTest; notes: string[] } | null {
  if (files.length === 0) return null;
  const secondTest: SecondTest = {
    name: files.find(({ name }) => name)?.name ?? "the second test",
    passed: new Int32Array(cohort.grade.length).fill(UNKNOWN_OUTCOME),
    scores: new Float64Array(cohort.grade.length).fill(Number.NaN),
  };
  const problems = new ProblemList();
  const sorted = files.toSorted((a, b) => a.file.name.localeCompare(b.file.name, "en"));
  const notes = problems.tryEach(sorted, (file) => joinFile(cohort, file, options, secondTest, problems));
  problems.throwIfAny();
  return { secondTest, notes };
}

/** Fills in `joined`, and says what became of the file's rows. Of several results in a year, the best counts. */
function joinFile(
  cohort: Cohort,
  { file: { name: file }, part }: SecondTestFile,
  options: Options,
  joined: SecondTest,
  problems: ProblemList,
): string {
  const marks = options.secondPasses ?? [];
  const badRows = { add: (problem: Problem) => options.skipBadRows || problems.add(problem) };
  const read = readSecondTestRows(part, marks, badRows);
  const { mark, column } = passMarkFor(file, read, marks);
  const outcomes = outcomesBy(mark, column);
  const scores = scoresBeside(mark, column, read.results);
  const students = studentsOf(cohort, read);
  if (!students.some((student) => student !== NOT_FOUND)) {
    problems.add({
      file,
      message: `Nobody in this file has an English test in the others, whose ids are like ${quoteList(cohort.studentIds.slice(0, 2))}.`,
      fix: "Give both the same kind of id.",
    });
  }
  const stated = options.years?.[file];
  const springs = springsOf(stated ? null : read.when, (index, text) =>
    badRows.add({
      file,
      row: read.rows[index],
      column: read.when?.header,
      message: `${quote(text)} is not a school year or a date.`,
      fix: "Write the year of the spring, such as 2026.",
      isSkippable: true,
    }),
  );
  const usual = stated ?? yearInName(file) ?? lastYearOf(cohort);
  let [used, empty] = [0, 0];
  for (const [index, student] of students.entries()) {
    const row = student === NOT_FOUND ? -1 : rowIn(cohort, student, springs?.[index] ?? usual);
    if (row < 0) continue;
    const [outcome, score] = [outcomes[column.codes[index]], scores(index)];
    if (outcome === UNKNOWN_OUTCOME) empty++;
    else used++;
    const lead = outcome - joined.passed[row] || (score || 0) - (joined.scores[row] || 0);
    if (lead > 0 && outcome !== UNKNOWN_OUTCOME) [joined.passed[row], joined.scores[row]] = [outcome, score];
  }
  const unused = students.length - used - empty;
  return [
    `${quote(file)} gives ${countOf(used, "result")} on ${joined.name}${springs || usual === null ? "" : `, taken to be of spring ${usual}`}.`,
    `To pass, ${describePassMark(mark, column)}.`,
    empty > 0 && `${countOf(empty, "row")} had no result.`,
    unused > 0 && `${countOf(unused, "row")} had no English test of the same student and spring.`,
    read.passedOver > 0 &&
      `${countOf(read.passedOver, "row")} of another subject, in Spanish or of an interim test went unused.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** By the column of ids that matches the most. */
function studentsOf({ studentIds }: Cohort, { ids, rows }: SecondTestRows): Int32Array {
  const matches = ids.map(({ values, codes }) => {
    const known = matchIds(values, studentIds);
    return { count: known.filter((student) => student !== NOT_FOUND).length, known, codes };
  });
  const [best] = matches.sort((a, b) => b.count - a.count);
  return rows.map((_, index) => best?.known[best.codes[index]] ?? NOT_FOUND);
}

/** Null for a row that does not say, and NaN for one that cannot be read. */
function springsOf(
  when: TextColumn | null,
  refuse: (index: number, text: string) => void,
): (number | null)[] | null {
  if (!when) return null;
  const dates = dateColumn(when.values);
  const byCode = when.values.map((text) => {
    if (isMissing(text)) return null;
    const year = parseYear(text);
    // A state's file may give the month and the year, as in 0426.
    const [, month, short] = /^(0?[1-9]|1[0-2])([2-4]\d)$/.exec(text) ?? [];
    const date = month ? { year: 2000 + Number(short), month: Number(month) } : dates.read(text);
    return typeof year === "number" ? year : date ? springOf(date) : Number.NaN;
  });
  return Array.from(when.codes, (code, index) => {
    if (Number.isNaN(byCode[code])) refuse(index, when.values[code]);
    return byCode[code];
  });
}

/** Where the English tests have no years, it is the last. */
function rowIn(cohort: Cohort, student: number, spring: number | null): number {
  const last = lastRowOf(cohort, student);
  if (!cohort.year) return last;
  for (let row = cohort.firstRow[student]; row <= last; row++) if (cohort.year[row] === spring) return row;
  return -1;
}
