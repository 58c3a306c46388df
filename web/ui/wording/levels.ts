import type { MeasureResult } from "../../analysis/students/measure-results.ts";
import type { AboutTest } from "../../analysis/students/results.ts";
import { levelText } from "../../standards/ladders.ts";
import { levelsOf, type ScoreName } from "../../standards/test-definition.ts";

export function levelName(test: AboutTest, of: ScoreName, level: number): string | null {
  return levelsOf(test, of)?.names?.[Math.floor(level) - 1] || null;
}

/** Since the year before. Across a reset there is no up or down. */
export function changeWords(
  test: AboutTest,
  of: ScoreName,
  { change, levelBefore, level }: MeasureResult,
): string | null {
  if (level === null || levelBefore === null) return null;
  if (change === null)
    return `Was ${levelText(test, levelBefore, of)}${of === "score" ? " (old levels)" : ""}`;
  return change === 0
    ? "No change"
    : `${change > 0 ? "Up" : "Down"} ${levelText(test, Math.abs(change), of)}`;
}
