import type { Engine } from "../../engine/engine.ts";
import type { Posterior } from "../../engine/values.ts";
import type { Progress } from "../design/options.ts";
import type { FittedModel } from "../fit/results.ts";

import { withCurve } from "./horizon.ts";
import type { InSample } from "./results.ts";

/** How well the fitted hazards describe the outcomes that they were fitted to. The model must have a hazard. */
export function inSampleFit(
  engine: Engine,
  { data, summary }: FittedModel,
  posterior: Posterior,
  progress?: Progress,
): InSample {
  const { discrimination, sd } = engine.inSample({
    cohort: data,
    posterior,

    seed: summary.model.seed,
    progress: (share) => progress?.("Scoring the fit", share),
  });
  const { tpr, tnr, accuracy, auc } = sd;
  return { ...withCurve(discrimination), sd: { tpr, tnr, accuracy, auc } };
}
