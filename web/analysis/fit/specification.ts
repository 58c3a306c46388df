import type { EngineModel, NewcomerOdds } from "../../engine/values.ts";
import type { ClassFiles } from "../design/class-files.ts";
import type { Encoding } from "../design/columns.ts";
import type { ModelOptions } from "../design/options.ts";
import { type Rescaling, type ScoreScale, scaleOf } from "../design/rescaling.ts";
import type { Screening } from "../design/screening.ts";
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
  /** For the combined forecaster. The joint model alone takes the data as they are. */
  screening: Screening | null;
  /** Only with `screening`, whose norms it rests on, and only where each of the rule's conditions is on one score. */
  rescaling: Rescaling;
  /** Only with `screening`. Without them, a student who may be part-way is taken to be. */
  newcomerOdds: NewcomerOdds | null;
  classFiles: ClassFiles;
  notes: string[];
}

/** An entry per score. Whatever goes into the engine, or comes out of it, is on the model's scale. */
export function scalesOf({
  rescaling,
  screening,
  steps,
}: Pick<Specification, "rescaling" | "screening" | "steps">): ScoreScale[] {
  return steps.map((_, score) => scaleOf(rescaling, screening?.norms[score] ?? []));
}
