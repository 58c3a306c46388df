// The engine's calls for fitting beyond Laplace's method, and for judging a fit.
import type {
  Drawn,
  EngineCohort,
  EngineDiscrimination,
  EngineModel,
  EngineRequests,
  LaplaceFit,
  Matrix,
  Numbers,
  Ranges,
  Reporting,
} from "./values.ts";

type Modelled = { cohort: EngineCohort; model: EngineModel };

/** A normal approximation of the posterior of the unconstrained parameters. */
export type Approximation = Pick<LaplaceFit, "mode" | "covariance">;
export type Approximated = Modelled & { fit: Approximation; seed: number };

export type ChainInput = Approximated & Record<"chain" | "warmup" | "draws" | "targetAcceptance", number>;

export interface Chain {
  /** A row per draw. */
  draws: Matrix;
  divergences: number;
  gradients: number;
  /** Whether Laplace's approximation over schools was far enough off to be corrected. */
  corrected: boolean;
}

export interface DrawSummary {
  /** The draws, with SDs and correlations as people read them. */
  natural: Matrix;
  means: Ranges;
  sd: Float64Array;
  /** These three are empty without chains. */
  rHat: Float64Array;
  bulkSize: Float64Array;
  tailSize: Float64Array;
}

export interface ApproximationCheck {
  paretoK: number;
  paretoKLimit: number;
  largestShift: number;
}

/** An estimate with its 90% interval. */
export interface Interval {
  estimate: number;
  low: number;
  high: number;
}

export interface Total {
  estimate: number;
  se: number;
}

export type Skill = Record<"auc" | "brier", Interval>;

export interface Rate {
  share: Interval;
  cases: number;
  people: number;
}

export interface FollowUp {
  periods: Numbers;
  events: Numbers;
}

export type CheckedForecasts = FollowUp & { chances: Numbers; person: Numbers; horizon: number };

export interface LastScores {
  score: Numbers;
  groups: Matrix<Numbers>;
}

export interface InferenceCalls {
  laplaceIntervals(input: Modelled & { fit: LaplaceFit }): Ranges;
  checkApproximation(input: Approximated & { draws: number }): ApproximationCheck;
  fitVariational(
    input: Approximated & { pairs: number } & Reporting,
  ): Approximation & { converged: boolean; iterations: number };
  sampleChain(input: ChainInput & Reporting): Chain;
  /** A row per draw. */
  drawNormal(input: Approximated & { draws: number }): Matrix;
  /** `chains` is 0 for independent draws. */
  summariseDraws(input: Modelled & { draws: Matrix; chains: number }): DrawSummary;

  /** With `fit`, the draws came from that approximation, and are corrected for it. */
  leaveOneOut(input: Drawn & { fit?: Approximation } & Reporting): {
    looic: Total;
    deviances: Float64Array;
    paretoK: Float64Array;
    paretoKLimit: number;
    effectiveParameters: number;
  };
  totalDifference(input: { terms: Numbers; less: Numbers }): Total;
  /** A row per test, and a column per score, in residual SDs. */
  scoreResiduals(input: Drawn): Matrix;
  /** Missing values are skipped. */
  meansByGroup(input: { values: Numbers; group: Numbers; groups: number }): Ranges;
  /** The two sets of requests differ in one covariate, and have no history. */
  splitAssociation(
    input: Drawn & { reference: EngineRequests; compared: EngineRequests } & Reporting,
  ): Record<"reference" | "compared" | "total" | "throughGrowth" | "rest", Interval>;

  trackRecord(input: CheckedForecasts & { baseline: Numbers; seed: number }): {
    model: EngineDiscrimination;
    baseline: EngineDiscrimination;
  } & Record<"modelSkill" | "baselineSkill" | "gain", Skill>;
  recordByGroup(
    input: CheckedForecasts & { group: Numbers; groups: number },
  ): ({ meanChance: number } & Record<"events" | "missed" | "falseAlarms", Rate>)[];
  lastScoreBaseline(input: { training: LastScores & FollowUp; targets: LastScores }): Matrix;
}
