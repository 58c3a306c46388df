import type { Pool } from "../../base/pool.ts";
import type { Engine } from "../../engine/engine.ts";
import type { Observed } from "../design/observe.ts";
import type { ModelOptions } from "../design/options.ts";
import { drawPosterior, fitObserved } from "../fit/fit.ts";
import type { ChainTasks } from "../fit/inference/mcmc.ts";
import { refineFit } from "../fit/inference/refine.ts";
import { CHECK_DRAWS, checkModel } from "./checks.ts";
import { type EvaluationMeans, evaluateForecasts, type TrialTasks } from "./evaluate.ts";
import { inSampleFit } from "./in-sample.ts";
import type { Evidence } from "./results.ts";

/** What the page's Evidence view opens with. */
export async function gatherEvidence(
  engine: Engine,
  observed: Observed,
  options: ModelOptions,
  means: EvaluationMeans & { pool: Pool<TrialTasks & ChainTasks> },
): Promise<Omit<Evidence, "groupColumns">> {
  const { pool, progress } = means;
  const evaluation = await evaluateForecasts(engine, observed, options, means);
  const first = fitObserved(engine, observed, options, progress);
  const fitted = await refineFit(engine, first, options, pool, progress);
  const posterior = drawPosterior(engine, fitted, CHECK_DRAWS, progress);
  return {
    evaluation,
    inSample: fitted.specification.hazard
      ? inSampleFit(engine, fitted, posterior, progress)
      : { reason: "Exit is taken from the rule here, so there is no fitted chance of exit to score." },
    checks: checkModel(engine, fitted, posterior),
  };
}
