import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { InputError } from "../../../../web/base/problem.ts";
import { TooLittleData } from "../../../../web/base/too-little-data.ts";
import { studentsIn } from "../../student-tables.ts";
import {
  analyseCohort,
  analyseRows,
  chancesOf,
  cohortOf,
  cutsOf,
  engine,
  estimatesOf,
  fileAt,
  fitRows,
  forecastRows,
  forecastStudents,
  forecastsOf,
  largestGap,
  simulatedRows,
  studyCuts,
  without,
} from "../helpers.ts";

const rows = simulatedRows({ exit: "hazard" });
const byRule = simulatedRows();

function expectFiniteFit({ summary }) {
  expect(summary.converged).toBe(true);
  expect(
    summary.parameters.every(({ estimate, sd }) => Number.isFinite(estimate) && sd > 0 && sd < 100),
  ).toBe(true);
  return { names: Object.keys(estimatesOf(summary)), notes: summary.notes.join(" ") };
}

describe("forecasts do not depend on", () => {
  test("the order of rows", () => {
    const expected = forecastRows(rows);
    fc.assert(
      fc.property(fc.shuffledSubarray(rows, { minLength: rows.length }), (shuffled) => {
        expect(forecastRows(shuffled)).toEqual(expected);
      }),
      { seed: 1, numRuns: 2 },
    );
  });

  test.each([
    ["the score", rows, false],
    ["a rule that is found", byRule, false],
    ["a rule that is given", byRule, true],
  ])("the score's units, with %s in the hazard", (_, cohort, given) => {
    const rescale = (score) => Math.round(score * 10 + 1000);
    const cuts = cutsOf(studyCuts.map(({ grade, score }) => ({ grade, cut: rescale(score) })));
    const scaled = forecastRows(
      cohort.map((row) => ({ ...row, score: rescale(row.score) })),
      given ? cuts : null,
    );
    expect(
      largestGap(chancesOf(scaled), chancesOf(forecastRows(cohort, given ? studyCuts : null))),
    ).toBeLessThan(1e-3);
  });

  test("which school a mover went on to", () => {
    const moved = rows.map((row) => (row.grade > 4 ? { ...row, school: "School 01" } : row));
    expect(forecastRows(moved, null, { model: "m5" })).toEqual(forecastRows(rows, null, { model: "m5" }));
    // By default the habits of the present school count too. Where exit follows the rule, schools have none.
    const movedByRule = byRule.map((row) => (row.grade > 4 ? { ...row, school: "School 01" } : row));
    expect(largestGap(chancesOf(forecastRows(movedByRule)), chancesOf(forecastRows(byRule)))).toBeLessThan(
      0.01,
    );
  });
});

test("chances rise with the years, lie in their ranges, and stop at the last grade", () => {
  const forecasts = forecastRows(rows);
  for (const { years, reason } of forecasts) {
    expect(years.length === 0).toBe(reason !== null);
    if (reason) expect(reason).toMatch(/grade 8/);
    else expect(years.at(-1).grade).toBe(7);
    years.forEach(({ exitBy: { low, estimate, high }, exitIn }) => {
      expect([0, low, estimate, high, 1]).toEqual([0, low, estimate, high, 1].toSorted((a, b) => a - b));
      expect(exitIn).toBeGreaterThanOrEqual(0);
    });
  }
  expect(forecasts.filter(({ reason }) => reason).length).toBeGreaterThan(0);
});

test("students with one row or no score are kept, under their own ids", () => {
  const extra = [
    { ...rows[0], student: "A high", grade: 3, score: 64.9, exited: 0 },
    { ...rows[0], student: "A none", grade: 3, score: null, exited: 0 },
    { ...rows[0], student: "A low", grade: 3, score: 58, exited: null },
  ];
  const [high, low, none] = forecastRows([...extra, ...rows]);
  expect([high.student, low.student, none.student]).toEqual(["A high", "A low", "A none"]);
  expect(high.years[0].exitBy.estimate).toBeGreaterThan(5 * low.years[0].exitBy.estimate);
  expect([high.ifStillClassified, low.ifStillClassified]).toEqual([false, true]);
  expect(none).toMatchObject({ years: [], reason: expect.stringMatching(/no usable score/) });
});

test("time follows the year over a skipped year and a repeated grade", () => {
  const dated = rows.map((row) => ({ ...row, year: 2015 + row.grade }));
  const own = [
    [2018, 3],
    [2019, 3],
    [2021, 5],
  ].map(([year, grade]) => ({ ...rows[0], student: "A", year, grade, exited: 0 }));
  const { points, summary } = analyseCohort(engine, cohortOf([...dated, ...own]), null, {}).student(0);
  expect(points.map(({ time }) => time)).toEqual([0, 1, 3]);
  expect(summary).toMatchObject({ standing: "left", forecast: null });
});

