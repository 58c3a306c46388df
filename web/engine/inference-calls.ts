// The engine's values for fitting beyond Laplace's method, and for judging a fit.
import type * as engine from "./generated/engine.js";

export type {
  Approximation,
  ApproximationCheckResult as ApproximationCheck,
  Chain,
  DrawSummary,
  Rate,
  Skill,
  Total,
} from "./generated/engine.js";

/** An estimate with its 90% interval, where a `Range` holds 80%. */
export type Interval = engine.Range;
export type Approximated = Omit<engine.NormalDrawsInput, "draws">;
export type ChainInput = Omit<engine.ChainInput, "progress">;
export type LastScores = engine.Input<engine.LastScores>;
