import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { observe } from "../../../../web/analysis/design/observe.ts";
import { evaluateForecasts } from "../../../../web/analysis/evidence/evaluate.ts";
import { fitCohort, fitObserved } from "../../../../web/analysis/fit/fit.ts";
import { expectedExitsIn } from "../../../../web/analysis/forecast/expected-exits.ts";
import { readCohort } from "../../../../web/io/rows/read-cohort.ts";
import { STUDY_OPTIONS } from "../../../reference/study-options.ts";
import { LAST } from "../../../worlds/district.js";
import { districtRows } from "../../../worlds/rows.ts";
import {
  analyseCohort,
  cohortOf,
  engine,
  estimatesOf,
  fileAt,
  hasShared,
  needsShared,
  pool,
  readEgsingle,
  studyCuts,
} from "../helpers.ts";

describe("against Stan's posterior", () => {
  const { cohort } = readCohort([fileAt("tests/reference/study/cohort.csv")], {
    covariates: ["male", "swd"],
  });
  const references = JSON.parse(readFileSync("tests/reference/study/posterior.json", "utf8"));

  // The mode of a skewed posterior is not its mean, and only the priors hold m5's hazard terms.
  test.each(references)(
    "$model by Laplace: growth within 0.3 SDs, the rest within 1",
    ({ model, parameters }) => {
      const analysis = analyseCohort(engine, cohort, studyCuts, {
        ...STUDY_OPTIONS,
        model,
        method: "laplace",
      });
      const estimates = estimatesOf(analysis.report.fit);
      expect(Object.keys(estimates)).toEqual(parameters.map(({ name }) => name));
      for (const { name, mean, sd } of parameters) {
        const distance = Math.abs(estimates[name] - mean) / sd;
        if (name.startsWith("growth.")) expect(distance, name).toBeLessThan(0.3);
        else if (model !== "m5") expect(distance, name).toBeLessThan(1);
      }
    },
  );
});

function expectToAgreeWithLme4(cohort, { logLikelihood, estimates }) {
  const { summary } = fitCohort(engine, cohort, { model: "growth", growth: "time", priors: "none" });
  expect(Math.abs(summary.logLikelihood - logLikelihood)).toBeLessThan(0.01);
  expect(estimatesOf(summary)).toEqual(
    Object.fromEntries(Object.entries(estimates).map(([name, value]) => [name, expect.closeTo(value, 3)])),
  );
}

const lme4 = JSON.parse(readFileSync("tests/reference/lme4/answer.json", "utf8"));

test(`the growth model of simulated children agrees with lme4 ${lme4.version} to three digits`, () => {
  expectToAgreeWithLme4(readEgsingle("tests/reference/lme4/growth.csv"), lme4);
});

// The real panel's troubles, in a district that does not follow the model.
test("with movers, an untested spring and no last outcomes, held-out forecasts are within 5 points in every grade with 500 rows", {
  tags: ["long"],
}, async () => {
  const rows = districtRows(1, { n: 4000, years: 7, untested: 2022 }).rows.map((row) => ({
    ...row,
    school: row.grade > 2 && Number(row.student.slice(1)) % 3 === 0 ? "Central" : row.school,
    exited: row.year === LAST ? null : row.exited,
  }));
  const observed = observe(engine, cohortOf(rows));
  const { summary } = fitObserved(engine, observed, {});
  const exits = rows.filter(({ exited }) => exited === 1).length;
  expect(summary).toMatchObject({ converged: true, students: 4000, rows: rows.length, exits });

  const { heldOutStudents, heldOutYear } = await evaluateForecasts(engine, observed, {}, { pool });
  expect(heldOutYear.horizons.map(({ from, to }) => `${from}-${to}`)).toEqual([
    "2023-2024",
    "2021-2024",
    "2020-2024",
  ]);
  const grades = heldOutStudents.horizons[0].byGrade.filter(({ rows }) => rows >= 500);
  expect(grades.length).toBeGreaterThanOrEqual(4);
  for (const { forecast, observed } of grades)
    expect(Math.abs(forecast - observed.estimate)).toBeLessThan(0.05);
});

describe.skipIf(!hasShared)(`on real data${needsShared}`, () => {
  test("the growth model of egsingle agrees with lme4 1.1.31 to three digits", () => {
    const estimates = {
      "growth.intercept": -0.7793,
      "growth.time": 0.76303,
      "sd.residual": 0.54904,
      "sd.student.intercept": 0.80028,
      "sd.student.slope": 0.10609,
      "cor.student": 0.551,
      "sd.school.intercept": 0.40659,
      "sd.school.slope": 0.10497,
      "cor.school": 0.399,
    };
    expectToAgreeWithLme4(readEgsingle(), { logLikelihood: -8163.1156, estimates });
  });

  test("the panel's held-out forecasts are within 5 points in every grade with 500 rows", {
    tags: ["long"],
  }, async () => {
    const { cohort } = readCohort([fileAt("../shared/data/english_learner_panel.csv")]);
    const analysis = analyseCohort(engine, cohort, null, {});
    expect(analysis.report.fit).toMatchObject({ converged: true, students: 9366, rows: 22524, exits: 3767 });
    // Fitting movers under their latest school would put this above 2.
    expect(estimatesOf(analysis.report.fit)["sd.frailty"]).toBeLessThan(1);
    const { heldOutStudents, heldOutYear, pastYears, notes } = await evaluateForecasts(
      engine,
      observe(engine, cohort),
      {},
      { pool },
    );
    // Outcomes end in 2022, and nobody was tested in 2020.
    expect(heldOutYear.horizons.map(({ from, to }) => `${from}-${to}`)).toEqual([
      "2021-2022",
      "2019-2022",
      "2018-2022",
    ]);
    expect(pastYears.byYear.filter(({ pooled }) => !pooled).map(({ to }) => to)).toEqual([2021]);
    expect(notes.join(" ")).toMatch(/after spring 2021.*left out/);
    const grades = heldOutStudents.horizons[0].byGrade.filter(({ rows }) => rows >= 500);
    expect(grades.map(({ grade }) => grade)).toEqual([4, 5, 6, 7]);
    for (const { forecast, observed } of grades)
      expect(Math.abs(forecast - observed.estimate)).toBeLessThan(0.05);

    // Its exit rate ran from 0.2% to 41% in three successive years of testing.
    const total = expectedExitsIn(analysis.report.expectedExits).at(-1);
    expect(total.exits.high - total.exits.low).toBeGreaterThan(0.25 * total.students);
  });
});
