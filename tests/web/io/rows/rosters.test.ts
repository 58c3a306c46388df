import { expect, test } from "vitest";
import { type ReadOptions, readCohort } from "../../../../web/io/rows/read-cohort.ts";
import { entriesOf, file, problemsOf, read } from "../helpers.ts";

const RESULTS = file([
  "student,year,grade,score",
  "a,2022,2,480",
  "a,2023,3,500",
  "a,2024,4,520",
  "b,2023,1,450",
  "b,2024,2,530",
  "c,2024,K,400",
  "d,2022,5,490",
]);

function withRoster(lines: string[], options?: ReadOptions) {
  const result = readCohort([RESULTS, file(lines, "roster.csv")], options);
  return { ...result, exited: [...(result.cohort.exited ?? [])], notes: result.account.notes.join(" ") };
}

test("an exit belongs to the last test before it, and a student who disappears has not exited", () => {
  const result = withRoster([
    "Student ID,Grade,EL Entry Date,EL Exit Date",
    "a,5,8/20/2019,1/15/2025",
    "b,3,2022-23,6/1/2023",
    "d,,,",
    "z,1,,",
  ]);
  expect(result.exited).toEqual([0, 0, 1, 1, -1, 0]);
  expect([...(result.cohort.entryYear ?? [])]).toEqual([2020, 2023, -1, -1]);
  expect(result.account.entries).toMatchObject([
    { file: "cohort.csv", row: 6, rule: "afterExit" },
    { file: "roster.csv", row: 5, rule: "notTested" },
  ]);
  expect(result.account).toMatchObject({ rowsRead: 11, rowsUsed: 9, studentsUsed: 4 });
  expect(result.notes).toMatch(/3 students of the 4/);
});

test("a roster from before the last spring's decisions leaves them unknown", () => {
  const { exited, notes } = withRoster(["student,exit date", "a,", "b,", "c,", "d,2022-06-01"]);
  expect(exited).toEqual([0, 0, -1, 0, -1, -1, 1]);
  expect(notes).toMatch(/No exit follows a test of spring 2024/);
});

test("an exit long after the last test is not put at that test", () => {
  const { exited, notes } = withRoster(["student,exited", "a,yes", "b,no", "c,", "d,2024-06-01"]);
  expect(exited).toEqual([0, 0, 1, 0, 0, -1, 0]);
  expect(notes).toMatch(/more than a year after/);
});

test("groups come from the roster, and rows that disagree give none", () => {
  const result = withRoster(["student,swd", "a,Y", "b,N", "c,Y", "c,N", "d,N"], { covariates: ["swd"] });
  expect(result.cohort.covariates.get("swd")).toEqual({
    kind: "number",
    values: new Float64Array([1, 1, 1, 0, 0, 0]),
  });
  expect(entriesOf(result)).toEqual(["7 noCovariate", "4 rosterConflict", "5 rosterConflict"]);
  expect(result.cohort.exited).toBeNull();
});

test("a table with grades and no scores is a roster only if the user says so", () => {
  const lines = ["student,grade,swd", "a,4,1"];
  expect(() => withRoster(lines)).toThrow(/roster.csv.*No column was found for score/);
  expect(withRoster(lines, { rosters: ["roster.csv"] }).account.files[1].kind).toBe("roster");
});

test("an exit date that cannot be read is refused", () => {
  expect(problemsOf(() => withRoster(["student,exit date", "a,soon"]))).toMatchObject([
    { file: "roster.csv", row: 2, column: "exit date" },
  ]);
});

test("where only a status says who exited it is used, and a status about something else is not", () => {
  const withStatus = (...statuses: string[]) =>
    read(["student,grade,score,status", ...statuses.map((status, id) => `${id},3,500,${status}`)]);
  const { cohort, account } = withStatus("Proficient", "Progressing", "");
  expect([...(cohort.exited ?? [])]).toEqual([1, 0, -1]);
  expect(account.notes.join()).toMatch(/counted as exited on reaching Proficient/);
  expect(withStatus("Active", "Withdrawn")).toMatchObject({
    cohort: { exited: null },
    account: { unusedColumns: ["status"] },
  });
});

test("an exit date is not used where it is always empty, or stands beside an exit column", () => {
  expect(withRoster(["student,exit date", "a,", "b,"]).cohort.exited).toBeNull();
  const { cohort } = read(["student,year,grade,score,exited,exit date", "a,2024,3,500,0,2024-06-01"]);
  expect([...(cohort.exited ?? [])]).toEqual([0]);
});
