import { describe, expect, test } from "vitest";
import { growthAnswer } from "../../../../web/analysis/planning/growth.ts";
import { pastResults } from "../../../../web/analysis/planning/past-results.ts";
import { reportHtml } from "../../../../web/analysis/report/pages.ts";
import { releaseOf } from "../../../../web/app/release.ts";
import { run } from "../../../../web/app/run.ts";
import { parseRows } from "../../../worlds/judge.ts";
import { widaDistrict } from "../../../worlds/wida.js";
import * as published from "../../../worlds/wida-growth.js";
import { filesOf } from "../../../worlds/wida-outcomes.ts";
import { csvFile, hasShared, needsShared } from "../helpers.ts";

const settings = { exitRule: 4.8, model: { method: "laplace" } };
const isWhole = ({ school, year }) => school === "All" && year === "All";

// The simulator draws each score from the published quantile regressions, moved by `shift` SDs: the true median is
// the normal percentile of that. With some 2,000 tests, the median's own standard error is 1.1.
test.skipIf(!hasShared).for([
  [-0.4, 34],
  [0, 50],
  [0.4, 66],
])(
  `a district whose growth is %d SDs from the published has a median within 5 of %i${needsShared}`,
  async ([shift, median]) => {
    const district = published.growthDistrict(1, {
      shift,
      entrants: 150,
      first: 2022,
      yearSd: 0,
      schoolSd: 0,
      paths: 1,
    });
    const { data } = await run({
      task: "plan",
      table: "growth",
      files: { results: published.filesOf(district) },
      settings,
    });
    const {
      percentile,
      exits,
      exits_expected_low: low,
      exits_expected_high: high,
    } = [...data.rows].find(isWhole);
    expect(Math.abs(percentile - median)).toBeLessThan(5);
    // The band of those who met the rule lies on that side of the range that was expected.
    const [fewest, most] = exits.split(" to ").map(Number);
    expect(Number(fewest > high) - Number(most < low)).toBe(Math.sign(shift));
  },
);

describe("where one program's students gain 8 points more in the newest spring", async () => {
  const ID = "State Student ID";
  const SCORE = "Scale Score - Overall";
  const springs = filesOf(widaDistrict(4, { entrants: 70, first: 2023, last: 2025 })).map(({ bytes }, at) =>
    parseRows(new TextDecoder().decode(bytes)).map((row) => {
      const isFast = Number(row[ID]) % 2 === 0;
      return {
        student: row[ID],
        year: 2023 + at,
        grade: row.Grade,
        score: Number(row[SCORE]) + (isFast && at === 2 ? 8 : 0),
        school: Number(row[ID]) % 60 === 0 ? "Annex" : `School ${Number(row[ID]) % 3}`,
        // In the first spring everyone was in the other, which is not what counts.
        Program: isFast === at > 0 ? "Fast" : "Slow",
      };
    }),
  );
  const request = (rows) => ({
    files: { results: [csvFile("tests.csv", rows)] },
    settings: { ...settings, test: "wida" },
  });
  const analysis = await run({ task: "analysis", ...request(springs.flat()) });
  const onScreen = (by, year = 2025) => pastResults(releaseOf(analysis, {}), { school: null, by, year });
  const { report } = await run({ task: "report", ...request(springs.flat()) }, { analysis });
  const rowsOf = ({ header, rows }) =>
    rows.map((row) => Object.fromEntries(header.map((key, at) => [key, row[at]])));

  test("its median is higher in that spring, and not in the one before", () => {
    const gapIn = (year) => {
      const [fast, slow] = onScreen("Program", year).groups.map(({ growth }) => growth.percentile);
      return fast.low - slow.high;
    };
    expect(gapIn(2025)).toBeGreaterThan(0);
    expect(gapIn(2024)).toBeLessThan(0);
  });

  test("a second test in the forecast changes no percentile", async () => {
    const reading = springs.flat().map(({ student, year, grade, score }, at) => {
      const points = score + 30 * Math.sin(at);
      const level = points > 360 ? "Meets" : "Did Not Meet";
      return { student, year, grade, "Performance Level": level, "Scale Score": Math.round(4 * points) };
    });
    const both = await run({
      task: "analysis",
      files: { results: [csvFile("tests.csv", springs.flat()), csvFile("STAAR.csv", reading)] },
      settings: { ...settings, test: "wida", secondPasses: [{ values: ["Meets"] }] },
    });
    expect(both.observed.cohort.standard.secondTest).toBeDefined();
    const { everyYear } = pastResults(releaseOf(both, {}), { school: null, by: "School", year: null });
    expect(everyYear.growth).toEqual(onScreen("School", null).everyYear.growth);
  });

  test("a smaller group has a wider range, and a few students have none", () => {
    const { groups, everyYear } = onScreen("School", null);
    const widthOf = ({ growth: { percentile } }) => percentile.high - percentile.low;
    expect(groups.map(({ name, growth }) => [name, growth !== null])).toEqual([
      ["Annex", false],
      ...[0, 1, 2].map((school) => [`School ${school}`, true]),
    ]);
    expect(widthOf(groups[1])).toBeGreaterThan(widthOf(everyYear));
    expect(rowsOf(report.tables.growth).map(({ school }) => school)).not.toContain("Annex");
  });

  test("the screen, the shared tables and the report's first page give the same figures", async () => {
    const { percentile } = onScreen("School").years.at(-1).growth;
    const newest = ({ year }) => year === 2025;
    expect(rowsOf(report.tables.growth).findLast(newest)).toMatchObject({
      school: "All",
      percentile: percentile.estimate,
      percentile_low: percentile.low,
      percentile_high: percentile.high,
    });
    expect(
      rowsOf(report.tables["growth-programs"])
        .filter(newest)
        .map((row) => row.percentile),
    ).toEqual(onScreen("Program").groups.map(({ growth }) => growth.percentile.estimate));
    const [, firstPage] = reportHtml(report)
      .replace(/<\/?strong>/g, "")
      .split('class="sheet"');
    expect(firstPage).toContain(growthAnswer("spring 2025", percentile).join(""));
    expect(firstPage).toMatch(/<circle.*The reference is published growth in six states/s);
  });

  test("files of current students alone, and files without a reference, get a reason and no figure", async () => {
    const current = new Set(springs[2].map(({ student }) => student));
    const growthOf = (asked) => run({ task: "plan", table: "growth", ...asked });
    await expect(
      growthOf(request(springs.flat().filter(({ student }) => current.has(student)))),
    ).rejects.toThrow(/lack the students who have exited/);
    const { files, settings: own } = request(springs.flat());
    await expect(growthOf({ files, settings: { ...own, reference: false } })).rejects.toThrow(
      /need a reference/,
    );
  });
});

test.for([
  [53, 52, 54, "grew about as fast as"],
  [62, 55, 70, "grew faster than"],
  [38, 25, 55, "may have grown more slowly than"],
])("a median of %i, from %i to %i, is told as: %s", ([estimate, low, high, verdict]) => {
  expect(growthAnswer("spring 2025", { estimate, low, high })[1]).toBe(verdict);
});
