import type { Engine } from "../../engine/engine.ts";
import type { Posterior, Ranges } from "../../engine/values.ts";
import type { FittedModel } from "../fit.ts";
import type { Progress } from "../options.ts";
import { gradeSlots } from "../students.ts";
import { withCurve } from "./horizon.ts";
import type { InSample } from "./results.ts";

/** How well the fitted hazards describe the outcomes that they were fitted to. The model must have a hazard. */
export function inSampleFit(
  engine: Engine,
  { data, observed, summary }: FittedModel,
  posterior: Posterior,
  progress?: Progress,
): { figures: InSample; hazardByGrade: Ranges } {
  const { discrimination, sd, hazardByGroup } = engine.inSample({
    cohort: data,
    posterior,
    group: observed.cohort.grade,
    groups: gradeSlots(observed.cohort),
    seed: summary.model.seed,
    progress: (share) => progress?.("Summing up the cohort", share),
  });
  const { tpr, tnr, accuracy, auc } = sd;
  return {
    figures: { ...withCurve(discrimination), sd: { tpr, tnr, accuracy, auc } },
    hazardByGrade: hazardByGroup,
  };
}
