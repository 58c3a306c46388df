import { describe, expect, test } from "vitest";
import { observe } from "../../../../web/analysis/design/observe.ts";
import { caseloadGroupsIn } from "../../../../web/analysis/planning/caseload-groups.ts";
import { staffingIn } from "../../../../web/analysis/planning/staffing.ts";
import { analyse } from "../../../../web/app/analyse.ts";
import { asObjects } from "../../../../web/app/lazy-lists.ts";
import { caseloadOf } from "../../../../web/app/release.ts";
import { run } from "../../../../web/app/run.ts";
import { planningTables } from "../../../../web/app/tables.ts";
import { readCohort } from "../../../../web/io/rows/read-cohort.ts";
import { LAST } from "../../../worlds/district.js";
import { districtRows } from "../../../worlds/rows.ts";
import { cohortOf, csvFile, engine } from "../helpers.ts";

/**
 * Every year 100 children start kindergarten at each of Elm and Fir. After it 10 leave, and after grade 1, 30 exit.
 * Then Elm's go on to Oak for grades 2 and 3, and Fir's to Pine. A level is one more than the grade.
 */
function steadyRows() {
  const rows = [];
  for (let entry = 2018; entry <= 2025; entry++) {
    for (const [first, second] of [
      ["Elm", "Oak"],
      ["Fir", "Pine"],
    ]) {
      for (let child = 0; child < 100; child++) {
        const last = child < 10 ? 0 : child < 40 ? 1 : 3;
        for (let grade = 0; grade <= last; grade++) {
          rows.push({
            student: `${first}-${entry}-${child}`,
            school: grade < 2 ? first : second,
            year: entry + grade,
            grade,
            score: 300 + child,
            level: grade + 1,
            exited: Number(last === 1 && grade === 1),
          });
        }
      }
    }
  }
  return rows.filter(({ year }) => year >= 2022 && year <= 2025);
}

/** Without forecasts, so past rates of exit stand in. */
const analysedCohort = (cohort) =>
  analyse(engine, { observed: observe(engine, cohort), fitted: null, notes: [], noForecasts: "" });
const analysed = (rows) => analysedCohort(cohortOf(rows));

const steady = analysed(steadyRows());
const SCHOOLS = ["Elm", "Fir", "Oak", "Pine"];
const bySchool = ({ springs }, ahead = 0) =>
  SCHOOLS.map((_, slot) => caseloadGroupsIn(springs[ahead], "byGrade")([slot]).students.estimate);
// Rates by grade are drawn towards the overall one by 20 students in 600, which moves a school by under 2.
const near = (counts) => counts.map((count) => expect.closeTo(count, -0.6));

