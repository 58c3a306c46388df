import { describe, expect, test } from "vitest";
import { observe } from "../../../../web/analysis/design/observe.ts";
import { splitAssociation } from "../../../../web/analysis/evidence/association.ts";
import { checkModel } from "../../../../web/analysis/evidence/checks.ts";
import { evaluateForecasts } from "../../../../web/analysis/evidence/evaluate.ts";
import { calendarOf, originsOf } from "../../../../web/analysis/evidence/follow-up.ts";
import { runTrial } from "../../../../web/analysis/evidence/trial.ts";
import { drawPosterior } from "../../../../web/analysis/fit/fit.ts";
import { cohortOf, engine, fitRows, mean, pool, simulatedRows, studyCuts, withCuts } from "../helpers.ts";

const LAPLACE = { method: "laplace" };

/** Four classes, which reach grade 3 in 2016 to 2019, followed to 2021. */
const datedRows = (options) =>
  simulatedRows(options)
    .map((row) => ({ ...row, year: 2013 + row.grade + (Number(row.student.slice(1)) % 4) }))
    .filter(({ year }) => year <= 2021);

describe("no leak", () => {
  const rows = datedRows({ exit: "hazard", students: 400 });
  const forecastsFrom = async (own, heldOut) => {
    const cohort = cohortOf(own);
    const { forecasts } = await runTrial(engine, { cohort, options: {}, heldOut }, pool);
    return Array.from(forecasts.student, (student, at) => {
      const [grades, chances, baselines] = ["grades", "chances", "baselines"].map((name) => [
        ...forecasts[name].subarray(3 * at, 3 * at + 3),
      ]);
      return {
        student: cohort.studentIds[student],
        grades,
        chances,
        baselines,
        exited: forecasts.exited[at],
      };
    });
  };
  const predictions = (forecasts) =>
    forecasts.map(({ student, chances, baselines }) => [student, chances, baselines]);
  const isLast = (row, index) => rows[index + 1]?.student !== row.student;
  const changed = (row, index) => ({
    ...row,
    score: row.score + 5,
    exited: isLast(row, index) ? 1 - row.exited : 0,
  });

  test("held-out students' later scores and outcomes leave their forecasts as they were", async () => {
    const heldOut = { fold: 0, folds: 5 };
    const before = await forecastsFrom(rows, heldOut);
    const inFold = ({ student }) => before.some((forecast) => forecast.student === student);
    const after = await forecastsFrom(
      rows.map((row, index) => (inFold(row) && row.grade > 3 ? changed(row, index) : row)),
      heldOut,
    );
    const fromFirstTest = (forecasts) => forecasts.filter(({ grades }) => grades[0] === 4);
    expect(fromFirstTest(before).length).toBeGreaterThan(30);
    expect(predictions(fromFirstTest(after))).toEqual(predictions(fromFirstTest(before)));
    // The change was real: it reached the outcomes, and the forecasts made after it.
    expect(after.map(({ exited }) => exited)).not.toEqual(before.map(({ exited }) => exited));
    expect(predictions(after)).not.toEqual(predictions(before));
  });

  test("a record that stands under two ids is held out with its copy", async () => {
    const copied = rows.flatMap((row) => [row, { ...row, student: `${row.student} copy` }]);
    const held = new Set((await forecastsFrom(copied, { fold: 0, folds: 5 })).map(({ student }) => student));
    const originals = [...held].filter((student) => !student.endsWith("copy"));
    expect(originals.length).toBeGreaterThan(30);
    expect(originals.filter((student) => !held.has(`${student} copy`))).toEqual([]);
  });

  test("nothing after the held-out spring, of any student, moves a forecast", async () => {
    const heldOut = { after: 2019 };
    const before = await forecastsFrom(rows, heldOut);
    const after = await forecastsFrom(
      rows.map((row, index) => (row.year > 2019 ? changed(row, index) : row)),
      heldOut,
    );
    expect(before.length).toBeGreaterThan(100);
    expect(predictions(after)).toEqual(predictions(before));
    expect(after).not.toEqual(before);
  });
});

test("follow-up counts tested springs, and ends at an exit or the first missed test", () => {
  const history = (student, years, exited) =>
    years.map((year, index) => ({
      student,
      year,
      grade: year - 2015,
      score: 500,
      exited: index === years.length - 1 ? exited : 0,
    }));
  const rows = [
    ...history("exits", [2018, 2019, 2021], 1),
    ...history("skips", [2018, 2019, 2022], 1),
    ...history("stays", [2018, 2019, 2021, 2022], 0),
  ];
  const observed = observe(engine, cohortOf(rows));
  const calendar = calendarOf(observed);
  expect(calendar.springs).toEqual([2018, 2019, 2021, 2022]);
  const { followed, exited } = originsOf(observed, calendar, (_, row) => observed.cohort.year[row] === 2018);
  expect([[...followed], [...exited]]).toEqual([
    [2, 1, 3],
    [1, 0, 0],
  ]);
});

