import { describe, expect, test } from "vitest";
import { run } from "../../../web/app/run.ts";
import { DOMAINS } from "../../../web/cohort/cohort.ts";
import { goalOf } from "../../../web/standards/standard.ts";
import { analyseRows, csvFile, mean, simulatedRows, without } from "../analysis/helpers.ts";
import { BUILT_IN_ROWS } from "../standards/helpers.ts";
import { studentsIn } from "../student-tables.ts";

const text = (name, content) => ({ name, bytes: new TextEncoder().encode(content) });
const settings = { model: { method: "laplace" } };
const DOMAIN_HEADER = "grade,domain,level2,level3,level4,level5,from";
const district = simulatedRows({ design: "district", students: 200, schools: 4 });

/** Per student with a forecast: the chance of exit in the spring so many years ahead. */
const chancesIn = ({ report }, ahead) =>
  studentsIn(report).flatMap(({ forecast }) => forecast?.years[ahead - 1]?.exitIn ?? []);

test("a cuts file that adds three ELPA21 rows takes nobody's forecast away, whether or not the test is named", async () => {
  const rows = ["speaking", "reading", "writing"].map((domain) => `5,${domain},480,520,600,630,`);
  const cuts = text("three-rows.csv", [DOMAIN_HEADER, ...rows].join("\n"));
  const alone = chancesIn(await analyseRows(district, settings), 1);
  const dropped = await run({
    task: "analysis",
    files: { results: [csvFile("a.csv", district), cuts] },
    settings,
  });
  expect(alone.length).toBeGreaterThan(20);
  expect(chancesIn(dropped, 1)).toEqual(alone);
  expect(dropped.report.notes[0]).toMatch(/built-in cut scores are used/);
  expect(chancesIn(await analyseRows(district, { ...settings, test: "elpa21" }, { cuts }), 1)).toEqual(alone);
});

test("cuts on another scale are not filled in with ELPA21's", async () => {
  const results = [text("a.csv", `student,grade,${DOMAINS}\n1,3,30,30,30,30\n`)];
  const cuts = text("cuts.csv", `${DOMAIN_HEADER}\n3,reading,10,20,30,40,\n`);
  expect((await run({ task: "cuts", files: { results, cuts } })).data.cuts[0].cuts).toHaveLength(4);
});

describe("one score's cuts, by spring", () => {
  const results = [
    text("a.csv", "student,grade,year,score\na,3,2024,490\nb,3,2025,490\nc,3,2026,490\nd,4,2026,490\n"),
  ];
  const files = (cuts) => ({ results, cuts: text("cuts.csv", `grade,cut,from\n${cuts}`) });
  const metRule = async (cuts, more = {}) => [
    ...(await run({ task: "analysis", files: files(cuts), settings: more })).observed.metRule,
  ];

  test("each test is judged by its own spring's cut, in whatever order the rows come", async () => {
    expect(await metRule("3,480,2024-25\n3,500,\n3,495,2026\n4,485,\n")).toEqual([0, 1, 0, 1]);
  });

  test("an edit holds for as long as the cut that it replaces", async () => {
    const edits = [3, 4].map((grade) => ({ grade, of: "score", score: grade === 3 ? 489 : 491 }));
    expect(await metRule("3,500,\n3,495,2026\n4,485,\n", { edits })).toEqual([0, 0, 1, 0]);
  });

  test("a test from before its grade's first cut is left open, and the user is told", async () => {
    const { observed, report } = await run({ task: "analysis", files: files("3,480,2025\n4,500,2025\n") });
    expect([...observed.metRule]).toEqual([Number.NaN, 1, 1, 0]);
    expect(report.notes[0]).toMatch(/no cut scores for 1 earlier test in grade 3/);
  });

  test("saved cuts keep each change, and read back the same", async () => {
    const first = await run({ task: "cuts", files: files("3,500,\n4,510,\n3,480,2026\n") });
    expect(first.csv().trim().split(/\r?\n/)).toEqual([
      "grade,cut,source,note,from",
      "3,500,cuts.csv,,",
      "4,510,cuts.csv,,",
      "3,480,cuts.csv,,2026",
    ]);
    const again = await run({ task: "cuts", files: { results, cuts: text("saved.csv", first.csv()) } });
    expect(again.data).toEqual(first.data);
  });

  test.each([
    ["3,500,soon\n", /row 2, column "from": "soon" is not a school year/],
    ["3,500,2025\n3,480,2025\n", /row 3.*already has a different cut/],
  ])("%j is refused", async (cuts, message) => {
    await expect(run({ task: "cuts", files: files(cuts) })).rejects.toThrow(message);
  });

  test("tests without years cannot take cuts that change", async () => {
    const undated = {
      ...files("3,500,\n3,480,2026\n"),
      results: [text("a.csv", "student,grade,score\na,3,490\n")],
    };
    await expect(run({ task: "cuts", files: undated })).rejects.toThrow(
      /change in 2026, and the tests have no year/,
    );
  });
});

describe("domain cuts, by spring", () => {
  const movedFrom = (spring, points) => {
    const rows = BUILT_IN_ROWS.map(({ grade, domain, lowestScores }) => [
      grade || "K",
      domain,
      ...lowestScores.map((cut) => cut + points),
      spring,
    ]);
    return text("cuts.csv", [DOMAIN_HEADER, ...rows].join("\n"));
  };

  test("levels follow each spring's cuts, and the files' own levels are checked against those", async () => {
    // Grade 3 reading reaches level 4 at 610, and at 580 after the change.
    const results = [
      text("a.csv", `student,grade,year,${DOMAINS}\na,3,2025,800,800,600,800\nb,3,2026,800,800,600,800\n`),
    ];
    const { data } = await run({ task: "classify", files: { results, cuts: movedFrom(2026, -30) } });
    expect([...data.results].map(({ status, pointsNeeded }) => [status, pointsNeeded.reading])).toEqual([
      ["Progressing", 10],
      ["Proficient", 0],
    ]);
    const levelled = [
      text(
        "a.csv",
        `student,grade,year,${DOMAINS},reading_level\na,3,2025,800,800,600,800,3\nb,3,2026,800,800,590,800,4\n`,
      ),
    ];
    const { data: checked } = await run({
      task: "check",
      files: { results: levelled, cuts: movedFrom(2026, -30) },
    });
    expect(checked.reading.cutNotes).toEqual([
      expect.stringMatching(/^The cut scores change in spring 2026/),
    ]);
  });

  test("a change two springs ahead leaves next spring's chances, and moves the ones after", async () => {
    const byRule = without(district, "exited");
    const before = await analyseRows(byRule, settings);
    const after = await analyseRows(byRule, settings, { cuts: movedFrom(2028, -30) });
    // The scores are counted from other origins, so the two fits agree only as far as they converge.
    expect(mean(chancesIn(after, 1))).toBeCloseTo(mean(chancesIn(before, 1)), 2);
    expect(mean(chancesIn(after, 2))).toBeGreaterThan(mean(chancesIn(before, 2)) + 0.05);

    const index = studentsIn(after.report).findIndex(({ forecast }) => forecast?.years.length >= 2);
    const cutIn = (year) => after.student(index).points.find((point) => point.year === year).scores[0].cut;
    expect([2026, 2027, 2028].map(cutIn)).toEqual([30, 30, 0]);

    const { standard } = JSON.parse(after.saveModel());
    expect(goalOf(standard, "reading", 3, null).cut).toBe(580);
  });
});
