// Twenty students with two tests each, under flat priors: the posterior is known exactly, and far from normal.
import { expect, test } from "vitest";
import { fitByMcmc } from "../../../../web/analysis/fit/inference/mcmc.ts";
import { indices } from "../../../../web/base/arrays.ts";
import { generator } from "../../../worlds/district.js";
import { engine, fitRows, mean, pool } from "../helpers.ts";

const STUDENTS = 20;
const { normal } = generator(1);
const pairs = indices(STUDENTS).map(() => {
  const level = 60 + 1.5 * normal();
  return [level + 2 * normal(), level + 3 + 2 * normal()];
});
const rows = pairs.flatMap((scores, student) =>
  scores.map((score, time) => ({ student: `S${student}`, year: 2024 + time, grade: 3 + time, score })),
);

/**
 * With both means integrated out, a pair's difference and its sum are independent normal samples, of variance
 * 2 residual² and 2 residual² + 4 student² (Box and Tiao, 1973, chapter 5). The two SDs are summed over a grid.
 */
function exactMarginals() {
  const likelihoodOf = (values) => {
    const centre = mean(values);
    const squares = STUDENTS * mean(values.map((value) => (value - centre) ** 2));
    return (variance) => variance ** (-(STUDENTS - 1) / 2) * Math.exp(-squares / (2 * variance));
  };
  const ofDifferences = likelihoodOf(pairs.map(([first, second]) => second - first));
  const ofSums = likelihoodOf(pairs.map(([first, second]) => second + first));
  const axis = indices(800).map((step) => (step + 0.5) / 100);
  const density = (residual, student) =>
    ofDifferences(2 * residual ** 2) * ofSums(2 * residual ** 2 + 4 * student ** 2);
  const summary = (weights) => {
    const total = mean(weights) * weights.length;
    const moment = (power) =>
      weights.reduce((sum, weight, at) => sum + weight * axis[at] ** power, 0) / total;
    const shareBelow = (end) =>
      weights.reduce((sum, weight, at) => sum + weight * (axis[at] < end), 0) / total;
    return { mean: moment(1), sd: Math.sqrt(moment(2) - moment(1) ** 2), shareBelow };
  };
  return {
    "sd.residual": summary(axis.map((own) => mean(axis.map((other) => density(own, other))))),
    "sd.student.intercept": summary(axis.map((own) => mean(axis.map((other) => density(other, own))))),
  };
}
const exact = exactMarginals();

/** Each bar is four Monte Carlo errors of 2,000 effective draws. */
const missesOf = ({ summary }) =>
  Object.entries(exact).flatMap(([name, truth]) => {
    const { estimate, sd, low, high } = summary.parameters.find((one) => one.name === name);
    const misses = {
      mean: Math.abs(estimate - truth.mean) > 0.09 * truth.sd,
      sd: Math.abs(sd / truth.sd - 1) > 0.07,
      low: Math.abs(truth.shareBelow(low) - 0.05) > 0.02,
      high: Math.abs(truth.shareBelow(high) - 0.95) > 0.02,
    };
    return Object.keys(misses).flatMap((figure) => (misses[figure] ? `${figure} of ${name}` : []));
  });

test("MCMC has the exact posterior's means, SDs and interval ends, where Laplace's method does not", async () => {
  const laplace = fitRows(rows, null, { model: "growth", growth: "time", priors: "study" });
  expect(laplace.summary.parameters.map(({ name }) => name).slice(2)).toEqual(Object.keys(exact));
  expect(missesOf(laplace)).toContain("low of sd.student.intercept");

  const sampled = await fitByMcmc(engine, laplace, { draws: 5000, rounds: 1 }, pool);
  const { essBulk, essTail } = sampled.summary.inference.sampling;
  expect(Math.min(essBulk, essTail)).toBeGreaterThan(2000);
  expect(missesOf(sampled)).toEqual([]);
});
