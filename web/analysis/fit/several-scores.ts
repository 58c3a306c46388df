// What has to be settled only when a test has several scores.

import type { Engine } from "../../engine/engine.ts";
import { quartilesOf } from "../../engine/quantiles.ts";
import type { Observed } from "../design/observe.ts";
import type { Progress } from "../design/options.ts";
import { engineCohortOf } from "./engine-input.ts";
import type { Specification } from "./specification.ts";

// From a curve that is flat within two years to one that is all but straight.
const FLATTENINGS = [1, 1.5, 2.2, 3.3, 5, 9, 40];
// The middle one, one on the wrong side of it, and all on the other.
const MOST_FITS = 2 + Math.floor(FLATTENINGS.length / 2);

/** Weights that give each score an equal say in their sum, whatever its units. */
export function summaryWeightsOf(engine: Engine, { scores }: Observed): number[] {
  if (scores.length === 1) return [1];
  return scores.map((column) => {
    const [low, , high] = quartilesOf(engine, column);
    return 1 / (high - low || 1);
  });
}

/** One score's standard errors are left to the residual, which absorbs them and keeps the fit quick. */
export function typicalErrorsOf(engine: Engine, { cohort }: Observed): number[] {
  return cohort.scores.map(
    ({ errors }) => (errors && cohort.scores.length > 1 && quartilesOf(engine, errors)[1]) || 0,
  );
}

/** How soon growth flattens, judged by which curve best fits the summary score. */
export function bestFlattening(
  engine: Engine,
  observed: Observed,
  start: Specification,
  progress?: Progress,
): number {
  const summary = observed.score.map((_, row) =>
    start.summaryWeights.reduce((sum, weight, score) => sum + weight * observed.scores[score][row], 0),
  );
  let fits = 0;
  const fitOf = (flattening: number): number => {
    const specification: Specification = {
      ...start,
      model: { ...start.model, hazard: false, scoreTerm: "none", shared: "none", priors: "default" },
      growth: { ...start.growth, flattening },
      hazard: null,
      rule: null,
      summaryWeights: [1],
      typicalErrors: [0],
    };
    const { stop, logLikelihood } = engine.fitLaplace({
      cohort: engineCohortOf(specification, { ...observed, scores: [summary] }),
      model: specification.model,
      progress: (share) => progress?.("Finding the shape of growth", (fits + share) / MOST_FITS),
    });
    fits++;
    return stop === "converged" ? logLikelihood : -Infinity;
  };
  // The fit has one peak, so climb to it from the middle.
  let best = Math.floor(FLATTENINGS.length / 2);
  let bestFit = fitOf(FLATTENINGS[best]);
  for (const step of [1, -1]) {
    const before = best;
    for (let next = best + step; next in FLATTENINGS; next += step) {
      const fit = fitOf(FLATTENINGS[next]);
      if (fit <= bestFit) break;
      [best, bestFit] = [next, fit];
    }
    if (best !== before) break;
  }
  return FLATTENINGS[best];
}
