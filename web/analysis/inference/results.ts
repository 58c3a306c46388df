import type { ApproximationCheck } from "../../engine/inference-calls.ts";
import type { FitSummary } from "../results.ts";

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
