// The plain values that cross into and out of WebAssembly. The C++ headers of the same names say what they mean.

export type Numbers = ArrayLike<number>;
export type Reporting = { progress?: (share: number) => void };
export type Drawn = { cohort: EngineCohort; posterior: Posterior };

/** Row by row. A missing number is NaN, here and throughout. */
export interface Matrix<Values = Float64Array> {
  rows: number;
  columns: number;
  values: Values;
}

export interface Ranges {
  estimate: Float64Array;
  low: Float64Array;
  high: Float64Array;
}

export const NO_DESIGN_ROW = -1;

export interface Design {
  distinct: Matrix;
  row: Int32Array;
  intercepts: number;
}

export interface EngineOccasions {
  time: Float64Array;
  growth: Design;
  hazard: Design;
  cut: Matrix;
}

export interface EngineCohort {
  firstRow: Int32Array;
  school: Int32Array;
  schools: number;
  occasions: EngineOccasions;
  scores: Matrix;
  exited: Int32Array;
  errors: Matrix;
  scoring: { rule: Matrix; summary: number[]; typicalErrors: number[] };
}

export interface EngineRequests {
  student: Int32Array;
  historyEnd: Int32Array;
  firstSpring: Int32Array;
  springs: EngineOccasions;
}

export interface EngineModel {
  hazard: boolean;
  link: "logit" | "cloglog";
  scoreTerm: "none" | "first_score" | "met_rule" | "score";
  shared: "none" | "intercept" | "interceptAndSlope";
  randomSlopes: boolean;
  schoolEffects: boolean;
  priors: "default" | "study" | "none";
}

export interface LaplaceFit {
  stop: "converged" | "iterationLimit" | "noMaximum" | "badStart" | "separated";
  iterations: number;
  gradientNorm: number;
  logLikelihood: number;
  estimates: Float64Array;
  standardErrors: Float64Array;
  mode: Float64Array;
  covariance: Matrix;
}

export interface Posterior {
  model: EngineModel;
  scoreCentre: number;

  parameters: Matrix;
  schoolEffects: Matrix;
}

export interface EngineForecast {
  exitBy: Ranges;
  meetsRuleBy: Float64Array;
  expectedScores: Matrix;
  conditionChances: Matrix;
  groupExits: Ranges;
  groupRemaining: Ranges;
}

export interface ScoredOutcomes {
  group: ArrayLike<number>;
  score: ArrayLike<number>;
  outcome: ArrayLike<number>;
}

export interface EngineDiscrimination {
  auc: number;
  tpr: number;
  tnr: number;
  accuracy: number;
  brier: number;
  exits: number;
  stays: number;
  truePositives: Float64Array;
  falsePositives: Float64Array;
}

/** Per test. `levels` and `pointsNeeded` have an array per domain. */
export interface Profiles {
  levels: Int32Array[];
  pointsNeeded: Float64Array[];
  status: Int32Array;
  furthestDomain: Int32Array;
  lowestMargin: Float64Array;
}

export interface SimulatedTests {
  student: Int32Array;
  school: Int32Array;
  year: Int32Array;
  grade: Int32Array;
  scores: Float64Array[];
  exited: Int32Array;
  disability: Int32Array;
  male: Int32Array;
  studyCuts: Float64Array;
}

/** An estimate with its 80% range. */
export interface Range {
  estimate: number;
  low: number;
  high: number;
}
