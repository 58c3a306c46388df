import type { Source } from "../source.ts";

/** What the tests show, for a roster to be judged against. */
export interface Tested {
  ids: string[];
  /** The headers that hold them. */
  idHeaders: string[];
  /** Per id. NaN without a test, or without years. */
  firstSpring: Float32Array;
  lastSpring: Float32Array;
  newestSpring: number | null;
}

/** The rosters' records, and whose each is. */
export interface RosterRows {
  source: Source;
  /** An index into `Tested.ids`, or `NO_LABEL`. */
  students: Int32Array;
  /** The same number for each row of one child, tested or not. */
  children: Int32Array;
  childCount: number;
}
