import { expect, test } from "vitest";
import { readCohort } from "../../../../web/io/rows/read-cohort.ts";
import { entriesOf, file, linesOf, loadCase, problemsOf, read, reasonsOf, scoresOf } from "../helpers.ts";

const LINES = [
  "student,year,grade,score,exited",
  "1,2024,3,500,0",
  "2,20x4,3,500,0",
  "3,2024,third-ish,500,0",
  "4,2024,3,5OO,0",
  "5,2024,3,500,maybe",
  "6,2024,3,500,0,1",
];

test("the problems of every row and file come at once", () => {
  const problems = problemsOf(() =>
    readCohort([file(LINES), file(["pupil,grade,score", "1,3,500"], "other.csv")]),
  );
  expect(problems.map(({ row, isSkippable = false }) => `${row} ${isSkippable}`)).toEqual([
    ...[3, 4, 5, 6, 7].map((row) => `${row} true`),
    "1 false",
  ]);
});

test("skipped rows are left out, and listed with what was wrong", () => {
  const result = read(LINES, { skipBadRows: true });
  expect(result.cohort).toEqual(read(LINES.slice(0, 2)).cohort);
  expect(entriesOf(result)).toEqual([3, 4, 5, 6, 7].map((row) => `${row} badRow`));
  expect(result.account).toMatchObject({ rowsRead: 6, rowsUsed: 1 });
  expect(result.account.entries[2]).toMatchObject({
    student: "4",
    reason: expect.stringContaining('"5OO" is not a number'),
  });
});

test("a skipped file is named, and its rows are listed", () => {
  const files = [file(LINES.slice(0, 2)), file(LINES, "all.zip/bad.csv"), file("%PDF", "guide.csv")];
  const result = readCohort(files, { skipFiles: ["all.zip", "guide.csv"] });
  expect(reasonsOf(result)).toEqual({ skippedFile: 6 });
  expect(result.account).toMatchObject({
    rowsRead: 7,
    rowsUsed: 1,
    skipped: [{ name: "all.zip/bad.csv" }, { name: "guide.csv" }],
  });
});

test("skipping never mixes simulated rows with real ones", () => {
  expect(() =>
    read(["student,grade,score,simulated", "1,3,500,1", "2,3,500,1", "3,3,500,0"], { skipBadRows: true }),
  ).toThrow(/simulated/);
});

test("a spreadsheet's errors are no score, and are listed", () => {
  const result = readCohort([loadCase("error-cells.csv")]);
  expect([scoresOf(result.cohort).filter(Number.isNaN).length, reasonsOf(result)]).toEqual([
    2,
    { errorValue: 2, noScore: 2 },
  ]);
});

test.each(["1/1/1900", "0/0/0", "12/31/9999", "1899-12-30 00:00:00", "0000-00-00"])(
  "%s as an exit date is no exit",
  (date) => {
    const results = file(linesOf(loadCase("clean.csv")).map((line) => line.replace(/,\w+$/, "")));
    const roster = linesOf(loadCase("roster-1900.csv"));
    const withDate = (text: string) =>
      readCohort([
        results,
        file(
          roster.map((line) => line.replace("1/1/1900", text)),
          "roster.csv",
        ),
      ]);
    const { cohort, account } = withDate(date);
    expect(cohort).toEqual(withDate("").cohort);
    expect(account.notes).toContainEqual(expect.stringContaining("was taken to mean no date"));
  },
);

test("scores are judged within their grade", () => {
  const grade = (level: number, centre: number, count: number) =>
    Array.from({ length: count }, (_, at) => `${level}-${at},${level},${centre + ((at * 7) % 61) - 30}`);
  const ordinary = [...grade(0, 130, 20), ...grade(1, 284, 40), ...grade(4, 350, 40), ...grade(8, 380, 40)];
  const result = read(["student,grade,score", "typo,1,28", "floor,4,100", ...ordinary]);
  expect(entriesOf(result)).toEqual(["2 unusualScore", "3 unusualScore"]);
});
