// Evaluates the quantile regressions of WIDA's overall score in ../shared/data/wida_growth. They are the work of
// Betebenner and Van Iwaarden (Center for Assessment, SGPmatrices), and are not in this repository.
import { readFileSync } from "node:fs";

export const clamp = (x, low, high) => Math.min(high, Math.max(low, x));

// As R's bs(): cubic B-splines, without the first.
function splines(x, { knots, bounds: [low, high] }) {
  const t = [low, low, low, low, ...knots, high, high, high, high];
  const share = (a, b) => (b > a ? (x - a) / (b - a) : 0);
  let basis = t.slice(1).map((end, i) => +(t[i] <= x && x < end));
  for (let d = 1; d <= 3; d++) {
    const lower = basis;
    basis = lower
      .slice(1)
      .map((next, i) => share(t[i], t[i + d]) * lower[i] + (1 - share(t[i + 1], t[i + d + 1])) * next);
  }
  return basis.slice(1);
}

/** Few students lie further beyond the knots, so the regressions are not followed there. */
export const trustedRange = ({ knots }) => [knots[0] - 66, knots[3] + 45];

/** `source` is pooled, IN, HI or the path of such a file. The result finds a grade's regression on the last so many scores. */
export function regressionsOf(source) {
  const path = source.endsWith(".json") ? source : `../shared/data/wida_growth/${source}.json`;
  const all = JSON.parse(readFileSync(path, "utf8"));
  return (grade, count) =>
    all.find(
      ({ priors, ...model }) =>
        model.grade === grade &&
        priors.length === count &&
        priors.every((prior, i) => prior.grade === grade - 1 - i),
    );
}

/** The 100 quantiles, from .005 to .995 and on the old scale, given the last score and perhaps the one before. */
export function quantilesOf({ priors, coefficients }, earlier) {
  const x = [1, ...priors.flatMap((prior, i) => splines(clamp(earlier[i], ...trustedRange(prior)), prior))];
  const sorted = Float32Array.from(coefficients, (row) =>
    row.reduce((sum, b, j) => sum + b * x[j], 0),
  ).sort();
  return sorted.map((q) => clamp(clamp(q, sorted[50] - 90, sorted[50] + 90), 100, 500));
}
