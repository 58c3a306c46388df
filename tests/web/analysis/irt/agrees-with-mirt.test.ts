// Reference values are from mirt 1.46, and from the program that simulated ../shared/reference/items.
import { existsSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { growthFromItems } from "../../../../web/analysis/irt/growth-from-items.ts";
import { score } from "../../../../web/analysis/irt/score.ts";
import { calibrated, csv, engine, mean, rms, scored } from "./helpers.ts";

const load = (name: string) => ({ name, bytes: readFileSync(`../shared/${name}`) });
const cells = (name: string) =>
  String(load(name).bytes)
    .trim()
    .split(/\r?\n/)
    .slice(1)
    .map((line) => line.split(","));
const numbers = (name: string) => cells(name).map((row) => row.slice(1).map(Number));

describe.skipIf(!existsSync("../shared/data"))("item reference data (skipped without ../shared)", () => {
  const MIRT_ONE_DIMENSION = -42546.66;

  test("ECPE in one dimension matches mirt", () => {
    const expected = cells("reference/items/ecpe_one_dimension.csv");
    const { fit } = calibrated(
      load("data/ecpe_items.csv"),
      csv([["item", "english"], ...expected.map(([item]) => [item, 1])]),
    );
    expect(Math.abs(fit.logLikelihood - MIRT_ONE_DIMENSION)).toBeLessThan(0.1);
    fit.items.forEach(({ slopes, intercepts }, index) => {
      expect(slopes[0]).toBeCloseTo(Number(expected[index][1]), 2);
      expect(intercepts[0]).toBeCloseTo(Number(expected[index][2]), 2);
    });
  });

  test("ECPE's three skills fit no worse than the one dimension that they contain", () => {
    const { fit } = calibrated(load("data/ecpe_items.csv"), load("data/ecpe_design.csv"));
    expect(fit.converged).toBe(true);
    expect(fit.logLikelihood).toBeGreaterThan(MIRT_ONE_DIMENSION);
  });

  test("four domains recover their items and abilities as well as mirt", () => {
    const MIRT_ERRORS = [0.38, 0.346, 0.37, 0.33];
    const MIRT_SEPARATE_ERRORS = [0.475, 0.471, 0.424, 0.406];
    const { fit, responses } = calibrated(
      load("reference/items/responses.csv"),
      load("reference/items/design.csv"),
    );
    const [items, abilities] = ["items", "abilities"].map((what) =>
      numbers(`reference/items/true_${what}.csv`),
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
      load("reference/items/responses.csv"),
      load("reference/items/true_items.csv"),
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

  test("the C-test's likelihood, correlation and percentile reliability match mirt", () => {
    const { fit, responses } = calibrated(
      load("data/ctest_two_occasions.csv"),
      load("data/ctest_design.csv"),
    );
    const growth = growthFromItems(engine, fit, responses);
    expect(Math.abs(fit.logLikelihood + 36249.65)).toBeLessThan(0.5);
    expect(growth.correlation).toBeCloseTo(0.873, 2);
    expect(growth.reliability).toBeCloseTo(0.404, 2);
    expect(growth.students.filter(({ sgp }) => sgp !== null)).toHaveLength(1577);
    expect(growth.verdict).toContain("low");
  });
});
