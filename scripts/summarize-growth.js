// Rewrites the built-in reference for WIDA from the published regressions in ../shared. Each gives 100 quantiles of the
// next score, which are close to a normal distribution's. The summary is that normal's mean and SD, at even steps.
import { writeFileSync } from "node:fs";
import { clamp, quantilesOf, regressionsOf, trustedRange } from "../tests/worlds/published-growth.js";
import { npm } from "./run.js";

const PATH = "web/analysis/reference/wida-growth.json";
const STEP = 12;
// Standard normal quantiles, by percentile. The lowest scores have a long tail of their own, which decides no exit.
const NORMAL = {
  10: -1.282,
  20: -0.842,
  30: -0.524,
  40: -0.253,
  50: 0,
  60: 0.253,
  70: 0.524,
  80: 0.842,
  90: 1.282,
  95: 1.645,
};
// A higher last score must raise every quantile within so many SDs.
const ORDERED_SDS = 3.5;

const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
const tenths = (values) => values.map((value) => Math.round(10 * value) / 10);

/** The straight line through the quantiles, against the normal's. */
function normalFor(model, earlier) {
  const quantiles = quantilesOf(model, earlier);
  const z = Object.values(NORMAL);
  const y = Object.keys(NORMAL).map((percentile) => (quantiles[percentile - 1] + quantiles[percentile]) / 2);
  const sd = mean(z.map((own, at) => (own - mean(z)) * y[at])) / mean(z.map((own) => (own - mean(z)) ** 2));
  return { mean: mean(y) - sd * mean(z), sd };
}

function curveOver(prior, normalAt) {
  const [lowest, highest] = trustedRange(prior);
  const count = 1 + Math.floor((highest - lowest) / STEP);
  const normals = Array.from({ length: count }, (_, at) => normalAt(lowest + STEP * at));
  const sdAt = (at) => normals[clamp(at, 0, count - 1)].sd;
  return {
    from: lowest,
    step: STEP,
    means: normals.map((normal) => normal.mean),
    sds: normals.map((_, at) => (sdAt(at - 1) + 2 * sdAt(at) + sdAt(at + 1)) / 4),
  };
}

/** Works outward from the middle, where most students are. */
function rising(curve) {
  const [means, sds] = [[...curve.means], [...curve.sds]];
  const middle = Math.floor(means.length / 2);
  for (const way of [-1, 1])
    for (let at = middle + way; at >= 0 && at < means.length; at += way) {
      const rise = Math.max(0, way * (means[at] - means[at - way]));
      means[at] = means[at - way] + way * rise;
      sds[at] = clamp(sds[at], sds[at - way] - rise / ORDERED_SDS, sds[at - way] + rise / ORDERED_SDS);
    }
  return { ...curve, means, sds };
}

const rounded = (curve) => ({ ...curve, means: tenths(curve.means), sds: tenths(curve.sds) });
const middleOf = ({ knots }) => (knots[1] + knots[2]) / 2;

/** The regressions are sums of a curve in each score, so each curve is read with the other score at its middle. */
function givenTwo(model) {
  const [last, before] = model.priors.map(middleOf);
  const usual = normalFor(model, [last, before]);
  return {
    last: rounded(rising(curveOver(model.priors[0], (score) => normalFor(model, [score, before])))),
    before: rounded(
      curveOver(model.priors[1], (score) => {
        const own = normalFor(model, [last, score]);
        return { mean: own.mean - usual.mean, sd: own.sd - usual.sd };
      }),
    ),
  };
}

const find = regressionsOf("pooled");
const grades = Array.from({ length: 12 }, (_, at) => {
  const [one, two] = [find(at + 1, 1), find(at + 1, 2)];
  return {
    usual: Math.round(normalFor(one, one.priors.map(middleOf)).mean),
    givenOne: rounded(rising(curveOver(one.priors[0], (score) => normalFor(one, [score])))),
    ...(two && { givenTwo: givenTwo(two) }),
  };
});

const table = {
  test: "wida",
  spring: 2020,
  name: "published growth in six states, from before the pandemic and the new test",
  source:
    "Summarized from the growth percentile regressions of Betebenner and Van Iwaarden (Center for Assessment, SGPmatrices, commit 3157013): 245,437 pairs of WIDA ACCESS tests in Colorado, Hawaii, Indiana, Massachusetts, New Hampshire and Rhode Island, springs 2018 to 2020",
  grades,
};
writeFileSync(PATH, JSON.stringify(table));
npm("exec", "--", "biome", "format", "--write", PATH);
