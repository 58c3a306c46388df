import { describe, expect, test } from "vitest";
import { run } from "../../../../web/app/run.ts";
import { ScoreState } from "../../../../web/cohort/cohort.ts";
import { readCohort } from "../../../../web/io/rows/read-cohort.ts";
import { entriesOf, file, problemsOf, read, scoresOf } from "../helpers.ts";

const DOMAIN_HEADER = "student,grade,listening,speaking,reading,writing";

function withScores(scores: (string | number)[]) {
  return read(["student,grade,score", ...scores.map((score, index) => `${1000 + index},3,${score}`)]);
}

const ordinary = (centre: number, step: number) =>
  Array.from({ length: 60 }, (_, i) => centre + (i - 30) * step);

test("blank, exempt, not attempted and zero are four things", () => {
  const { cohort } = withScores(["", "NA", "E", "exempt", "N", "Not Attempted", 0, 1.5, -1]);
  const { blank, exempt, notAttempted, scored } = ScoreState;
  const withoutScores = [blank, blank, exempt, exempt, notAttempted, notAttempted];
  expect([...cohort.scores[0].states]).toEqual([...withoutScores, scored, scored, scored]);
  expect(scoresOf(cohort)).toEqual([...withoutScores.map(() => Number.NaN), 0, 1.5, -1]);
});

test("a student with no score at all is kept, and listed", () => {
  const result = read([DOMAIN_HEADER, "a,3,,E,N,INV", "b,3,500,E,,510"]);
  expect(result.cohort.studentIds).toEqual(["a", "b"]);
  expect(result.cohort.scores.map(({ states }) => states[0])).toEqual([1, 2, 3, 1]);
  expect(entriesOf(result)).toEqual(["2 noScore"]);
});

test.each([
  ["0", /code for a missing score/],
  ["999", /code for a missing score/],
  ["-99", /code for a missing score/],
  ["4", /looks like a level/],
  ["54", /from 100 to 997/],
  ["5400", /from 100 to 997/],
  ["54O", /not a number/],
])("%s is not a domain score", (score, message) => {
  expect(problemsOf(() => read([DOMAIN_HEADER, `a,3,500,500,${score},500`]))).toMatchObject([
    { row: 2, column: "reading", message: expect.stringMatching(message) },
  ]);
});

describe("a single score, which may be on any scale", () => {
  test.each([
    [0, /code/],
    [-1, /code/],
    [999, /code/],
    [-999, /code/],
    [5190, /typing/],
    [51, /typing/],
  ])("%i among scores near 500 is refused", (score, message) => {
    expect(problemsOf(() => withScores([...ordinary(500, 1), score]))).toMatchObject([
      { row: 62, column: "score", message: expect.stringMatching(message) },
    ]);
  });

  test("a code is caught even when most rows have it", () => {
    expect(() => withScores([...ordinary(500, 1), ...Array(100).fill(999)])).toThrow(/code/);
  });

  test("a number that is a code elsewhere is a score among its like", () => {
    for (const centre of [0, 99, 999]) expect(entriesOf(withScores(ordinary(centre, 1)))).toEqual([]);
  });

  test("a test's floor is kept, and listed", () => {
    expect(entriesOf(withScores([...ordinary(1500, 2), 1150]))).toEqual(["62 unusualScore"]);
  });
});

test("a level typed beside an empty score is kept, and counts toward the status", async () => {
  const header = "student,grade,listening,speaking,reading,writing,reading_level";
  const typed = { ...file([header, "a,3,700,700,,700,4", "b,3,700,700,,700,3"]), isTyped: true };
  const { data } = await run({ task: "classify", files: { results: [typed] } });
  expect([...data.results].map(({ status }) => status)).toEqual(["Proficient", "Progressing"]);
});

describe("an impossible level", () => {
  const lines = ["student,grade,listening,speaking,reading,writing,reading_level", "a,7,500,500,500,500,7"];

  test("is listed with its column, even where it is the only one", () => {
    expect(read(lines).account.entries).toMatchObject([
      { row: 2, rule: "unreadDetail", reason: expect.stringMatching(/reading_level: .7.$/) },
    ]);
  });

  test.for(["7", "3.5", "high"])("is refused where it was typed: %s", (level) => {
    const typed = { ...file([lines[0], lines[1].replace(/7$/, level)]), isTyped: true };
    expect(problemsOf(() => readCohort([typed]))).toMatchObject([{ row: 2, column: "reading_level" }]);
  });
});
