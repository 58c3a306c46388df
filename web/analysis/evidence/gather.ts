import type { Engine } from "../../engine/engine.ts";
import type { Observed } from "../design/observe.ts";
import type { ModelOptions } from "../design/options.ts";
import { drawPosterior, fitObserved } from "../fit/fit.ts";
import { CHECK_DRAWS, checkModel } from "./checks.ts";
import { evaluateForecasts } from "./evaluate.ts";
import { inSampleFit } from "./in-sample.ts";
import type { Evidence } from "./results.ts";

/** What the page's Evidence view opens with. Every fit here is by Laplace's method, so that it opens soon. */
export async function gatherEvidence(
  engine: Engine,
  observed: Observed,
  asked: ModelOptions,
  means: Parameters<typeof evaluateForecasts>[3],
): Promise<Evidence> {
  const options: ModelOptions = { ...asked, method: "laplace" };
  const evaluation = await evaluateForecasts(engine, observed, options, means);
  const fitted = fitObserved(engine, observed, options, means.progress);
  const posterior = drawPosterior(engine, fitted, CHECK_DRAWS, means.progress);
  return {
    evaluation,
    inSample: fitted.specification.hazard
      ? inSampleFit(engine, fitted, posterior, means.progress)
      : { reason: "Exit is taken from the rule here, so there is no fitted chance of exit to score." },
    checks: checkModel(engine, fitted, posterior),
  };
}
