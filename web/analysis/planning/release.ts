// What every shared table is made from. One policy holds for all of them, whichever is asked for.

import type { Engine } from "../../engine/engine.ts";
import type { Observed } from "../design/observe.ts";
import type { CaseloadChoices } from "./caseload.ts";
import type { PastGrowth, WithoutGrowth } from "./growth.ts";
import type { Keeps } from "./planning.ts";
import type { Report } from "./results.ts";

export interface Release {
  engine: Engine;
  observed: Observed;
  report: Report;
  /** On the edge of a band. */
  smallest: number;
  /** Per student, 1 for those whom a filter keeps. Null for everyone. */
  kept: Uint8Array | null;
  caseload: CaseloadChoices;
  longTermYears: number;
  /** Worked out when it is first asked for. */
  growth(): PastGrowth | WithoutGrowth;
}

/** The same figures for everyone, and for those who are kept. Groups are always planned on the first. */
export function wholeAndKept<Figures>(
  { kept }: Pick<Release, "kept">,
  figuresOf: (keeps: Keeps) => Figures,
): [whole: Figures, kept: Figures] {
  const whole = figuresOf(() => true);
  return [whole, kept ? figuresOf((student) => kept[student] === 1) : whole];
}

/** Those whom a filter leaves out are a group too, which the table of everyone would show by subtraction. */
export function mayShow({ smallest }: Pick<Release, "smallest">, kept: number, whole: number): boolean {
  return kept >= smallest && (whole - kept < 1e-6 || whole - kept >= smallest);
}
