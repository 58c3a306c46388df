import type { Observed } from "../design/observe.ts";
import type { Report } from "../planning/results.ts";
import { changeInLevels } from "../students/measure-results.ts";
import { judgedLevelsOf } from "../students/measures.ts";
import { NOT_JUDGED } from "../targets/results.ts";
import { GIVEN_TARGETS } from "../targets/rules.ts";

export interface ProgressMeasure {
  /** What follows "Made progress:" in the report. */
  definition: string;
  /** For a student's test: 1, 0, or NaN where it cannot be judged. */
  madeProgress(student: number, row: number): number;
}

/** The yearly target, where a rule for it was chosen, and otherwise a rise in level since the spring before. */
export function progressMeasureOf(observed: Observed, { students: { targets } }: Report): ProgressMeasure {
  if (targets?.about.isChosen) {
    const { rule, description } = targets.about;
    return {
      // A file's name is not for sharing.
      definition: `of those with a yearly target, those who met it. Targets are ${rule === GIVEN_TARGETS ? "those that the district supplied" : description}.`,
      madeProgress: (_, row) => (targets.met[row] === NOT_JUDGED ? Number.NaN : targets.met[row]),
    };
  }
  const { firstRow, year } = observed.cohort;
  const judged = judgedLevelsOf(observed);
  const rise = judged.length > 1 ? "levels rose, adding up the domains" : "level rose";
  return {
    definition: `of those with a level the spring before too, those whose ${rise}. Your state's yearly targets may differ.`,
    madeProgress(student, row) {
      if (row === firstRow[student] || year?.[row] !== (year?.[row - 1] ?? 0) + 1) return Number.NaN;
      const change = changeInLevels(judged, row - 1, row, year?.[row]);
      return Number.isNaN(change) ? change : Number(change > 0);
    },
  };
}
