import { expect, test } from "vitest";
import { observe } from "../../../../web/analysis/design/observe.ts";
import { timeToExit } from "../../../../web/analysis/planning/time-to-exit.ts";
import { analyse } from "../../../../web/app/analyse.ts";
import { releaseOf } from "../../../../web/app/release.ts";
import { reportOutput } from "../../../../web/app/tasks/plans.ts";
import { cohortOf, engine, without } from "../helpers.ts";

/**
 * Each year 100 children begin kindergarten, and 10 of them exit after each spring. Another 40 begin in grade 3, and
 * 10 of those exit after each. The files have three springs. A child's program is the one that they began in.
 */
const rows = [];
for (let entry = 2016; entry <= 2025; entry++) {
  for (let child = 0; child < 140; child++) {
    const [first, years] = child < 100 ? [0, 1 + Math.floor(child / 10)] : [3, Math.floor(child / 10) - 9];
    for (let year = Math.max(entry, 2023); year < entry + years && year <= 2025; year++) {
      rows.push({
        student: `${entry}-${child}`,
        year,
        grade: first + year - entry,
        score: 300 + child,
        exited: Number(year === entry + years - 1),
        "EL Entry Date": `${entry - 1}-09-01`,
        Program: first === 3 && (year === entry || year === 2023) ? "Newcomer" : "Usual",
      });
    }
  }
}

const analysed = (some) =>
  analyse(engine, { observed: observe(engine, cohortOf(some)), fitted: null, notes: [], noForecasts: "" });
const curvesOf = (some, by) => timeToExit(releaseOf(analysed(some), {}), { school: null, by });
const percentsOf = ({ name, exited }) => [name, exited.map(({ estimate }) => Math.round(100 * estimate))];

test("with dates of entry, three springs of files give the whole curves", () => {
  expect(curvesOf(rows, "Entry grade").groups.map(percentsOf)).toEqual([
    ["Kindergarten", [10, 20, 30, 40, 50, 60, 70, 80, 90, 100]],
    ["Grades 3 to 5", [25, 50, 75, 100]],
  ]);
  expect(reportOutput(analysed(rows), {}).html()).toMatch(
    /half exit within 4 years<\/strong>.* Of those who begin in kindergarten, half exit within 5 years/,
  );
});

test("without them, the curves end with the files, and go by each student's first group", () => {
  const { groups } = curvesOf(without(rows, "EL Entry Date"), "Program");
  expect(groups.map(percentsOf)).toEqual([
    ["Newcomer", [25, 50]],
    ["Usual", [10, 20, 30]],
  ]);
  expect(groups.map(({ median }) => median.estimate)).toEqual([2, null]);
});
