// Levels of a test that is judged by its overall score.

import type { LatestResult } from "../../analysis/students/latest-results.ts";
import type { AboutTest } from "../../analysis/students/results.ts";
import { countOf } from "../../base/wording.ts";
import type { Part } from "../../cohort/cohort.ts";
import { levelText } from "../../standards/ladders.ts";
import { levelsOf, type ScoreName } from "../../standards/test-definition.ts";
import { capitalised } from "./students.ts";

export function partTitle(part: Part): string {
  return part === "oral" || part === "written" ? `${capitalised(part)} language` : capitalised(part);
}

export function shownLevel(test: AboutTest, of: ScoreName, level: number): string {
  return levelText({ levels: levelsOf(test, of) }, level);
}

export function levelName(test: AboutTest, of: ScoreName, level: number): string | null {
  return levelsOf(test, of)?.names?.[Math.floor(level) - 1] || null;
}

/** Null where next spring's cut is unknown. */
export function pointsPhrase(
  test: AboutTest,
  of: ScoreName,
  { pointsNeeded, goalLevel, goalCut }: LatestResult,
): string | null {
  if (pointsNeeded === null || goalCut === null) return null;
  const goal =
    goalLevel === null ? `cut score of ${Math.ceil(goalCut)}` : `level ${shownLevel(test, of, goalLevel)}`;
  return pointsNeeded > 0
    ? `${countOf(pointsNeeded, "point")} to next spring's ${goal}`
    : `This score would reach next spring's ${goal}`;
}
