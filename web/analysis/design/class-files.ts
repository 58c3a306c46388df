// A class's files often begin later than those that a saved model was fitted on. Its students' first tests are then
// ones that the district knew more about.

import type { Cohort } from "../../cohort/cohort.ts";
import { firstRowsOf } from "../../cohort/students.ts";
import type { Observed } from "./observe.ts";

/**
 * For a student whose earlier years the files hide, and who has one test, two or three: what is added to each coming
 * one, in SDs of the scores. A date of entry tells of those years, and without it they are only likely.
 */
export type ClassLeads = Record<"dated" | "undated", number[]>;

export const NO_LEADS: ClassLeads = { dated: [], undated: [] };

export interface ClassFiles {
  /** Where the fitted files began. */
  firstYear: number | null;
  lowestGrade: number;
  leads: ClassLeads;
}

export const classFilesOf = ({ coverage }: Cohort, leads = NO_LEADS): ClassFiles => ({
  firstYear: coverage.years[0] ?? null,
  lowestGrade: coverage.lowestGrade,
  leads,
});

/** Whether the fitted files would have shown a test before this one. No other student's rows bear on it. */
export function isLaterThan(
  { firstYear, lowestGrade }: ClassFiles,
  { year, grade }: Cohort,
  row: number,
): boolean {
  return year !== null && firstYear !== null && year[row] > firstYear && grade[row] > lowestGrade;
}

/** Per student. `partway` is each row's chance of being so. */
export function leadsOf(
  files: ClassFiles,
  { cohort, unseenYears }: Observed,
  partway: ArrayLike<number>,
): Float64Array {
  return Float64Array.from(firstRowsOf(cohort), (row, student) => {
    if (!isLaterThan(files, cohort, row)) return 0;
    const earlierTests = cohort.firstRow[student + 1] - row - 1;
    // One who has a date and came later is a transfer, whose earlier tests the district lacks too.
    return unseenYears[row] > 0 && cohort.year?.[row] === cohort.coverage.years[0]
      ? (files.leads.dated[earlierTests] ?? 0)
      : partway[row] * (files.leads.undated[earlierTests] ?? 0);
  });
}
