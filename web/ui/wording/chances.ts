// A forecast is never shown as certain, nor more finely than it is known.
import { nearestFive } from "../../base/wording.ts";
import type { Range } from "../../engine/values.ts";
import { span } from "./numbers.ts";

function worded(
  probability: number,
  below: string,
  above: string,
  between: (value: number) => string,
): string {
  const rounded = nearestFive(probability);
  if (rounded < 5) return below;
  return rounded > 95 ? above : between(rounded);
}

export function chance(probability: number): string {
  return worded(probability, "under 5%", "over 95%", (value) => `${value}%`);
}

/** For a chart label, where words do not fit. */
export function shortChance(probability: number): string {
  return worded(probability, "<5%", ">95%", (value) => `${value}%`);
}

/** A range that starts under 5 or ends over 95 is told by its other end, since "under 5% to 10%" reads badly. */
function openEnd({ low, high }: Range): "low" | "high" | null {
  const [from, to] = [nearestFive(low), nearestFive(high)];
  if (from < 5 && to >= 5 && to <= 95) return "low";
  return to > 95 && from >= 5 && from <= 95 ? "high" : null;
}

export function chanceRange(range: Range): string {
  const open = openEnd(range);
  if (open === "low") return `up to ${chance(range.high)}`;
  return open === "high" ? `${chance(range.low)} or more` : span(range, chance);
}

/** Completes "Of 100 students, ... exit". */
export function ofHundred(probability: number): string {
  return worded(probability, "fewer than 5", "more than 95", (value) => `about ${value}`);
}

/** How many of 100 icons to fill: the number in the sentence, and never none or all. */
export function filledIcons(probability: number): number {
  return Math.min(98, Math.max(2, nearestFive(probability)));
}