describe("in a district that is the same every year", () => {
  const caseload = caseloadOf(steady, {});

  test("the rates and the flow between schools are learned", () => {
    // 20 of the 440 who are due back.
    expect(caseload).toMatchObject({
      arrivals: expect.closeTo(200),
      leavingPercent: expect.closeTo(2000 / 440),
      lastGrade: 3,
    });
    expect(caseload.feeds).toEqual([
      { school: "Elm", next: "Oak", share: 1 },
      { school: "Fir", next: "Pine", share: 1 },
    ]);
  });

  test("each school keeps its size, and the totals add up", () => {
    for (const ahead of [0, 1, 2]) expect(bySchool(caseload, ahead)).toEqual(near([190, 190, 120, 120]));
    expect(caseload.springs[0]).toMatchObject({ year: 2026, before: 620, exits: 60, graduates: 120 });
    for (const { before, exits, graduates, leavers, arrivals, total } of caseload.springs)
      expect(before - exits - graduates - leavers + arrivals).toBeCloseTo(total.estimate, 8);
  });

  test("levels are those that students begin the year with", () => {
    for (const spring of caseload.springs) {
      const levels = [0, 1, 2, 3].map(
        (level) => caseloadGroupsIn(spring, "byLevel")([0], [level, level]).students.estimate,
      );
      expect(levels).toEqual(near([100, 90, 0, 0]));
    }
  });

  test("the user's rates and next school take their place", () => {
    const choices = { arrivals: 300, leavingPercent: 50, nextSchool: { fir: "Oak" } };
    expect(bySchool(caseloadOf(steady, choices))).toEqual(
      [200, 200, 90, 30].map((count) => expect.closeTo(count)),
    );
  });

  test("a school that awaits results is carried over the missing spring, with its arrivals", () => {
    const partial = analysed(
      steadyRows().filter(({ school, year }) => year < 2025 || school === "Elm" || school === "Oak"),
    );
    expect(partial.report.awaiting).toMatch(/Fir/);
    expect(bySchool(caseloadOf(partial, {})).map((count) => Math.round(count / 10))).toEqual([
      19, 19, 12, 12,
    ]);
  });

  test("one spring alone gives no arrivals until the user sets them, in kindergarten", () => {
    const alone = analysed(steadyRows().filter(({ year }) => year === 2025));
    expect(caseloadOf(alone, {})).toMatchObject({
      learnedFrom: [],
      arrivals: 0,
      feeds: [{ next: null }, { next: null }],
    });
    expect(bySchool(caseloadOf(alone, { arrivals: 50 }))[0]).toBeCloseTo(125);
  });

  test("the shared table has staff, and is the same whether 60 or 64 students go on", () => {
    const oakOf = (analysis) =>
      [
        ...asObjects(
          planningTables(analysis, {
            table: "caseload",
            caseload: { leavingPercent: 0, studentsPerTeacher: 20 },
          })[0],
        ),
      ].find((row) => row.school === "Oak" && row.grade === "2" && row.year === 2026);
    const fewerExits = steadyRows().map((row) =>
      /Elm-2024-1[0-3]$/.test(row.student) ? { ...row, exited: 0 } : row,
    );
    expect(oakOf(steady)).toMatchObject({ students: 62, staff: 3.1 });
    expect(oakOf(analysed(fewerExits))).toEqual(oakOf(steady));
  });

  test.for([
    [{ arrivals: -1 }, /arrivals" cannot be -1/],
    [{ leavingPercent: "8" }, /leavingPercent" cannot be "8"/],
    [{ studentsPerTeacher: 0 }, /PerTeacher" cannot be 0/],
    [{ nextSchool: { Elm: "Ash" } }, /No school in the files is named "Ash"/],
  ])("%j is refused", ([choices, message]) => {
    expect(() => caseloadOf(steady, choices)).toThrow(message);
  });
});

describe("with this year's roster", () => {
  const tests = csvFile("tests.csv", steadyRows());
  const continuing = steadyRows().filter(({ year, exited, grade }) => year === 2025 && !exited && grade < 3);
  const nextSchool = ({ school, grade }) => (grade === 1 ? { Elm: "Oak", Fir: "Pine" }[school] : school);
  const caseloadWith = (roster, choices = {}) => {
    const { cohort } = readCohort([tests, csvFile("roster.csv", roster)], { enrollment: ["roster.csv"] });
    return caseloadOf(analysedCohort(cohort), choices);
  };
  const sizesIn = (caseload, ahead) =>
    Object.fromEntries(
      caseload.schools.map((name, slot) => [name, staffingIn(caseload, ahead)(slot, null).estimate]),
    );

  test("a closed school has nobody, and the new one has its students, arrivals and way onward", () => {
    const roster = continuing.map((row) => ({
      student: row.student,
      school: nextSchool(row).replace("Elm", "Ash"),
      grade: row.grade + 1,
    }));
    const newcomers = [1, 2, 3].map((child) => ({ student: `New-${child}`, school: "Oak", grade: 2 }));
    const exact = caseloadWith([...roster, ...newcomers], { leavingPercent: 0, arrivals: 0 });
    expect(sizesIn(exact, 0)).toEqual({ Ash: 100, Elm: 0, Fir: 100, Oak: 123, Pine: 120 });
    const usual = caseloadWith(roster);
    expect(usual.feeds).toContainEqual({ school: "Ash", next: "Oak", share: 1 });
    expect(sizesIn(usual, 2)).toMatchObject({ Ash: expect.closeTo(190, -0.6), Elm: 0 });
  });

  test("that names no school, students go on to the usual one, and those not on it are gone", () => {
    const roster = continuing
      .filter(({ school }) => school !== "Pine")
      .map(({ student, grade }) => ({ student, grade: grade + 1 }));
    expect(sizesIn(caseloadWith(roster, { leavingPercent: 0, arrivals: 0 }), 0)).toEqual({
      Elm: 100,
      Fir: 100,
      Oak: 120,
      Pine: 60,
    });
  });
});

test("in the table for staff, every total is the sum of its rows", () => {
  const choices = { arrivals: 333, leavingPercent: 7 };
  const caseload = caseloadOf(steady, choices);
  const rows = [...asObjects(planningTables(steady, { table: "staffing", caseload: choices })[0])];
  const sumOf = (some) => some.reduce((sum, { students }) => sum + students, 0);
  const totals = rows.filter(({ school, grade }) => school === "All" || grade === "All");
  expect(totals).toHaveLength(27);
  for (const total of totals) {
    const isPart = (row) =>
      row.year === total.year &&
      ["school", "grade"].every((key) => row[key] !== "All" && [row[key], "All"].includes(total[key]));
    expect(sumOf(rows.filter(isPart))).toBe(total.students);
  }
  expect(rows.at(-1).students).toBe(Math.round(caseload.springs[2].total.estimate));
});

test("with the last spring held out, the total is within 4% of it", async () => {
  const { rows, cuts } = districtRows(3, { n: 2500, years: 6 });
  const files = {
    results: [
      csvFile(
        "tests.csv",
        rows.filter(({ year }) => year < LAST),
      ),
    ],
    cuts: csvFile("cuts.csv", cuts),
  };
  const { data } = await run({
    task: "plan",
    table: "caseload",
    files,
    settings: { model: { method: "laplace" } },
  });
  const total = [...data.rows].find(
    ({ school, grade, year }) => school === "All" && grade === "All" && year === LAST,
  );
  const tested = rows.filter(({ year }) => year === LAST).length;
  expect(Math.abs(total.students / tested - 1)).toBeLessThan(0.04);
});
