// The caseload of any group of schools and of grades or levels, for the screen and for the shared tables.

import type { CaseloadCells, CaseloadSpring, Range } from "../../engine/values.ts";
import type { Caseload } from "./caseload.ts";
import type { Span } from "./merge-groups.ts";
import { rangeOfPart } from "./ranges.ts";

export type CaseloadSide = "byGrade" | "byLevel";

export interface CaseloadGroup extends Record<keyof CaseloadCells, number> {
  students: Range;
}

/** Returns a function of the schools' slots and of the grades or levels, which by default are all of them. */
export function caseloadGroupsIn(
  spring: CaseloadSpring,
  side: CaseloadSide,
): (slots: number[], span?: Span) => CaseloadGroup {
  const totalVariance = spring.byGrade.variance.values.reduce((sum, variance) => sum + variance, 0);
  return (slots, span) => {
    const cells = spring[span ? side : "byGrade"];
    const [first, last] = span ?? [0, cells.heading.columns - 1];
    const sumOf = (figure: keyof CaseloadCells): number => {
      const { columns, values } = cells[figure];
      let sum = 0;
      for (const slot of slots) for (let at = first; at <= last; at++) sum += values[slot * columns + at];
      return sum;
    };
    const [heading, continuing, arrived, variance] = (
      ["heading", "continuing", "arrived", "variance"] as const
    ).map(sumOf);
    const students = rangeOfPart(continuing + arrived, variance, spring.total, totalVariance);
    return { heading, continuing, arrived, variance, students };
  };
}

export function staffFor(students: number, studentsPerTeacher: number | undefined): number | null {
  return studentsPerTeacher ? Math.round((10 * students) / studentsPerTeacher) / 10 : null;
}

/** Why the caseload falls short, if it does. */
export function caseloadWarning({ learnedFrom, arrivals }: Caseload): string | null {
  return learnedFrom.length === 0 && arrivals === 0
    ? "The caseload has no arrivals, since the files do not cover two springs in a row. Add the year before, or set the arrivals and the share who leave."
    : null;
}