describe("a finite fit, with a note that names the cause", () => {
  test("where nobody exits in one grade and everybody in another", () => {
    const bent = rows.map((row) => ({ ...row, exited: { 3: 0, 7: 1 }[row.grade] ?? row.exited }));
    expect(expectFiniteFit(fitRows(bent)).notes).toMatch(/Nobody .* grade 3.*Everybody .* grade 7/);
  });

  test("where a covariate is true once", () => {
    const bent = rows.map((row) => ({ ...row, rare: Number(row.student === "S001") }));
    expect(
      expectFiniteFit(fitRows(bent, null, { growth: "time + rare", hazard: "grade + rare" })).notes,
    ).toMatch(/"rare" is 1 for only 1 student/);
  });

  test("where a term repeats others", () => {
    const { names, notes } = expectFiniteFit(
      fitRows(
        rows.map((row) => ({ ...row, female: 1 - row.male })),
        null,
        { growth: "time + male + female" },
      ),
    );
    expect(names).not.toContain("growth.female");
    expect(notes).toMatch(/left out: female/);
  });

  test("with at most two tests each", () => {
    const twoTests = rows.filter((row) => row.grade < 5);
    expect(expectFiniteFit(fitRows(twoTests)).notes).toMatch(/rests mostly on the priors/);
    const { names, notes } = expectFiniteFit(fitRows(twoTests, null, { model: "m5" }));
    expect(names.filter((name) => name.includes("slope"))).toEqual([]);
    expect(notes).toMatch(/no random slope/);
  });

  test("with one school, two, or no school column", () => {
    const one = expectFiniteFit(fitRows(simulatedRows({ schools: 1 })));
    expect(one.names).not.toContain("sd.frailty");
    expect(one.notes).toMatch(/school effects are left out/);
    expect(expectFiniteFit(fitRows(simulatedRows({ schools: 2 }))).names).toContain("sd.frailty");
    expect(expectFiniteFit(fitRows(without(rows, "school"))).names).not.toContain("sd.frailty");
  });
});

test.each(["default", "none"])(
  "intercepts and slopes that are perfectly correlated give forecasts, with %s priors",
  (priors) => {
    const fanned = rows.map((row, index) => {
      const level = Math.sin(Number(row.student.slice(1)) * 12.9898);
      return {
        ...row,
        score: Number((62 + 2 * level + (2 + level) * (row.grade - 3) + Math.sin(index * 78.233)).toFixed(1)),
      };
    });
    const fitted = fitRows(fanned, null, { model: "m1", priors });
    expect(estimatesOf(fitted.summary)["cor.student"]).toBeGreaterThan(0.95);
    expect(chancesOf(forecastsOf(fitted)).every((chance) => chance > 0 && chance < 1)).toBe(true);
  },
);

test("the default growth takes grade means only when a straight line does not fit", () => {
  expect(fitRows(rows).summary.model.growth).toBe("time");
  const reset = rows.map((row) => ({ ...row, score: row.grade >= 5 ? row.score - 4 : row.score }));
  expect(fitRows(reset).summary.model.growth).toBe("time + grade");
});

test("without an exit column the rule itself is forecast", () => {
  const fitted = fitRows(without(byRule, "exited"), studyCuts);
  expect(fitted.summary).toMatchObject({
    model: { model: "growth" },
    exits: byRule.filter((row) => row.exited).length,
  });
  const chances = chancesOf(forecastsOf(fitted));
  expect(largestGap(chances, chancesOf(forecastRows(byRule, studyCuts)))).toBeLessThan(0.08);
});

describe("no forecasts, and a reason", () => {
  test("from one year, though levels are still given", async () => {
    const lastYear = simulatedRows({ design: "district" }).filter((row) => row.year === 2026);
    const { report } = await analyseRows(lastYear);
    expect(report.noForecasts).toMatch(/only one year/);
    expect(
      studentsIn(report).every(
        ({ status, forecast }) => status && status !== "Not determined" && forecast === null,
      ),
    ).toBe(true);
  });

  test("from too few students", () => {
    expect(() => fitRows(simulatedRows({ students: 12 }))).toThrow(TooLittleData);
  });

  test("from a fit that did not converge", async () => {
    const fitted = fitRows(byRule, studyCuts, { priors: "none" });
    expect(fitted.summary.converged).toBe(false);
    expect(() => forecastStudents(engine, fitted, 5)).toThrow(/did not converge/);
    const { report } = await analyseRows(
      byRule,
      { model: { priors: "none" } },
      { cuts: fileAt("tests/reference/study/cuts.csv") },
    );
    expect(studentsIn(report).some(({ forecast }) => forecast)).toBe(false);
  });
});

test.each([
  ["neither exits nor cuts", () => forecastRows(without(rows, "exited")), /no exit column/],
  [
    "a hazard model without exits",
    () => fitRows(without(rows, "exited"), studyCuts, { model: "m4" }),
    /no exit column/,
  ],
  [
    "exits marked by 1 or nothing",
    () => fitRows(rows.map((row) => ({ ...row, exited: row.exited || null }))),
    /Put 0/,
  ],
  ["cuts on another scale", () => fitRows(rows, cutsOf([{ grade: 3, cut: 650 }])), /same scale/],
  ["cuts for other grades", () => fitRows(rows, cutsOf([{ grade: 11, cut: 65 }])), /no cut for any/],
])("%s is bad input", (_, attempt, message) => {
  expect(attempt).toThrow(InputError);
  expect(attempt).toThrow(message);
});
