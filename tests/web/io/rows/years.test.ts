import { describe, expect, test } from "vitest";
import { yearInName } from "../../../../web/io/cells/year-in-text.ts";
import { type InputFile, type ReadOptions, readCohort } from "../../../../web/io/rows/read-cohort.ts";
import { entriesOf, file, problemsOf, read, scoresOf } from "../helpers.ts";
import { exportOf, portalExport, portalRow } from "../vendor-files.ts";

const yearsOf = (files: InputFile[], options?: ReadOptions) => [
  ...(readCohort(files, options).cohort.year ?? []),
];
const dated = (dates: string[], name?: string) =>
  file(["student,grade,score,test date", ...dates.map((date, id) => `${id},3,500,"${date}"`)], name);

describe("dates", () => {
  test.each([
    "11/20/2023",
    "11/20/23",
    "20/11/2023",
    "20.11.2023",
    "2023-11-20",
    "2023-11-20T09:15:00Z",
    "11/20/2023 9:15:00 AM",
    "20231120",
    "11202023",
    "3062024",
    "20-Nov-23",
    "20NOV2023",
    "November 20th, 2023",
    "Sept 20 2023",
    "Monday, November 20, 2023",
    "45250",
    "3/8/2024",
    "6/30/2024",
    "7/13/2023",
  ])("%s is in the school year that ends in 2024", (date) => {
    expect(yearsOf([dated([date])])).toEqual([2024]);
  });

  test("the column's other dates, or else the file's name, say whether the day is first", () => {
    expect(yearsOf([dated(["8/3/2024", "20/3/2024"])])).toEqual([2024, 2024]);
    expect(yearsOf([dated(["8/3/2024", "3/20/2024"])])).toEqual([2025, 2024]);
    expect(yearsOf([dated(["8/3/2024"], "2023-24.csv")])).toEqual([2024]);
  });

  test.each([
    ["8/3/2024", /2025 if the month is first, and 2024 if the day is/],
    ["2/30/2024", /not a date/],
    ["########", /not a date/],
  ])("%s is refused, unless the user gives the year", (date, message) => {
    expect(problemsOf(() => yearsOf([dated([date])]))).toMatchObject([
      { row: 2, column: "test date", message: expect.stringMatching(message) },
    ]);
    expect(yearsOf([dated([date])], { years: { "cohort.csv": 2021 } })).toEqual([2021]);
  });

  test("a student with no date takes the year of the test's name, or of the rest of the file", () => {
    const undated = { "Date Taken": "" };
    const rows = [portalRow("1"), portalRow("2", undated)];
    expect(yearsOf([portalExport(rows)])).toEqual([2024, 2024]);
    expect(
      yearsOf([portalExport([portalRow("2", { ...undated, "Test Reason": "Spring 2022 (ELPA21)" })])]),
    ).toEqual([2022]);
    expect(() => yearsOf([portalExport([...rows, portalRow("3", { "Date Taken": "3/14/2023" })])])).toThrow(
      /row 3.*date is missing/,
    );
  });
});

describe("names", () => {
  test.each([
    ["2022-2023_Grade7ELPA21Summative.csv", 2023],
    ["ELPA21_22-23.csv", 2023],
    ["ACCESS SY2223.csv", 2023],
    ["scores/Spring 2023/grade 10-11.csv", 2023],
    ["Fall 2022.csv", 2023],
    ["2021-2025.xlsx/2023", 2023],
    ["2019-2024.csv", null],
    ["export_2024-09-15.csv", null],
    ["grades 11-12.csv", null],
    ["school 120234.csv", null],
  ])("%s gives %s", (name, spring) => {
    expect(yearInName(name)).toBe(spring);
  });

  const plain = (name: string, ...rows: string[]) => file(["student,grade,score", ...rows], name);

  test("order files that have no dates, and keep a repeated grade", () => {
    const { cohort, account } = readCohort([
      plain("2023-24.csv", "1,3,510"),
      plain("2022-23.csv", "1,3,500"),
    ]);
    expect([[...(cohort.year ?? [])], scoresOf(cohort)]).toEqual([
      [2023, 2024],
      [500, 510],
    ]);
    expect(account.notes).toEqual([expect.stringContaining('spring 2023 for "2022-23.csv"')]);
  });

  test("are not believed of a file that holds several years", () => {
    const { cohort } = readCohort([plain("history 2024.csv", "1,3,500", "1,4,510")]);
    expect([cohort.year, scoresOf(cohort)]).toEqual([null, [500, 510]]);
  });

  test("the user is asked for a year that other files have, or that the test's scale depends on", () => {
    const asked = [{ file: "b.csv", option: "years" }];
    const files = [dated(["3/14/2024"]), plain("b.csv", "9,3,500")];
    expect(problemsOf(() => readCohort(files))).toMatchObject(asked);
    expect(yearsOf(files, { year: 2023 })).toEqual([2024, 2023]);
    const row = { "Student ID (State)": "1", Grade: 3, "Composite (Overall) Scale Score": 340 };
    expect(problemsOf(() => readCohort([exportOf("wida_access_district", [row], "b.csv")]))).toMatchObject(
      asked,
    );
  });
});

describe("a column for each year", () => {
  const long = read([
    "student,year,grade,score",
    "a,2022,2,480",
    "a,2024,4,520",
    "b,2023,K,400",
    "b,2024,1,430",
  ]).cohort;

  test.each([
    ["student,grade,2022,2023,2024", {}],
    ["student,grade,Score 2021-22,Score 2022-23,Score 2023-24", {}],
    ["student,grade_2024,2022 Overall Scale Score,2023 Overall Scale Score,2024 Overall Scale Score", {}],
    ["student,grade,points (2022),points (2023),points (2024)", { columns: { score: "points" } }],
  ])("%s with one grade", (header, options) => {
    const result = read([header, "a,4,480,,520", "b,1,NA,400,430", "c,3,,,"], options);
    expect(result.cohort).toEqual(long);
    expect(entriesOf(result)).toEqual(["4 noTest"]);
    expect(result.account).toMatchObject({ rowsRead: 5, rowsUsed: 4 });
    expect(result.account.notes.join()).toMatch(/one grade column/);
  });

  test("each year's own grade and domains, and one exit column for all", () => {
    const year = (spring: number) =>
      ["grade", "listening", "speaking", "reading", "writing"].map((stem) => `${stem}_${spring}`);
    const { cohort } = read([
      ["student", "exited", ...year(2023), ...year(2024)].join(),
      "a,yes,3,501,502,503,504,3,511,512,513,514",
    ]);
    expect([[...cohort.grade], scoresOf(cohort, 2), [...(cohort.exited ?? [])]]).toEqual([
      [3, 3],
      [503, 513],
      [0, 1],
    ]);
  });

  test("a bad cell is named by its own header", () => {
    expect(problemsOf(() => read(["student,grade,score 2023,score 2024", "a,4,5OO,510"]))).toMatchObject([
      { row: 2, column: "score 2023" },
    ]);
  });
});

test("a grade that cannot be read casts no doubt on the year in the file's name", () => {
  const files = [file(["student,grade,score", "1,x,500", "1,x,500"], "2024.csv")];
  const problems = problemsOf(() => readCohort(files, { test: "wida" }));
  expect(problems.map(({ column }) => column)).toEqual(["grade", "grade"]);
});

test.each(["2/30/2024", "13/13/2024", "J 2024", "3/8/1924"])("%s is not a date", (date) => {
  const problems = problemsOf(() => read(["student,date,grade,score", `1,${date},3,500`]));
  expect(problems).toMatchObject([{ row: 2, column: "date" }]);
});
