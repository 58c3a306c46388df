import type { Approximation, ApproximationCheck } from "../../engine/inference-calls.ts";
import type { EngineCohort, LaplaceFit, Matrix } from "../../engine/values.ts";
import type { Observed } from "../design/observe.ts";
import type { ModelOptions } from "../design/options.ts";
import type { Specification } from "./specification.ts";

export interface Sampling {
  chains: number;
  /** Over all chains, without the warm-up. */
  draws: number;
  divergences: number;
  /** Warm-up and abandoned runs included. */
  gradients: number;
  /** Laplace's approximation over schools was far enough off to be corrected. */
  corrected: boolean;
  /** The worst over the parameters. */
  rHat: number;
  essBulk: number;
  essTail: number;
}

export interface Inference {
  /** Which method produced the estimates and why, as a sentence or two. */
  account: string;
  /** This is Laplace's first answer, and `refineFit` has more to do. */
  provisional: boolean;
  /** Of the normal approximation, where it was checked. */
  check: ApproximationCheck | null;
  sampling: Sampling | null;
}

/** `estimate` is the posterior mode under Laplace's method, and otherwise the mean. */
export type ParameterEstimate = FitSummary["parameters"][number] & {
  /** A 90% interval. */
  low: number | null;
  high: number | null;
  /** From MCMC only. */
  rHat?: number;
  essBulk?: number;
  essTail?: number;
};

export interface InferredFit extends FitSummary {
  parameters: ParameterEstimate[];
  inference: Inference;
}

export interface FitSummary {
  converged: boolean;
  /** Why the fit stopped, as a sentence. For a failed fit it says what to try. */
  convergence: { message: string; iterations: number; gradientNorm: number };
  model: Required<Omit<ModelOptions, "hazard">> & {
    hazard: string | null;
    /** Whether the joint model forecasts alone, or is combined with regressions on past years. */
    forecaster: "combined" | "joint";
  };
  students: number;
  rows: number;
  schools: number;
  exits: number;
  logLikelihood: number;
  /** `sd` is null when the fit did not converge. */
  parameters: { name: string; estimate: number; sd: number | null }[];
  /** Choices that were made for the user, and things in the data that they should know. */
  notes: string[];
}

export interface FittedModel {
  observed: Observed;
  specification: Specification;
  data: EngineCohort;
  fit: LaplaceFit;
  /** Laplace's, until a variational fit replaces it. */
  approximation: Approximation;
  /** From MCMC: a row per draw, chain after chain. */
  sample: { draws: Matrix; chains: number } | null;
  summary: InferredFit;
}
