// The independent source is the truth behind simulated answers. Tolerances are about three standard errors.

import { expect, test } from "vitest";
import type { Calibration } from "../../../../web/analysis/irt/calibrate.ts";
import { score } from "../../../../web/analysis/irt/score.ts";
import { indices } from "../../../../web/base/arrays.ts";
import { DEFAULT_TEST } from "../../../../web/standards/known-tests.ts";
import { BUILT_IN_ROWS } from "../../standards/helpers.ts";
import { calibrated, csv, engine, mean, rms, simulated } from "./helpers.ts";

/** Each item parameter's error, in its own standard errors. */
function standardisedErrors({ items }: Calibration, truth: ReturnType<typeof simulated>): number[] {
  return items.flatMap((item, index) =>
    (["slopes", "intercepts"] as const).flatMap((part) =>
      item[part].flatMap((value, at) =>
        value === 0 ? [] : (value - truth.items[index][part][at]) / Number(item.se[part][at]),
      ),
    ),
  );
}

test("six dimensions, with graded and shared items: estimates are unbiased and their errors honest", () => {
  const truth = simulated({
    dimensions: [..."uvwxyz"],
    itemsEach: 7,
    students: 2000,
    categories: (item) => 2 + (item % 3),
    alsoMeasures: (item) => (item % 7 === 6 ? ((item + 1) / 7) % 6 : null),
  });
  const { fit, responses } = calibrated(csv(truth.answers), csv(truth.design));
  expect(fit.converged).toBe(true);
  const errors = standardisedErrors(fit, truth);
  expect(Math.abs(rms(errors) - 1)).toBeLessThan(0.25);
  expect(Math.abs(mean(fit.correlations.flatMap((row, d) => row.slice(0, d))) - 0.7)).toBeLessThan(0.03);

  const { students, precision } = score(engine, fit, responses);
  const misses = students.flatMap(({ estimates, se }, at) =>
    truth.abilities[at].map((value, d) => (Number(estimates?.[d]) - value) / Number(se?.[d])),
  );
  expect(rms(misses)).toBeCloseTo(1, 1);
  expect(precision[0].reliability).toBeGreaterThan(Number(precision[0].separate?.reliability) + 0.05);
});

test("anchors put two occasions on one scale", () => {
  const truth = simulated({
    dimensions: ["before", "after"],
    itemsEach: 12,
    students: 2000,
    means: [0, 0.6],
    anchors: 4,
  });
  const { fit } = calibrated(csv(truth.answers), csv(truth.design));
  expect(fit.items[12].slopes).toEqual([0, fit.items[0].slopes[0]]);
  expect(fit.items[12].intercepts).toEqual(fit.items[0].intercepts);
  expect([fit.means[0], fit.sds[0], fit.se.means[0]]).toEqual([0, 1, null]);
  expect(Math.abs(fit.means[1] - 0.6)).toBeLessThan(3 * Number(fit.se.means[1]));
  expect(Math.abs(fit.sds[1] - 1)).toBeLessThan(3 * Number(fit.se.sds[1]));
  expect(fit.se.means[1]).toBeLessThan(0.06);
});

test("guessing is recovered, and fits better than none", () => {
  const truth = simulated({ dimensions: ["x", "y"], itemsEach: 12, students: 2500, guessing: true });
  const [plain, guessed] = [false, true].map(
    (guessing) => calibrated(csv(truth.answers), csv(truth.design), { guessing }).fit,
  );
  expect(guessed.converged).toBe(true);
  expect(guessed.logLikelihood).toBeGreaterThan(plain.logLikelihood + 10);
  expect(
    Math.abs(mean(guessed.items.map(({ guessing }, at) => guessing - truth.items[at].guessing))),
  ).toBeLessThan(0.04);
  expect(rms(standardisedErrors(guessed, truth))).toBeLessThan(1.4);
});

