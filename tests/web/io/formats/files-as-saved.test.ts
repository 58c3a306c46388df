import { describe, expect, test } from "vitest";
import { everyProblem } from "../../../../web/base/problem.ts";
import { checkFileSizes, LIMITS } from "../../../../web/io/formats/limits.ts";
import { readCohort } from "../../../../web/io/rows/read-cohort.ts";
import { entriesOf, file, problemsOf, read } from "../helpers.ts";

const LINES = [
  "student,name,year,grade,score",
  "007,José Peña,2019,3,60.5",
  "007,José Peña,2020,4,64",
  "8,D’Arcy,2020,K,58.25",
];
const TEXT = LINES.join("\n");
const clean = read(LINES).cohort;

describe("a file as people save it gives the same cohort", () => {
  const semicolons = TEXT.replaceAll(",", ";").replaceAll(".", ",");
  test.each(
    Object.entries({
      tabs: TEXT.replaceAll(",", "\t"),
      pipes: TEXT.replaceAll(",", "|"),
      "semicolons and decimal commas": semicolons,
      "a byte-order mark": `\uFEFF${TEXT}`,
      "mixed line ends": `${LINES[0]}\r\n${LINES[1]}\n${LINES[2]}\r${LINES[3]}\r\n`,
      "empty rows": `\n,,,,\n${LINES.join("\n\n , ,,,\n")}\n,,,,\n`,
      "a title": `English learners, spring export\nSchool:,Lincoln,Year:,2020\n\n${TEXT}`,
      "a title over semicolons": `Scores, by student, all years\n${semicolons}`,
      "Excel's separator line": `sep=;\n${semicolons}`,
      "padding and quotes": TEXT.replace(/[^,\n]+/g, '" $& "'),
      "ids written as formulas": TEXT.replaceAll("007", '="007"'),
      "a separator after every row": `${LINES[0]}\n${LINES.slice(1).join(",\n")},`,
      "a line break in a header": TEXT.replace("student", '"Student\nID"'),
    }),
  )("%s", (_, text) => {
    const { cohort, account } = readCohort([file(text)]);
    expect(cohort).toEqual(clean);
    expect(account.entries).toEqual([]);
  });

  test.each(
    Object.entries({
      "UTF-16LE": Buffer.from(`\uFEFF${TEXT}`, "utf16le"),
      "UTF-16BE": Buffer.from(`\uFEFF${TEXT}`, "utf16le").swap16(),
      "Windows-1252": Buffer.from(TEXT.replace("’", "\x92"), "latin1"),
    }),
  )("%s", (_, bytes) => {
    expect(readCohort([{ name: "cohort.csv", bytes }]).cohort).toEqual(clean);
  });

  test("repeated headers, totals and footnotes are left out and listed", () => {
    const result = read([...LINES, LINES[0], "Total,,6059,7,182.75", "Confidential"]);
    expect(result.cohort).toEqual(clean);
    expect(entriesOf(result)).toEqual(["5 notARecord", "6 notARecord", "7 notARecord"]);
    expect(result.account).toMatchObject({ rowsRead: 6, rowsUsed: 3 });
  });

  test("so is a row of units below the header", () => {
    expect(entriesOf(read([LINES[0], ",,,-,points", ...LINES.slice(1)]))).toEqual(["2 notARecord"]);
  });

  test("rows that a sort has put above the header get a note, and a title gets none", () => {
    expect(read([LINES[1], LINES[0], LINES[3]]).account.notes).toEqual([
      expect.stringMatching(/is in row 2/),
    ]);
    expect(read(["School:,Lincoln,Year:,2020", ...LINES]).account.notes).toEqual([]);
  });

  test("a short row is kept, and listed", () => {
    expect(entriesOf(read(["student,grade,score,exited", "1,3,500"]))).toEqual(["2 unevenRow"]);
  });
});

describe("a message names the cause", () => {
  test("row numbers are a spreadsheet's, past titles, empty rows and cells with line breaks", () => {
    const lines = ["Title", "", "Student,Name,Grade,Score", '1,"Ana\nLee",3,500', "", "2,Bo,3,5OO"];
    expect(problemsOf(() => read(lines))).toMatchObject([{ file: "cohort.csv", row: 6, column: "Score" }]);
  });

  test.each([
    ["", /empty/],
    ["student,grade,score\n", /no rows below the header/],
    ["PK\x03\x04\x14\0\0\0", /save it as CSV/],
    ["%PDF-1.7", /save it as CSV/],
    ['student,grade,score\n"1,3,500\n2,3,510', /row 2: A quotation mark/],
    ["student,grade,score\n1,3,60,5", /row 2: The row has 4 cells, but the header has 3/],
  ])("%j", (text, message) => {
    expect(() => readCohort([file(text)])).toThrow(message);
  });

  test("many problems come at once, from every column, with a count of the rest", () => {
    const rows = Array.from(
      { length: 100 },
      (_, student) => `${student},x,500,${student === 99 ? "maybe" : 0}`,
    );
    const problems = problemsOf(() => read(["student,grade,score,exited", ...rows]));
    expect(problems.map(({ column }) => column)).toEqual([...Array(5).fill("grade"), "exited", undefined]);
    expect(problems.at(-1)?.message).toBe("And 95 more problems.");
    expect(new Set(everyProblem(problems).map(({ row, column }) => `${row} ${column}`)).size).toBe(101);
  });

  test("seven bad cells of a column are all named", () => {
    const rows = Array.from({ length: 7 }, (_, student) => `${student},3,5OO`);
    expect(problemsOf(() => read(["student,grade,score", ...rows])).map(({ row }) => row)).toEqual([
      2, 3, 4, 5, 6, 7, 8,
    ]);
  });

  test("a cell that serves several years is refused once", () => {
    const problems = problemsOf(() => read(["student,grade,score 2023,score 2024", "1,x,500,510"]));
    expect(problems).toMatchObject([{ row: 2, column: "grade" }]);
  });

  test("input past the limits is refused", () => {
    expect(() => checkFileSizes([LIMITS.bytes, 1])).toThrow(/the limit is 1,000 MB/);
    expect(() => checkFileSizes(Array(LIMITS.files + 1).fill(1))).toThrow(/5,000 files/);
    expect(() => read([LINES[0], "x\n".repeat(LIMITS.rows)])).toThrow(/8,000,000 rows/);
    expect(() => read([LINES[0] + ",x".repeat(LIMITS.columns)])).toThrow(/2,000 columns/);
  });
});
