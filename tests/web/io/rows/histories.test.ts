import { describe, expect, test } from "vitest";
import { NO_SCHOOL } from "../../../../web/cohort/cohort.ts";
import { readCohort } from "../../../../web/io/rows/read-cohort.ts";
import { entriesOf, file, problemsOf, read, scoresOf } from "../helpers.ts";

const HEADER = "student,year,grade,score,exited";

describe("students", () => {
  test("ids stay text, and are returned as typed", () => {
    const ids = ["007", "7", "A", "__proto__", "a"];
    const { cohort, account } = read([HEADER, ...ids.toReversed().map((id) => `${id},2019,3,500,0`)]);
    expect(cohort.studentIds).toEqual(ids);
    expect(account.notes).toEqual([expect.stringContaining('"007" and "7"')]);
  });

  test.each([
    ["9.90694E+11,2019,3,500,0", "student", /"9.90694E\+11", which would merge/],
    [",2019,3,500,0", "student", /missing/],
    ["1,,3,500,0", "year", /missing/],
    ["1,2019,,500,0", "grade", /missing/],
    ["1,2091,3,500,0", "year", /72 years after every other year/],
    ["1,2019,3,500,2", "exited", /whether the student exited/],
  ])("the row %s is refused", (row, column, message) => {
    expect(problemsOf(() => read([HEADER, "2,2019,3,500,0", row]))).toMatchObject([
      { row: 3, column, message: expect.stringMatching(message) },
    ]);
  });

  test("a skipped year, a repeated grade and a change of school are all kept", () => {
    const { cohort, account } = read([
      "student,name,school,year,grade,score",
      "1,,Lincoln,2022,5,530",
      "1,Ana Li,,2019,3,500",
      "1,Ana Lee,Adams,2020,3,510",
      "2,Bo,LINCOLN,2022,K,450",
    ]);
    expect([...cohort.firstRow]).toEqual([0, 3, 4]);
    expect([...(cohort.year ?? [])]).toEqual([2019, 2020, 2022, 2022]);
    expect([...cohort.grade]).toEqual([3, 3, 5, 0]);
    expect(cohort).toMatchObject({
      schools: ["Adams", "LINCOLN"],
      studentNames: ["Ana Lee", "Bo"],
      exited: null,
    });
    expect([...cohort.school]).toEqual([NO_SCHOOL, 0, 1, 1]);
    expect(account.entries).toEqual([]);
  });

  test("a grade that falls or leaps is kept, and listed", () => {
    const result = read([HEADER, "1,2019,3,500,0", "1,2020,2,500,0", "1,2021,4,500,0", "1,2022,8,500,0"]);
    expect(entriesOf(result)).toEqual(["3 unusualGrade", "5 unusualGrade"]);
  });
});

describe("rows that are left out", () => {
  test("the same file twice counts once", () => {
    const lines = [HEADER, "1,2019,3,500,0", "1,2020,4,,"];
    const { cohort, account } = readCohort([file(lines, "b.csv"), file(lines, "a.csv")]);
    expect(cohort).toEqual(read(lines).cohort);
    expect(account.files).toMatchObject([
      { name: "a.csv", rowsRead: 2, rowsUsed: 2 },
      { name: "b.csv", rowsRead: 2, rowsUsed: 0 },
    ]);
    expect(account.reasons[0]).toMatchObject({ rule: "duplicate", effect: "left out", rows: 2 });
  });

  test.each([
    ["an exit", "490,1", "520,0"],
    ["a score", "-3,0", ",0"],
    ["the higher score", "520,", "490,0"],
    ["a known outcome", "500,0", "500,"],
  ])("of two results in a year, the one with %s is used", (_, better, worse) => {
    const rows = [better, worse].map((cells) => `1,2019,3,${cells}`);
    const alone = read([HEADER, rows[0]]).cohort;
    const forwards = read([HEADER, ...rows]);
    const backwards = read([HEADER, ...rows.toReversed()]);
    expect([forwards.cohort, backwards.cohort]).toEqual([alone, alone]);
    expect([entriesOf(forwards), entriesOf(backwards)]).toEqual([["3 conflict"], ["2 conflict"]]);
  });

  test("rows after an exit, with the schools that only they name", () => {
    const { cohort, account } = read([`${HEADER},school`, "1,2021,5,540,0,Adams", "1,2020,4,520,1,Lincoln"]);
    expect(scoresOf(cohort)).toEqual([520]);
    expect(cohort.schools).toEqual(["Lincoln"]);
    expect(account.entries).toMatchObject([{ file: "cohort.csv", row: 2, student: "1", rule: "afterExit" }]);
  });

  test("pre-kindergarten, which 00 may also mean", () => {
    const result = read([HEADER, "1,2019,PK,400,0", "2,2019,K,450,0"]);
    expect(entriesOf(result)).toEqual(["2 preKindergarten"]);
    expect(result.account).toMatchObject({ studentsRead: 2, studentsUsed: 1 });
    expect(() => read([HEADER, "1,2019,00,400,0", "2,2019,KG,450,0"])).toThrow(/may mean pre-kindergarten/);
    expect(() => read([HEADER, "1,2019,PK,400,0"])).toThrow(/Every row was left out\. Pre-kindergarten/);
  });
});

describe("time", () => {
  test("without a year, the grade stands for it", () => {
    const result = read(["student,grade,score", "1,4,520", "1,3,500", "1,3,505"]);
    expect(scoresOf(result.cohort)).toEqual([505, 520]);
    expect(entriesOf(result)).toEqual(["3 conflict"]);
    expect(result.account.notes[0]).toMatch(/no year column/);
  });

  test("a named column stands as it is, even one called year", () => {
    const lines = [HEADER, "1,0.5,1,510,0", "1,-1.5,0,490,0", "1,-0.5,0,500,0"];
    const { cohort } = read(lines, { time: "year" });
    expect([...(cohort.time ?? [])]).toEqual([-1.5, -0.5, 0.5]);
    expect(cohort.year).toBeNull();
    expect(() => read(lines)).toThrow(/choose it as the time column/);
  });

  test("calendar years named as time are still years", () => {
    const { cohort } = read([HEADER, "1,2019,3,500,0"], { time: "year" });
    expect([cohort.year?.[0], cohort.time?.[0]]).toEqual([2019, 2019]);
  });
});

test("simulated rows are marked, and never mixed with real ones", () => {
  const simulated = file([`${HEADER},simulated`, "1,2019,3,500,0,1"], "example.csv");
  const real = file([HEADER, "2,2019,3,500,0"]);
  expect([readCohort([simulated]).cohort.simulated, readCohort([real]).cohort.simulated]).toEqual([
    true,
    false,
  ]);
  expect(problemsOf(() => readCohort([real, simulated]))).toMatchObject([{ file: "example.csv", row: 2 }]);
  expect(() => read([`${HEADER},simulated`, "1,2019,3,500,0,1", "2,2019,3,500,0,"])).toThrow(
    /others are real/,
  );
});
