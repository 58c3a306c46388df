// The engine's values for item response theory. The headers in cpp/irt say what they mean.
import type { Input, ItemBank, TestDesign } from "./generated/engine.js";

export type {
  Abilities,
  Calibration as EngineCalibration,
  GrowthPercentiles as EngineGrowth,
  TestingPlan,
} from "./generated/engine.js";

export type EngineBank = Input<ItemBank>;
export type EngineTestDesign = Input<TestDesign>;