test("forecasts are calibrated at every horizon, and a small group is suppressed", async () => {
  const cohort = cohortOf(datedRows({ students: 2000, schools: 40 }));
  const levelOf = Int32Array.from(cohort.studentIds, (_, index) => Number(index < 15));
  const groupings = [{ column: "group", levels: ["most", "few"], levelOf }];
  const { heldOutStudents, heldOutYear } = await evaluateForecasts(
    engine,
    observe(engine, withCuts(cohort, studyCuts)),
    {},
    { pool, groupings },
  );
  expect(heldOutYear.horizons.slice(0, 2)).toMatchObject([
    { years: 1, from: 2020, to: 2021 },
    { years: 2, from: 2019, to: 2021 },
  ]);
  expect(heldOutStudents.horizons.map(({ years, censored }) => [years, censored > 0])).toEqual([
    [1, false],
    [2, true],
    [3, true],
  ]);
  for (const { byGroup, gain } of heldOutStudents.horizons) {
    const [most, few] = byGroup[0].groups;
    expect(Math.abs(most.calibration.forecast - most.calibration.observed.estimate)).toBeLessThan(0.03);
    expect(few).toEqual({
      group: "few",
      calibration: null,
      right: null,
      missedExits: null,
      falseHopes: null,
    });
    expect(gain.brier.estimate).toBeGreaterThan(0);
  }
});

test("the checks pass the true model, and catch a bend in growth", () => {
  const rows = simulatedRows({ students: 3000, schools: 40 });
  const checksOf = (own, cuts, options) => {
    const fitted = fitRows(own, cuts, { growth: "time + swd + swd:time", ...options });
    return checkModel(engine, fitted, drawPosterior(engine, fitted, 20));
  };
  const right = checksOf(rows, studyCuts, {});
  expect(right.residuals.map(({ grade }) => grade)).toEqual([3, 4, 5, 6, 7]);
  for (const { mean: residual, tests } of right.residuals)
    expect(Math.abs(residual.estimate) * Math.sqrt(tests)).toBeLessThan(3);
  for (const { observed, simulated } of right.exits)
    expect(Math.abs(observed - simulated.estimate)).toBeLessThan(simulated.high - simulated.low);
  const bent = rows.map((row) => ({ ...row, score: row.score - 0.3 * (row.grade - 3) ** 2 }));
  expect(checksOf(bent, null, { model: "growth" }).residuals[1].mean.low).toBeGreaterThan(0.1);
});

describe("the split of an association", () => {
  const splitOf = async (rows, cuts, options) => {
    const observed = observe(engine, withCuts(cohortOf(rows, { growth: "swd" }), cuts));
    return (await splitAssociation(engine, observed, "swd", { ...LAPLACE, growth: "time", ...options }, pool))
      .contrasts[0];
  };
  const rows = simulatedRows({ exit: "hazard", students: 4000, schools: 40 });

  test("is all through growth where a cut decides exit, and adds up to Kaplan-Meier's gap", async () => {
    const byRule = simulatedRows({ students: 4000, schools: 40 });
    const { total, throughGrowth, rest, years } = await splitOf(byRule, studyCuts, { model: "growth" });
    const stays = (swd, grade) =>
      mean(byRule.filter((row) => row.swd === swd && row.grade === grade).map(({ exited }) => 1 - exited));
    const [without, having] = [0, 1].map((swd) => stays(swd, 3) * stays(swd, 4) * stays(swd, 5));
    expect(years).toBe(3);
    expect(Math.abs(total.estimate - (without - having))).toBeLessThan(0.04);
    expect([throughGrowth, rest.estimate]).toEqual([total, 0]);
  });

  // The simulator's -4 in log odds is close to 1.98 * -1.9 + 2.57 * -0.4 = -4.8, which growth accounts for.
  test("is mostly through growth in the study design, and none of it once the scores' gap is taken out", async () => {
    const asSimulated = await splitOf(rows, null, { model: "m4" });
    expect(asSimulated.throughGrowth.estimate / asSimulated.total.estimate).toBeCloseTo(1.2, 0);
    const level = rows.map((row) => ({ ...row, score: row.score + row.swd * (1.9 + 0.4 * (row.grade - 3)) }));
    const { throughGrowth, rest } = await splitOf(level, null, { model: "m4" });
    expect(Math.abs(throughGrowth.estimate)).toBeLessThan(0.05);
    expect(Math.abs(rest.estimate - asSimulated.total.estimate)).toBeLessThan(0.05);
  });
});