test("dimensions that are really one still converge, and fit no worse than one", () => {
  const truth = simulated({ dimensions: ["x", "y", "z"], itemsEach: 8, students: 1000, correlation: 1 });
  const { fit } = calibrated(csv(truth.answers), csv(truth.design));
  const single = calibrated(
    csv(truth.answers),
    csv(truth.design.map(([item], row) => [item, row ? 1 : "all"])),
  ).fit;
  expect(fit.converged).toBe(true);
  expect(fit.logLikelihood).toBeGreaterThan(single.logLikelihood - 0.1);
  expect(fit.notes.join()).toContain("cannot tell all the dimensions apart");
});

test("a general dimension beside specific ones is held uncorrelated with them, and its slopes are recovered", () => {
  // The items of x and y are also on the general dimension, which has items of its own.
  const truth = simulated({
    dimensions: ["x", "y", "general"],
    itemsEach: 10,
    students: 3000,
    correlation: 0,
    categories: () => 4,
    alsoMeasures: () => 2,
  });
  const { fit } = calibrated(csv(truth.answers), csv(truth.design));
  expect(fit.converged).toBe(true);
  expect(Math.abs(fit.correlations[2][0])).toBeLessThan(0.002);
  expect(fit.notes.join()).toContain("held at zero");
  expect(Math.abs(rms(standardisedErrors(fit, truth)) - 1)).toBeLessThan(0.25);
});

test("chances of levels, profile and status come true that often, and composites have honest errors", () => {
  const dimensions = ["writing", "listening", "reading", "speaking"];
  const truth = simulated({ dimensions, itemsEach: 6, students: 2000, categories: () => 3 });
  const { fit, responses } = calibrated(csv(truth.answers), csv(truth.design));
  const scales = [
    { centre: 560, unit: 70 },
    { dimension: "Listening", centre: 500, unit: 90 },
  ];
  const { students, scoreNames } = score(engine, fit, responses, {
    standard: DEFAULT_TEST,
    grade: 3,
    scales,
  });
  const trueScores = truth.abilities.map((row) =>
    row.map((value, d) => (d === 1 ? 500 + 90 * value : 560 + 70 * value)),
  );
  const cuts = dimensions.map(
    (domain) => BUILT_IN_ROWS.find((row) => row.grade === 3 && row.domain === domain)?.lowestScores ?? [],
  );
  const levelsAt = (scores: (number | null)[]) =>
    cuts.map((own, d) => 1 + own.filter((cut) => Number(scores[d]) >= cut).length);
  const trueLevels = trueScores.map(levelsAt);
  const expectCalibrated = (
    chance: (at: number) => number | null | undefined,
    happened: (at: number) => boolean,
  ) =>
    expect(Math.abs(mean(indices(2000).map((at) => Number(chance(at)) - Number(happened(at)))))).toBeLessThan(
      0.03,
    );

  expect(students.map(({ levels }) => levels)).toEqual(
    students.map(({ scaleScores }) => levelsAt(scaleScores)),
  );
  expect(students[0].profile).toBe([1, 3, 2, 0].map((d) => students[0].levels?.[d]).join("-"));
  expectCalibrated(
    (at) => students[at].statusChances?.Proficient,
    (at) => Math.min(...trueLevels[at]) >= 4,
  );
  expectCalibrated(
    (at) => students[at].statusChances?.Emerging,
    (at) => Math.max(...trueLevels[at]) <= 2,
  );
  expectCalibrated(
    (at) => students[at].profileChance,
    (at) => trueLevels[at].join() === students[at].levels?.join(),
  );
  expectCalibrated(
    (at) => students[at].levelChances?.[1]?.[2],
    (at) => trueLevels[at][1] === 3,
  );

  expect(scoreNames.slice(4)).toEqual(["overall", "comprehension"]);
  for (const [index, parts] of [
    [4, [0, 1, 2, 3]],
    [5, [1, 2]],
  ] as const) {
    const misses = students.map(
      ({ scaleScores, scaleSe }, at) =>
        (Number(scaleScores[index]) - mean(parts.map((d) => trueScores[at][d]))) / Number(scaleSe[index]),
    );
    expect(Math.abs(rms(misses) - 1)).toBeLessThan(0.06);
  }
});
