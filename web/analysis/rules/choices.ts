import type { Domain } from "../../cohort/cohort.ts";

/** One cut that the user typed. A null score takes the cut away. */
export interface CutEdit {
  grade: number;
  of: "score" | "score2" | Domain;
  /** For a domain: the level, 2 to 5, whose lowest score this is. */
  level?: number;
  score: number | null;
}

export interface CutChoices {
  /** For a test with one score: the id of a preset, or the overall level that exits. */
  exitRule?: string | number;
  edits?: CutEdit[];
}

export const TYPED_IN = "Typed in";
export const FROM_LEVELS = "Estimated from the levels in your files";
export const FROM_EXITS = "Estimated from the exits in the files";
