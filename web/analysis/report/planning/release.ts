// What every shared table is made from. One policy holds for all of them, whichever is asked for.

import type { Engine } from "../../../engine/engine.ts";
import type { Range } from "../../../engine/values.ts";
import type { Observed } from "../../design/observe.ts";
import type { Report } from "../results.ts";

export interface Release {
  engine: Engine;
  observed: Observed;
  report: Report;
  /** On the edge of a band. */
  smallest: number;
  /** Per student, 1 for those whom a filter keeps. Null for everyone. */
  kept: Uint8Array | null;
}

export type Keeps = (student: number) => boolean;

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

/** The normal quantile at the end of an 80% range. */
const RANGE_END = 1.2816;

/**
 * The range of part of a total, from the engine's range of that total. The variances are those of chance alone.
 * What the total's range has beyond that is common to its students, and is shared out in proportion.
 */
export function rangeOfPart(estimate: number, variance: number, total: Range, totalVariance: number): Range {
  const share = totalVariance > 0 ? variance / totalVariance : 0;
  const reach = (ofTotal: number): number => {
    const byChance = Math.min(ofTotal ** 2, RANGE_END ** 2 * totalVariance);
    return Math.sqrt(byChance * share + (ofTotal ** 2 - byChance) * share ** 2);
  };
  return {
    estimate,
    low: Math.max(0, estimate - reach(total.estimate - total.low)),
    high: estimate + reach(total.high - total.estimate),
  };
}
