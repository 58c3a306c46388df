import type { Domain } from "../../cohort/cohort.ts";
import type { Requirement } from "../../standards/test-definition.ts";

/** One cut that the user typed. A null score takes the cut away. */
export interface CutEdit {
  grade: number;
  of: "score" | "score2" | Domain;
  /** For a domain: the level, 2 to 5, whose lowest score this is. */
  level?: number;
  score: number | null;
}

/** The id of a preset, the overall level that exits, or a rule of the user's own. */
export type RuleChoice = string | number | Requirement;

export interface CutChoices {
  /** These two are for a test that is judged by its overall score. */
  exitRule?: RuleChoice;
  /** Takes the place of the exit rule in coming springs. */
  whatIf?: RuleChoice;
  edits?: CutEdit[];
}

/** As far as forecasts reach, and so as far as cuts are needed. */
export { MAX_YEARS } from "../../engine/generated/constants.ts";

export const INTERPOLATED = "interpolated between whole levels";
export const TYPED_IN = "Typed in";
export const FROM_LEVELS = "Estimated from the levels in your files";
export const FROM_EXITS = "Estimated from the exits in the files";
