import type { CutEdit } from "../../standards/cuts.ts";
import type { Requirement } from "../../standards/test-definition.ts";
import type { Composite } from "../../standards/what-if.ts";

/** The id of a preset, the overall level that exits, or a rule of the user's own. */
export type RuleChoice = string | number | Requirement;

export interface CutChoices {
  /** These two are for a test that is judged by its overall score. */
  exitRule?: RuleChoice;
  /** Takes the place of the exit rule in coming springs. */
  whatIf?: RuleChoice;
  /** The same, for a test that is judged by its domains. */
  composite?: Composite;
  edits?: CutEdit[];
}

/** As far as forecasts reach, and so as far as cuts are needed. */
export { MAX_YEARS } from "../../engine/generated/constants.ts";
