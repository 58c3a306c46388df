import type { EngineModel } from "../../engine/values.ts";
import type { Encoding } from "../design/columns.ts";
import type { ModelOptions } from "../design/options.ts";
import type { ExitRule, ScoreSteps } from "../rules/exit-rule.ts";

/** Plain data, with nothing about any one student. */
export interface Specification {
  name: NonNullable<ModelOptions["model"]>;
  model: EngineModel;
  growth: Encoding;
  hazard: Encoding | null;
  /** The rule that was given, or else the one that was found in the file's exits. */
  rule: ExitRule | null;
  /** Students' and schools' slopes multiply the growth terms' `curve` instead of time. */
  curvedSlopes: boolean;
  /** These have an entry per score. */
  steps: ScoreSteps[];
  summaryWeights: number[];
  typicalErrors: number[];
  supportedGrades: number[];
  notes: string[];
}
