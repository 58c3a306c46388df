// One form for every cut that is not in a definition's tables: from a cuts file, typed in, or shown by the files.

import type { Domain, ScoreName } from "./test-definition.ts";

/** Null for a test without a year. */
export type Spring = number | null | undefined;

/** The first and the last spring in which something holds. */
export interface Span {
  from?: number;
  until?: number;
}

/** Without a spring, the latest. */
export function holdsIn({ from = 0, until = Infinity }: Span, spring: Spring): boolean {
  return (spring ?? Infinity) >= from && (spring ?? Infinity) <= until;
}

/** `score2` is a second test's score, which has no levels. */
export type Measure = ScoreName | "score2";

/** What the levels in a file show of a cut: it is above `below`, and no higher than `reached`. */
export interface Bracket {
  /** The highest score under the level. Null if nobody was under it. */
  below: number | null;
  /** The lowest score at the level or over it. Null if nobody reached it. */
  reached: number | null;
}

export interface Cut extends Span {
  of: Measure;
  grade: number;
  /** The level that begins at the score. Without one, it is the lowest score that exits. */
  level?: number;
  /** Null takes a cut away. */
  score: number | null;
  /** For a cut that outlasts a scale: a spring of the scale that it is on. */
  onScaleOf?: number;
  source: string;
  /** For one that was estimated from the files. */
  bracket?: Bracket;
}

/** One cut that the user typed. */
export type CutEdit = Pick<Cut, "grade" | "level" | "score"> & { of: "score" | "score2" | Domain };

export const INTERPOLATED = "interpolated between whole levels";
export const TYPED_IN = "Typed in";
export const FROM_LEVELS = "Estimated from the levels in your files";
export const FROM_EXITS = "Estimated from the exits in the files";

export function sourcesOf(cuts: Cut[]): string[] {
  return [...new Set(cuts.flatMap(({ source }) => source.split("; ")))];
}

export function describeBracket({ below, reached }: Bracket): string {
  if (below === null) return `${reached} or less`;
  if (reached === null) return `above ${below}`;
  const lowest = Math.floor(below) + 1;
  return lowest >= reached ? `${reached}` : `${lowest} to ${reached}`;
}
