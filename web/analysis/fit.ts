import type { Engine } from "../engine/engine.ts";
import type { EngineCohort, LaplaceFit, Posterior } from "../engine/values.ts";
import type { Cohort } from "../io/cohort.ts";
import type { Cuts } from "../io/cuts.ts";
import { engineCohortOf } from "./engine-input.ts";
import { summarise } from "./fit-summary.ts";
import { type Observed, observe } from "./observe.ts";
import type { ModelOptions, Progress } from "./options.ts";
import type { FitSummary } from "./results.ts";
import { type Specification, specify } from "./specify.ts";
import { TooLittleData } from "./too-little-data.ts";

export interface FittedModel {
  observed: Observed;
  specification: Specification;
  data: EngineCohort;
  fit: LaplaceFit;
  summary: FitSummary;
}

export function fitCohort(
  engine: Engine,
  cohort: Cohort,
  cuts: Cuts | null,
  options: ModelOptions,
  progress?: Progress,
): FittedModel {
  return fitObserved(engine, observe(engine, cohort, cuts), options, progress);
}

export function fitObserved(
  engine: Engine,
  observed: Observed,
  options: ModelOptions,
  progress?: Progress,
): FittedModel {
  const fits = specify(engine, observed, options).map((specification, index, all): FittedModel => {
    const data = engineCohortOf(specification, observed);
    const fit = engine.fitLaplace({
      cohort: data,
      model: specification.model,
      progress: (share) => progress?.("Fitting the model", (index + share) / all.length),
    });
    return { observed, specification, data, fit, summary: summarise(observed, specification, fit, options) };
  });
  return fits.reduce((simpler, richer) => (schwarzScore(richer) > schwarzScore(simpler) ? richer : simpler));
}

/** Half of BIC, with the sign turned so that more is better. */
function schwarzScore({ summary }: FittedModel): number {
  return summary.converged
    ? summary.logLikelihood - (summary.parameters.length / 2) * Math.log(summary.students)
    : -Infinity;
}

/** The one way from a fit to a forecast, so a fit that did not converge gives none. */
export function drawPosterior(
  engine: Engine,
  fitted: FittedModel,
  draws: number,
  progress?: Progress,
): Posterior {
  const { data, specification, fit, summary } = fitted;
  if (!summary.converged) throw new TooLittleData(summary.convergence.message);
  return engine.drawPosterior({
    cohort: data,
    model: specification.model,
    fit,
    draws,
    seed: summary.model.seed,
    progress: (share) => progress?.("Allowing for uncertainty", share),
  });
}
