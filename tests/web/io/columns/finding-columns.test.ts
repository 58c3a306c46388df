import { describe, expect, test } from "vitest";
import { mappingCsv, mappingInUse, readMapping } from "../../../../web/io/columns/saved-mapping.ts";
import { inspectColumns, readCohort } from "../../../../web/io/rows/read-cohort.ts";
import { file, problemsOf, read, scoresOf } from "../helpers.ts";

describe("finding columns", () => {
  test("headers match whatever their case and spacing, and by their usual synonyms", () => {
    const { cohort, account } = read([
      " Student_ID ,Student,SCHOOL NAME,School Year,Grade Level,Scale-Score,Reclassified,Teacher",
      "1,Ana,Lincoln,2018-19,K,500,Yes,Lee",
    ]);
    expect(cohort).toMatchObject({ studentIds: ["1"], studentNames: ["Ana"], schools: ["Lincoln"] });
    expect([cohort.year?.[0], cohort.grade[0], cohort.exited?.[0]]).toEqual([2019, 0, 1]);
    expect(account.files[0].columns).toMatchObject({
      student: "Student_ID",
      score: "Scale-Score",
      reading: null,
    });
    expect([account.unusedColumns, account.files[0].filterColumns]).toEqual([[], ["Teacher"]]);
  });

  test("the user's choice beats the guess, and null uses no column", () => {
    const { cohort } = read(["student,school,grade,score,math", "1,A,3,500,42"], {
      columns: { score: "MATH", school: null },
    });
    expect(scoresOf(cohort)).toEqual([42]);
    expect(cohort.schools).toEqual([]);
  });

  test("four domains come in profile order, and beat an overall score unless that is chosen", () => {
    const lines = ["student,grade,score,listening,reading,speaking,writing", "1,3,5000,501,502,503,504"];
    expect(read(lines).cohort.scores.map(({ values }) => values[0])).toEqual([501, 503, 502, 504]);
    expect(
      read(lines, { columns: { score: "reading" } }).cohort.scores.map(({ values }) => values[0]),
    ).toEqual([502]);
  });

  test.each([
    ["pupil,grade,score", {}, /No column was found for student\. The headers are "pupil"/],
    ["student,grade,listening,reading,writing", {}, /No column was found for speaking/],
    ["student,grade,score,score", {}, /More than one column/],
    ["student,grade,score", { columns: { school: "site" } }, /no column "site" to use for school/],
    ["student,grade,score", { covariates: ["swd"] }, /no column "swd"/],
    ["student,grade,score", { time: "age" }, /no column "age" to use for time/],
    ["student,grade,x", { columns: { score: "x", school: "x" } }, /chosen for school and score/],
  ])("%s with %j is refused", (header, options, message) => {
    expect(problemsOf(() => read([header, "1,3,500"], options))).toMatchObject([
      { file: "cohort.csv", message: expect.stringMatching(message) },
    ]);
  });
});

describe("several files", () => {
  const first = file(["student,year,grade,score,exited", "1,2019,3,500,0"], "a.csv");

  test("may spell and order their columns differently", () => {
    const second = file(["Score;Grade;Year;SSID", "520;4;2020;1"], "b.csv");
    const { cohort, account } = readCohort([second, first]);
    expect(scoresOf(cohort)).toEqual([500, 520]);
    expect([...(cohort.exited ?? [])]).toEqual([0, -1]);
    expect(account.notes).toEqual([expect.stringContaining('no exited column in "b.csv"')]);
  });
});

test("inspection gives headers, guesses and samples where reading would fail", () => {
  const files = [file(["pupil,Grade,math", "a,3,500", "b,3,", "c,4,510"]), file("PK\x03\x04\0", "book.xlsx")];
  const { headers, roles, problems } = inspectColumns(files);
  expect(headers).toEqual([
    { header: "pupil", samples: ["a", "b", "c"] },
    { header: "Grade", samples: ["3", "4"] },
    { header: "math", samples: ["500", "510"] },
  ]);
  expect(roles).toMatchObject({ student: null, grade: "Grade", score: null });
  expect(problems.map((problem) => problem.file)).toEqual(["book.xlsx", "cohort.csv"]);
  expect(inspectColumns([files[0]], { columns: { student: "pupil", score: "math" } }).problems).toEqual([]);
});

test("unfamiliar headers are guessed where only one column can be meant", () => {
  const { account } = read([
    "Local Student ID #,Current Grade,Overall Raw Score,ACCESS Overall Score",
    "1,3,41,500",
  ]);
  expect(account.files[0].columns).toMatchObject({
    student: "Local Student ID #",
    grade: "Current Grade",
    score: "ACCESS Overall Score",
  });
  expect(() => read(["student,Grade then,Grade now,score", "1,3,4,500"])).toThrow(
    /No column was found for grade/,
  );
});

test("domains beside another test's composites are not taken for ELPA21's", () => {
  const { cohort } = read([
    "student,grade,listening,speaking,reading,writing,literacy,overall",
    "1,3,301,302,303,304,305,306",
  ]);
  expect([cohort.test.name, cohort.scores.length, scoresOf(cohort)]).toEqual(["", 1, [306]]);
});

test("a plain file carries standard errors and a second test", () => {
  const { cohort } = read([
    "student,grade,score,score_se,score2,score2_se",
    "1,3,500,12.5,2400,30",
    "2,3,510,,,",
  ]);
  expect(cohort.scores.map(({ values, errors }) => [...values, ...(errors ?? [])])).toEqual([
    [500, 510, 12.5, Number.NaN],
    [2400, Number.NaN, 30, Number.NaN],
  ]);
});

test("a saved mapping reads the next file the same way", () => {
  const lines = ["pupil,Grade,=points,school", "a,3,500,A"];
  const chosen = { student: "pupil", score: "=points", school: null };
  const first = read(lines, { columns: chosen });
  const columns = readMapping(file(mappingCsv(mappingInUse(first.account, chosen))));
  expect(columns).toMatchObject({ ...chosen, grade: "Grade" });
  expect(read(lines, { columns }).cohort).toEqual(first.cohort);
  expect(problemsOf(() => readMapping(file("role,header\npupil,id")))).toMatchObject([
    { row: 2, column: "role" },
  ]);
});
