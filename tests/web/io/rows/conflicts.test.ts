import { describe, expect, test } from "vitest";
import { readCohort } from "../../../../web/io/rows/read-cohort.ts";
import { entriesOf, file, linesOf, loadCase, problemsOf, read, reasonsOf, scoresOf } from "../helpers.ts";

const LINES = linesOf(loadCase("clean.csv"));
const clean = read(LINES).cohort;
const [HEADER, ...ROWS] = LINES;
const wida = readCohort([loadCase("clean-wida.csv")]).cohort;
const raised = (row: string) => row.replace(/\d+(?=,\d$)/, (score) => String(Number(score) + 9));
const answersOf = (action: () => unknown) =>
  problemsOf(action).map(({ choices }) => choices?.map(({ answer }) => answer));

describe("results that a column tells apart", () => {
  test("two subjects are a question, and its answer leaves out the other", () => {
    const files = [loadCase("reading-and-maths.csv")];
    expect(answersOf(() => readCohort(files))).toEqual([
      ["content_area=MATHEMATICS", "content_area=READING", "retests"],
    ]);
    const result = readCohort(files, { answers: ["content_area=READING"] });
    expect([result.cohort, reasonsOf(result)]).toEqual([clean, { notChosen: 199 }]);
  });

  test("so is a single row of another subject, also in another file and with the grade in its name", () => {
    const named = (subject: string) => (row: string) => `${row},${subject} Grade ${row.split(",")[3]}`;
    const files = [
      file([`${HEADER},Test`, ...ROWS.map(named("ELD"))], "a.csv"),
      file([`${HEADER},Test`, ...[raised(ROWS[0]), "9,School A,2024,3,500,0"].map(named("Math"))], "b.csv"),
    ];
    expect(answersOf(() => readCohort(files))).toEqual([["Test=ELD", "Test=Math", "retests"]]);
    expect(readCohort(files, { answers: ["test=eld"] }).cohort).toEqual(clean);
  });

  test("a column of any name is found where conflicts are the rule", () => {
    const lines = [
      `${HEADER},seat,window`,
      ...ROWS.flatMap((row, at) => [`${row},${at % 3},Spring`, `${raised(row)},${at % 3},Fall`]),
    ];
    expect(answersOf(() => read(lines))).toEqual([["window=Fall", "window=Spring", "retests"]]);
    expect(read(lines, { answers: ["window=Spring"] }).cohort).toEqual(clean);
  });

  test("interim tests are left out unasked", () => {
    const result = readCohort([loadCase("interim-rows.csv")]);
    expect([scoresOf(result.cohort), reasonsOf(result)]).toEqual([
      scoresOf(wida),
      { interim: 31, screener: 42 },
    ]);
  });
});

test("a few retests go to the higher result unasked, also in a file that is given twice, and many do not", () => {
  const few = [...LINES, ...ROWS.slice(0, 3).map(raised)];
  expect(scoresOf(readCohort([file(few, "a.csv"), file(few, "b.csv")]).cohort).slice(0, 4)).toEqual([
    541, 524, 583, 500,
  ]);
  const many = [...LINES, ...ROWS.map(raised)];
  expect(answersOf(() => read(many))).toEqual([["retests"]]);
  expect(reasonsOf(read(many, { answers: ["retests"] }))).toEqual({ conflict: 199 });
});

describe("two files that disagree", () => {
  const old = file([HEADER, raised(ROWS[0]), ...ROWS.slice(1)], "old.csv");
  test.each([
    ["a corrected copy", LINES],
    ["a file of corrections alone", LINES.slice(0, 2)],
  ])("%s is a question, and wins if preferred", (_, lines) => {
    const files = [old, file(lines, "new.csv")];
    expect(answersOf(() => readCohort(files))).toEqual([
      ["prefer=new.csv", "prefer=old.csv", "without=new.csv", "without=old.csv", "retests"],
    ]);
    expect(readCohort(files, { answers: ["prefer=new.csv"] }).cohort).toEqual(clean);
  });

  test("another test's sheet can be left out whole", () => {
    const math = file([HEADER, ...ROWS.map(raised), "9,School A,2024,3,500,0"], "book.xlsx/Math");
    const result = readCohort([file(LINES), math], { answers: ["without=book.xlsx/Math"] });
    expect([result.cohort, reasonsOf(result)]).toEqual([clean, { skippedFile: 200 }]);
  });
});

describe("a row for each domain", () => {
  const [header, ...rows] = linesOf(loadCase("row-per-domain.csv"));
  test("gives the overall score, in any order", () => {
    for (const ordered of [rows, rows.toSorted((a, b) => a.slice(-22).localeCompare(b.slice(-22)))]) {
      const { cohort, account } = read([header, ...ordered]);
      expect([scoresOf(cohort), cohort.exited, cohort.test.name]).toEqual([
        scoresOf(wida),
        wida.exited,
        "WIDA ACCESS",
      ]);
      expect(account).toMatchObject({ rowsRead: 199, rowsUsed: 199 });
    }
  });

  test("gives four domains where there is no overall score, and a fault's own row", () => {
    const lines = [
      "student,date,grade,domain,score",
      "1,2024-02-01,3,Writing,504",
      "1,2024-02-09,3,Listening,501",
      "1,2024-02-01,3,Speaking,502",
      "1,2024-02-01,3,Comprehension,5200",
    ];
    const result = read([...lines, "1,2024-02-01,3,Reading,503"]);
    expect(result.cohort.scores.map(({ values }) => [...values])).toEqual([[501], [502], [503], [504]]);
    expect(entriesOf(result)).toEqual(["5 otherScore"]);
    expect(problemsOf(() => read([...lines, "1,2024-02-01,3,Reading,5O3"]))).toMatchObject([{ row: 6 }]);
  });
});
