import { SMALLEST_GROUP } from "../../base/privacy.ts";
import { InputError } from "../../base/problem.ts";
import { TooLittleData } from "../../base/too-little-data.ts";
import { type Cohort, UNKNOWN_OUTCOME } from "../../cohort/cohort.ts";
import { firstRowsOf } from "../../cohort/students.ts";
import type { Engine } from "../../engine/engine.ts";
import type { Posterior } from "../../engine/values.ts";
import { type Observed, observe } from "../design/observe.ts";
import type { ModelOptions, Progress } from "../design/options.ts";
import { engineCohortOf } from "./engine-input.ts";
import { summarise } from "./fit-summary.ts";
import { withLaplaceInference } from "./inference/laplace.ts";
import type { FittedModel } from "./results.ts";
import type { Specification } from "./specification.ts";
import { specify } from "./specify.ts";

/** By Laplace's method, which every other starts from. `refineFit` takes it further. */
export function fitCohort(
  engine: Engine,
  cohort: Cohort,
  options: ModelOptions,
  progress?: Progress,
): FittedModel {
  return fitObserved(engine, observe(engine, cohort), options, progress);
}

export function fitObserved(
  engine: Engine,
  observed: Observed,
  options: ModelOptions,
  progress?: Progress,
): FittedModel {
  checkMethod(options);
  const fits = specify(engine, observed, options, progress).map((specification, index, all) =>
    fitSpecified(engine, observed, specification, options, (share) =>
      progress?.("Fitting the model", (index + share) / all.length),
    ),
  );
  return fits.reduce((simpler, richer) => (bic(richer) < bic(simpler) ? richer : simpler));
}

/** Part-way students who are too few for terms of their own would stand out in the others, and so inform none. */
export function learnedFrom({ screening, growth }: Specification, observed: Observed): Observed {
  const { cohort, partway, scores, exited } = observed;
  if (!screening || !growth.redundant.includes("partway")) return observed;
  const students = firstRowsOf(cohort).reduce((sum, row) => sum + partway[row], 0);
  if (students === 0 || students >= SMALLEST_GROUP) return observed;
  return {
    ...observed,
    scores: scores.map((column) => column.map((score, row) => (partway[row] ? Number.NaN : score))),
    exited: exited.map((outcome, row) => (partway[row] ? UNKNOWN_OUTCOME : outcome)),
  };
}

export function checkMethod({ method, priors }: ModelOptions): void {
  if (priors !== "none" || method === undefined || method === "laplace") return;
  throw new InputError({
    message: `The method ${method} explores a posterior, and without priors there is none.`,
    fix: "Choose the default or the study's priors, or the method laplace for maximum likelihood.",
  });
}

export function fitSpecified(
  engine: Engine,
  observed: Observed,
  specification: Specification,
  options: ModelOptions,
  progress?: (share: number) => void,
): FittedModel {
  const data = engineCohortOf(specification, learnedFrom(specification, observed));
  progress?.(0);
  const fit = engine.fitLaplace({ cohort: data, model: specification.model, progress });
  const parts = { observed, specification, data, fit, approximation: fit, sample: null };
  const summary = summarise(engine, observed, specification, fit, options);
  return { ...parts, summary: withLaplaceInference(engine, parts, summary, options) };
}

function bic({ summary }: FittedModel): number {
  return summary.converged
    ? summary.parameters.length * Math.log(summary.students) - 2 * summary.logLikelihood
    : Infinity;
}

/** The one way from a fit to a forecast, so a fit that did not converge gives none. */
export function drawPosterior(
  engine: Engine,
  fitted: FittedModel,
  draws: number,
  progress?: Progress,
): Posterior {
  const { data, specification, approximation, sample, summary } = fitted;
  if (!summary.converged) throw new TooLittleData(summary.convergence.message);
  return engine.drawPosterior({
    cohort: data,
    model: specification.model,
    fit: approximation,
    ...(sample && { sample: sample.draws }),
    draws: Math.min(draws, sample?.draws.rows ?? draws),
    seed: summary.model.seed,
    progress: (share) => progress?.("Allowing for uncertainty", share),
  });
}
