import { describe, expect, test } from "vitest";
import { readCohort } from "../../../../web/io/rows/read-cohort.ts";
import { linesOf, loadCase, problemsOf, read, scoresOf } from "../helpers.ts";

const LINES = linesOf(loadCase("clean.csv"));
const clean = read(LINES).cohort;

describe("quotation marks", () => {
  test("two stray ones are refused by both rows, and every row between them can be skipped", () => {
    const files = [loadCase("two-stray-quotes.csv")];
    expect(problemsOf(() => readCohort(files))).toMatchObject([
      { row: 21, message: expect.stringContaining("rows 21 and 61") },
    ]);
    expect(readCohort(files, { skipBadRows: true }).account).toMatchObject({ rowsRead: 199, rowsUsed: 158 });
  });

  test("a remark with commas and line breaks is one cell", () => {
    const { cohort } = read(["student,grade,score,name", '1,3,500,"Lee, Ana', 'in room 4, or 5, ""B"""']);
    expect(cohort.studentNames).toEqual(['Lee, Ana\nin room 4, or 5, "B"']);
  });

  test("may have spaces before them", () => {
    expect(readCohort([loadCase("space-before-quote.csv")]).cohort).toEqual(clean);
    const { cohort } = read(["student,name,school,grade,score", '1,  "Lee, Ana", "", 3, "500"']);
    expect([cohort.studentNames, cohort.schools, scoresOf(cohort)]).toEqual([["Lee, Ana"], [], [500]]);
  });
});

describe("a file that was cut short", () => {
  const start = ["1,3,290", "2,3,270", "3,3,301"];
  test.each(["student,grade,score", "student,grade,score,exited"])(
    "has its cut-off score refused under %s",
    (header) => {
      expect(problemsOf(() => read([header, ...start, "4,3,28"]))).toMatchObject([
        { row: 5, column: "score", message: expect.stringContaining("cut short") },
      ]);
    },
  );

  test("gets a note where the score is whole", () => {
    expect(read(["student,grade,score,exited", ...start, "4,3,284"]).account.notes).toContainEqual(
      expect.stringContaining("cut short"),
    );
  });
});

test.each(["", "student,grade,score", "student,grade,score\n1,3,500\n"])(
  "an endless line of commas after %j is refused",
  (start) => {
    expect(() => read([start + ",".repeat(3_000_000)])).toThrow(
      /The row is longer than 1,000,000 characters/,
    );
  },
);
