import type { Engine } from "../../../engine/engine.ts";
import { type ModelOptions, wantsJointAlone } from "../../design/options.ts";
import type { FitSummary, FittedModel, Inference, InferredFit } from "../results.ts";
import { affordableMethod } from "./budget.ts";

function standingOf(
  fitted: Pick<FittedModel, "data" | "fit">,
  options: ModelOptions,
): Pick<Inference, "account" | "provisional"> {
  const { method, priors } = options;
  const final = (account: string) => ({ account, provisional: false });
  if (fitted.fit.stop !== "converged") return final("Laplace's method found no peak to start from.");
  if (method === "laplace") return final("Laplace's approximation, as asked.");
  if (method === undefined && !wantsJointAlone(options)) return final("Laplace's approximation.");
  if (method === undefined && priors === "none")
    return final("Maximum likelihood, with standard errors from its curvature.");
  if (method === undefined && affordableMethod(fitted) === "laplace") {
    return final(
      "Laplace's approximation, unchecked: refining it would take more than a few seconds on this cohort. Choose the method variational or mcmc to do so anyway.",
    );
  }
  return { account: "Laplace's approximation, as a first answer.", provisional: true };
}

/** Adds intervals, and says whether this is the last word. */
export function withLaplaceInference(
  engine: Engine,
  fitted: Pick<FittedModel, "data" | "fit" | "specification">,
  summary: FitSummary,
  options: ModelOptions,
): InferredFit {
  const { data, fit, specification } = fitted;
  const intervals = summary.converged
    ? engine.laplaceIntervals({ cohort: data, model: specification.model, fit })
    : null;
  return {
    ...summary,
    parameters: summary.parameters.map((parameter, index) => ({
      ...parameter,
      low: intervals?.low[index] ?? null,
      high: intervals?.high[index] ?? null,
    })),
    inference: { ...standingOf(fitted, options), check: null, sampling: null },
  };
}
