// What has to be settled only when a test has several scores.

import type { Engine } from "../../engine/engine.ts";
import { quartilesOf } from "../../engine/quantiles.ts";
import type { Observed } from "../design/observe.ts";

/** Weights that give each score an equal say in their sum, whatever its units. A second test has none: some grades lack it. */
export function summaryWeightsOf(engine: Engine, { scores, scoreNames }: Observed): number[] {
  if (scores.length === 1) return [1];
  return scores.map((column, score) => {
    if (scoreNames[score] === "second_test") return 0;
    const [low, , high] = quartilesOf(engine, column);
    return 1 / (high - low || 1);
  });
}

/** One score's standard errors are left to the residual, which absorbs them and keeps the fit quick. */
export function typicalErrorsOf(engine: Engine, { cohort, scores }: Observed): number[] {
  return scores.map((_, score) => {
    const errors = scores.length === cohort.scores.length && scores.length > 1 && cohort.scores[score].errors;
    return (errors && quartilesOf(engine, errors)[1]) || 0;
  });
}
