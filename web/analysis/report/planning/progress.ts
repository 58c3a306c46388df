// Where each student stands in time, and how their levels moved.

import { tally } from "../../../base/typed-arrays.ts";
import { UNKNOWN_YEAR } from "../../../cohort/cohort.ts";
import { clockOf, lastRowsOf } from "../../../cohort/students.ts";
import type { Observed } from "../../design/observe.ts";
import { studentsWithKnownEntry } from "../cohort-summary.ts";
import type { StudentTable } from "../student-table.ts";

/** A test's level in each domain, or else the file's overall level. NaN where unknown. */
export function levelReadersOf({ cohort, profiles }: Observed): ((row: number) => number)[] {
  if (profiles) return profiles.levels.map((levels) => (row) => levels[row] || Number.NaN);
  const { levels } = cohort.scores[0];
  return levels ? [(row) => levels[row]] : [];
}

export function progressOf(observed: Observed): Pick<StudentTable, "yearsClassified" | "levelChanges"> {
  const { cohort, partway } = observed;
  const clock = clockOf(cohort);
  const lastRows = lastRowsOf(cohort);
  const seenFromEntry = tally(studentsWithKnownEntry(cohort), lastRows.length);
  const yearsClassified = lastRows.map((last, student) => {
    const first = cohort.firstRow[student];
    const entry = (cohort.year && cohort.entryYear?.[student]) ?? UNKNOWN_YEAR;
    if (entry !== UNKNOWN_YEAR) return clock[last] - Math.min(entry, clock[first]) + 1;
    return seenFromEntry[student] && !partway[first] ? clock[last] - clock[first] + 1 : UNKNOWN_YEAR;
  });
  const levelChanges = levelReadersOf(observed).map((levelAt) =>
    new Float64Array(lastRows).map((last, student) => {
      const hasYearBefore = last > cohort.firstRow[student] && clock[last] - clock[last - 1] === 1;
      // WIDA's levels have one decimal.
      return hasYearBefore ? Math.round(10 * (levelAt(last) - levelAt(last - 1))) / 10 : Number.NaN;
    }),
  );
  return { yearsClassified, levelChanges };
}
