import createModule, { type MainModule } from "./generated/engine.js";
import type { Approximation, InferenceCalls } from "./inference-calls.ts";
import type { ItemEngine } from "./irt.ts";
import type {
  Drawn,
  EngineCohort,
  EngineDiscrimination,
  EngineForecast,
  EngineModel,
  EngineOccasions,
  EngineRequests,
  LaplaceFit,
  Matrix,
  Numbers,
  Posterior,
  Profiles,
  Ranges,
  Reporting,
  ScoredOutcomes,
  SimulatedTests,
} from "./values.ts";

type Grouped = { group: Numbers; groups: number };
type Forecasts = { chances: Numbers; outcomes: Numbers };
/** `cuts` has a row for each domain of grade 0, then of grade 1, and so on. */
type Tests = {
  grade: Numbers;
  domains: { values: Numbers; states: Numbers; errors: Numbers | null }[];
  cuts: Matrix;
};

/** Every statistic. Calls keep no state, and throw only for a caller's mistake. */
export interface Engine extends InferenceCalls, ItemEngine {
  fitLaplace(input: { cohort: EngineCohort; model: EngineModel } & Reporting): LaplaceFit;
  drawPosterior(
    input: {
      cohort: EngineCohort;
      model: EngineModel;
      fit: Approximation;
      /** A row per draw of MCMC, which is then thinned, and `fit` is not used. */
      sample?: Matrix;
      draws: number;
      seed: number;
    } & Reporting,
  ): Posterior;
  /** `groups` has a row per request, and a column per way of grouping. */
  forecast(
    input: Drawn & {
      requests: EngineRequests;
      yearShifts?: Matrix;
      groups?: Matrix<Numbers>;
      roughly?: boolean;
    } & Reporting,
  ): EngineForecast;
  trajectory(
    input: Drawn & { student: number; occasions: EngineOccasions },
  ): Record<"curve" | "score" | "average", Ranges>;
  inSample(input: Drawn & { seed: number } & Reporting): {
    discrimination: EngineDiscrimination;
    sd: EngineDiscrimination;
  };
  hazardByGroup(input: Drawn & Grouped & Reporting): Ranges;
  findExitThresholds(input: { cases: ScoredOutcomes; groups: number }): Float64Array | null;
  meetsRule(input: { weights: Matrix; cuts: Matrix; scores: Matrix }): Float64Array;
  independentColumns(rows: Matrix): Int32Array;
  /** With `districtCuts` (a row per grade, a column per domain) the district design, and otherwise the study's. */
  simulate(input: {
    students: number;
    schools: number;
    seed: number;
    exit: "rule" | "hazard";
    districtCuts?: Matrix;
  }): SimulatedTests;

  classify(input: Tests): Profiles;
  /** `levels` has a row for each domain of each test. */
  profileChances(
    input: Tests,
  ): { levels: Matrix } & Record<"emerging" | "progressing" | "proficient", Float64Array>;

  /** For the simulations that check forecasts. */
  discriminate(input: Forecasts): EngineDiscrimination;
  /** `asInterval` asks for 90% intervals in place of 80% ranges. */
  kaplanMeier(input: { periods: Numbers; events: Numbers; asInterval?: boolean }): {
    atRisk: Float64Array;
    surviving: Ranges;
  } & Record<"median" | "earliestMedian" | "latestMedian", number>;
  yearVariation(input: Forecasts & { year: Numbers; yearsAhead: number; draws: number; seed: number }): {
    past: Float64Array;
    shifts: Matrix;
  };
  quantilesByGroup(input: Grouped & { values: Numbers; probabilities: Numbers }): Matrix;
}

export async function loadEngine(): Promise<Engine> {
  // This fails to compile if the module lacks one of Engine's functions.
  const module: Pick<MainModule, keyof Engine> = await createModule();
  return module;
}
