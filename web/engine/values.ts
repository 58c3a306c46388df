// The plain values that cross into and out of WebAssembly, under the names that the rest of the code uses.
// The C++ structs that they are generated from say what they mean.

export type {
  Adjustment,
  CaseloadCells,
  CaseloadInput,
  CaseloadSpring,
  Cohort as EngineCohort,
  CombinedModel,
  CommonVariances,
  Design,
  Discrimination as EngineDiscrimination,
  Forecast as EngineForecast,
  GradeNorm,
  GrowthTable,
  Histories,
  LaplaceFit,
  Matrix,
  Model as EngineModel,
  NewcomerOdds,
  Occasions as EngineOccasions,
  ParameterBlocks,
  PastGrowth,
  Posterior,
  PredictionRequests as EngineRequests,
  ProfileRule,
  Profiles,
  Range,
  Ranges,
  ScoreHistories,
  TableModel,
  TableRequests,
  Trajectory,
} from "./generated/engine.js";

export type Numbers = ArrayLike<number>;

export { NO_DESIGN_ROW } from "./generated/constants.ts";
