import type { Observed } from "../../design/observe.ts";
import { earlierLevelReaderOf, levelReadersOf } from "../planning/level-changes.ts";

export interface ProgressMeasure {
  /** What follows "Made progress:" in the report. */
  definition: string;
  /** For a student's test: 1, 0, or NaN where it cannot be judged. */
  madeProgress(student: number, row: number): number;
}

/** A rise in level since the spring before. */
export function progressMeasureOf(observed: Observed): ProgressMeasure {
  const { firstRow, year } = observed.cohort;
  const readers = levelReadersOf(observed);
  const earlier = observed.profiles ? readers : [earlierLevelReaderOf(observed.cohort, "score")];
  const rise = readers.length > 1 ? "levels rose, adding up the domains" : "level rose";
  return {
    definition: `of those with a level the spring before too, those whose ${rise}. Your state's yearly targets may differ.`,
    madeProgress(student, row) {
      if (row === firstRow[student] || year?.[row] !== (year?.[row - 1] ?? 0) + 1) return Number.NaN;
      const changes = readers
        .map((levelAt, at) => levelAt(row) - earlier[at](row - 1))
        .filter((change) => !Number.isNaN(change));
      return changes.length > 0 ? Number(changes.reduce((sum, change) => sum + change) > 0) : Number.NaN;
    },
  };
}
