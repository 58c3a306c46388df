import { expect, test } from "vitest";
import { entriesOf, problemsOf, read } from "../helpers.ts";

const HEADER = "student,year,grade,score,Group";

/** One student per value. */
function readGroups(values: (string | number)[], covariates = ["group"]) {
  return read([HEADER, ...values.map((value, index) => `${100 + index},2019,3,500,${value}`)], {
    covariates,
  });
}

test("numbers, and yes or no in any spelling", () => {
  const { covariates } = readGroups(["Y", "no", "TRUE", "N", 1, 2.5]).cohort;
  expect(covariates.get("group")).toEqual({ kind: "number", values: Float64Array.of(1, 0, 1, 0, 1, 2.5) });
});

test("words are a category with sorted levels", () => {
  const { cohort, account } = readGroups(["Spanish", "Arabic", "spanish", "Hmong"]);
  const levels = ["Arabic", "Hmong", "Spanish"];
  expect(cohort.covariates.get("group")).toEqual({
    kind: "category",
    levels,
    codes: Int32Array.of(2, 0, 2, 1),
  });
  expect(account.notes).toEqual(['"group" was read as a category: "Arabic", "Hmong", "Spanish".']);
});

test.each([
  ["l", /"l" is not a number/],
  ["-99", /code for a missing value/],
])("%s among noughts and ones is refused", (value, message) => {
  const values = [value, ...Array.from({ length: 20 }, (_, index) => index % 2)];
  expect(problemsOf(() => readGroups(values))).toMatchObject([
    { row: 2, column: "Group", message: expect.stringMatching(message) },
  ]);
  expect(readGroups(values, []).cohort.covariates.size).toBe(0);
});

test("a category with too many levels is refused", () => {
  expect(() => readGroups(Array.from({ length: 51 }, (_, index) => `g${index}`))).toThrow(
    /51 different values/,
  );
});

test("a missing value comes from the nearest year, the earlier on a tie; with none, the student is left out", () => {
  const rows = ["1,2015,1,500,", "1,2016,2,500,10", "1,2018,4,500,NA", "1,2019,5,500,", "1,2020,6,500,20"];
  const result = read([HEADER, ...rows, "2,2020,3,500,"], { covariates: ["group"] });
  expect(result.cohort.covariates.get("group")).toMatchObject({
    values: Float64Array.of(10, 10, 10, 20, 20),
  });
  expect(entriesOf(result)).toEqual([
    "2 filledCovariate",
    "4 filledCovariate",
    "5 filledCovariate",
    "7 noCovariate",
  ]);
  expect(result.account).toMatchObject({ rowsRead: 6, rowsUsed: 5, studentsRead: 2, studentsUsed: 1 });
});
