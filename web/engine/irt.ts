// The engine's item response functions. The headers in cpp/irt say what the values mean.
import type { Matrix, Numbers, Ranges, Reporting } from "./values.ts";

export interface EngineBank {
  items: { slopes: Numbers; intercepts: Numbers; guessing: number }[];
  means: Numbers;
  sds: Numbers;
  correlation: Matrix<Numbers>;
}

export interface EngineTestDesign {
  loadings: Matrix<Numbers>;
  categories: Numbers;
  sameAs: Numbers;
  guessing: Numbers;
}

export interface EngineCalibration {
  bank: EngineBank;
  errors: EngineBank;
  fullInformation: boolean;
  logLikelihood: number;
  parameters: number;
  undetermined: number;
  collinear: boolean;
  steepestFreeSlope: number;
  converged: boolean;
  iterations: number;
}

export interface Abilities {
  means: Matrix;
  covariances: Matrix;
}

export interface LinearScores {
  estimates: Matrix;
  errors: Matrix;
  reliability: Float64Array;
  typicalError: Float64Array;
}

export interface EngineGrowth {
  percentiles: Ranges;
  errors: Float64Array;
  correlation: number;
}

export interface TestingPlan {
  testReliability: number;
  correlation: number;
  priorYears: number;
  fading: boolean;
}

/** `responses` hold categories counted from 0, and -1 for no answer. */
type Answered = { bank: EngineBank; responses: Matrix<Int32Array> };

export interface ItemEngine {
  calibrateItems(
    input: { design: EngineTestDesign; responses: Matrix<Int32Array> } & Reporting,
  ): EngineCalibration;
  estimateCorrelations(input: Answered & Reporting): { correlation: Matrix; converged: boolean };
  isCorrelationMatrix(matrix: Matrix<Numbers>): boolean;
  scoreResponses(input: Answered & Reporting): Record<"joint" | "separate", Abilities>;
  linearScores(input: { abilities: Abilities; weights: Matrix<Numbers>; offsets: Numbers }): LinearScores;
  /** `units` are scale points per unit of ability. `cuts`, and the `levels` returned, have a row per dimension. */
  levelChances(input: {
    abilities: Abilities;
    scores: Matrix;
    units: Numbers;
    grade: Numbers;
    cuts: Matrix<Numbers>;
  }): { levels: Matrix } & Record<"profile" | "emerging" | "progressing" | "proficient", Float64Array>;
  itemCurves(input: { bank: EngineBank; abilities: Numbers }): { categories: Matrix[]; information: Matrix };
  simulateItemTest(input: {
    design: EngineTestDesign;
    means: Numbers;
    correlation: Matrix<Numbers>;
    students: number;
    missingShare: number;
    seed: number;
  }): { bank: EngineBank; abilities: Matrix; responses: Matrix };

  growthFromAbilities(input: { bank: EngineBank; abilities: Abilities }): EngineGrowth;
  /** Growth in the mean of the measures. `reliability` serves those without errors. Null when there is no fit. */
  growthFromScores(input: {
    measures: { scores: Matrix; errors: Matrix | null }[];
    reliability?: number;
  }): EngineGrowth | null;
  /** `correlations` has that of each student's peer group. */
  summariseGrowth(input: {
    correlations: Numbers;
    percentiles: Numbers;
    errors: Numbers;
    group: Numbers;
    groups: number;
  }): {
    correlation: number;
    reliability: number;
    students: Int32Array;
    means: Float64Array;
    errors: Float64Array;
  };
  plannedReliability(plan: TestingPlan): number;
}
