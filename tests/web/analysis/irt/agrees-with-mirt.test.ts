// Reference values are from mirt 1.46, and from the program that simulated tests/reference/items.
import { existsSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { growthFromItems } from "../../../../web/analysis/irt/growth-from-items.ts";
import { score } from "../../../../web/analysis/irt/score.ts";
import { calibrated, csv, engine, mean, rms, scored } from "./helpers.ts";

const load = (name: string) => ({ name, bytes: readFileSync(name) });
const cells = (name: string) =>
  String(load(name).bytes)
    .trim()
    .split(/\r?\n/)
    .slice(1)
    .map((line) => line.split(","));
const numbers = (name: string) => cells(name).map((row) => row.slice(1).map(Number));

function expectOneDimension(responses, { logLikelihood, slopes, intercepts }) {
  const items = String(responses.bytes).split(/\r?\n/)[0].split(",");
  const { fit } = calibrated(responses, csv([["item", "english"], ...items.map((item) => [item, 1])]));
  expect(Math.abs(fit.logLikelihood - logLikelihood)).toBeLessThan(0.1);
  const toTwoDigits = (values) => values.map((value) => [expect.closeTo(value, 2)]);
  expect(fit.items.map((item) => item.slopes)).toEqual(toTwoDigits(slopes));
  expect(fit.items.map((item) => item.intercepts)).toEqual(toTwoDigits(intercepts));
}

function expectNoWorseThan(logLikelihood, responses, design) {
  const { fit } = calibrated(responses, design);
  expect(fit.converged).toBe(true);
  expect(fit.logLikelihood).toBeGreaterThan(logLikelihood);
}

function expectTwoOccasions(responsesFile, design, mirt) {
  const { fit, responses } = calibrated(responsesFile, design);
  const growth = growthFromItems(engine, fit, responses);
  expect(Math.abs(fit.logLikelihood - mirt.logLikelihood)).toBeLessThan(0.5);
  expect(growth.correlation).toBeCloseTo(mirt.correlation, 2);
  expect(growth.reliability).toBeCloseTo(mirt.reliability, 2);
  expect(growth.students.filter(({ sgp }) => sgp !== null)).toHaveLength(mirt.students);
  expect(growth.verdict).toContain("low");
}

describe("on simulated answers", () => {
  const stored = (name: string) => load(`tests/reference/mirt/${name}`);
  const mirt = JSON.parse(String(stored("answer.json").bytes));

  test("one dimension matches mirt", () => expectOneDimension(stored("exam.csv"), mirt.exam));

  test("three overlapping skills fit no worse than the one dimension that they contain", () =>
    expectNoWorseThan(mirt.exam.logLikelihood, stored("exam.csv"), stored("exam-skills.csv")));

  test("two occasions' likelihood, correlation and percentile reliability match mirt", () =>
    expectTwoOccasions(stored("two-occasions.csv"), stored("two-occasions-design.csv"), mirt.twoOccasions));

  test("four domains recover their items and abilities as well as mirt", { tags: ["long"] }, () => {
    const MIRT_ERRORS = [0.38, 0.346, 0.37, 0.33];
    const MIRT_SEPARATE_ERRORS = [0.475, 0.471, 0.424, 0.406];
    const { fit, responses } = calibrated(
      load("tests/reference/items/responses.csv"),
      load("tests/reference/items/design.csv"),
    );
    const [items, abilities] = ["items", "abilities"].map((what) =>
      numbers(`tests/reference/items/true_${what}.csv`),
    );
    const slopeErrors = fit.items.flatMap(({ slopes }, item) =>
      slopes.flatMap((slope, d) => (slope ? slope - items[item][d] : [])),
    );
    expect(rms(slopeErrors)).toBeLessThan(0.07);

    const centred = fit.dimensions.map((_, d) => {
      const centre = mean(abilities.map((row) => row[d]));
      return abilities.map((row) => row[d] - centre);
    });
    const { students } = score(engine, fit, responses);
    const supplied = scored(
      load("tests/reference/items/responses.csv"),
      load("tests/reference/items/true_items.csv"),
    ).students;
    centred.forEach((own, d) => {
      centred.forEach((other, e) => {
        const correlation = mean(own.map((value, at) => value * other[at])) / rms(own) / rms(other);
        expect(Math.abs(fit.correlations[d][e] - correlation)).toBeLessThan(0.025);
      });
      const errorOf = (rows: ({ estimates: number[] | null } | null)[]) =>
        rms(rows.map((row, at) => Number(row?.estimates?.[d]) - abilities[at][d]));
      expect(errorOf(students)).toBeLessThan(MIRT_ERRORS[d]);
      // mirt's figures have three decimals.
      expect(errorOf(supplied)).toBeLessThan(MIRT_ERRORS[d] + 0.0005);
      expect(errorOf(students.map(({ separate }) => separate))).toBeCloseTo(MIRT_SEPARATE_ERRORS[d], 2);
      expect(rms(students.map(({ se }) => Number(se?.[d]))) / errorOf(students)).toBeCloseTo(1, 1);
    });
  });
});

describe.skipIf(!existsSync("../shared/data"))("on real answers (skipped without ../shared)", () => {
  const real = (name: string) => load(`../shared/data/${name}.csv`);
  const MIRT_ONE_DIMENSION = -42546.66;

  test("ECPE in one dimension matches mirt", () => {
    const items = numbers("../shared/reference/items/ecpe_one_dimension.csv");
    expectOneDimension(real("ecpe_items"), {
      logLikelihood: MIRT_ONE_DIMENSION,
      slopes: items.map(([slope]) => slope),
      intercepts: items.map(([, intercept]) => intercept),
    });
  });

  test("ECPE's three skills fit no worse than the one dimension that they contain", () =>
    expectNoWorseThan(MIRT_ONE_DIMENSION, real("ecpe_items"), real("ecpe_design")));

  test("the C-test's likelihood, correlation and percentile reliability match mirt", () =>
    expectTwoOccasions(real("ctest_two_occasions"), real("ctest_design"), {
      logLikelihood: -36249.65,
      correlation: 0.873,
      reliability: 0.404,
      students: 1577,
    }));
});
