import { expect, test } from "vitest";
import { isCutsFile, readCuts } from "../../../../web/io/cuts/read-cuts.ts";
import { BUILT_IN_ROWS } from "../../standards/helpers.ts";
import { file, problemsOf } from "../helpers.ts";

const DOMAIN_HEADER = "grade,domain,level2,level3,level4,level5";

test("one cut per grade, with ranges, a title and decimal commas", () => {
  const cuts = readCuts(
    file(["Exit scores", "Grade;Cut Score", "9 to 10;70", "K-1;60,5", "3;65"], "state.csv"),
  );
  expect(cuts).toEqual(
    [
      [0, 60.5],
      [1, 60.5],
      [3, 65],
      [9, 70],
      [10, 70],
    ].map(([grade, score]) => ({ of: "score", grade, score, source: "state.csv" })),
  );
});

test("four cuts per grade and domain, each with its source", () => {
  const lines = [
    `${DOMAIN_HEADER},source`,
    "11-12,Reading,488,539,631,662,Manual",
    "K,writing,497,562,651,673,",
  ];
  const row = (grade, of, scores, source) =>
    scores.map((score, at) => ({ grade, of, level: at + 2, score, source }));
  expect(readCuts(file(lines, "mine.csv"))).toEqual([
    ...row(0, "writing", [497, 562, 651, 673], "mine.csv"),
    ...[11, 12].flatMap((grade) => row(grade, "reading", [488, 539, 631, 662], "Manual")),
  ]);
});

test.each([
  ["grade,cut\n3,", 2, "cut", /missing/],
  ["grade,cut\n12-Sep,70", 2, "grade", /not a grade/],
  ["grade,cut\n5-3,70", 2, "grade", /not a grade/],
  ["grade,cut\n3-5,70\n4,71", 3, "grade", /Grade 4 already has a different cut/],
  [`${DOMAIN_HEADER}\n3,maths,400,450,500,550`, 2, "domain", /not a domain/],
  [`${DOMAIN_HEADER}\n3,reading,400,450,450,550`, 2, "level4", /not above/],
  [`${DOMAIN_HEADER}\n3,reading,400,450,500,5500`, 2, "level5", /three digits/],
  [`${DOMAIN_HEADER}\n3,reading,400,450,500,550\n3,reading,401,450,500,550`, 3, "grade", /already has/],
  ["student,grade,score\n1,3,500", 1, undefined, /not the headers of a cuts file/],
  ["grade,cut\n", undefined, undefined, /no cuts below/],
])("%j is refused", (text, row, column, message) => {
  const [problem, ...others] = problemsOf(() => readCuts(file(text)));
  expect([problem.row, problem.column, others]).toEqual([row, column, []]);
  expect(problem.message).toMatch(message);
});

test("a cuts file is told from a cohort file by its header", () => {
  const isCuts = (text: string) => isCutsFile(file(text));
  expect(["grade,cut\n3,x", `Title\n${DOMAIN_HEADER}`].map(isCuts)).toEqual([true, true]);
  expect(["student,grade,score,cut", "pupil,grade,score,cut", "", "PK\x03\x04\0"].some(isCuts)).toBe(false);
});

test("the built-in cuts all have a published source, and gaps are left as gaps", () => {
  const rows = BUILT_IN_ROWS;
  const find = (grade: number, domain: string) =>
    rows.find((row) => row.grade === grade && row.domain === domain);
  expect(rows.filter(({ source }) => source.endsWith(".csv"))).toEqual([]);
  expect(find(3, "reading")?.lowestScores).toEqual([495, 541, 610, 644]);
  expect(find(11, "reading")?.lowestScores).toEqual([488, 539, 631, 662]);
  expect(find(6, "writing")).toBeUndefined();
});
