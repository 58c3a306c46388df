import { clockOf, lastRowsOf } from "../../../cohort/students.ts";
import type { Observed } from "../../design/observe.ts";

/** A test's level in each domain, or else the file's overall level. NaN where unknown. */
export function levelReadersOf({ cohort, profiles }: Observed): ((row: number) => number)[] {
  if (profiles) return profiles.levels.map((levels) => (row) => levels[row] || Number.NaN);
  const { levels } = cohort.scores[0];
  return levels ? [(row) => levels[row]] : [];
}

/** Per student, since the test a year before their last: a column for each of `levelReadersOf`. */
export function levelChangesOf(observed: Observed): Float64Array[] {
  const { cohort } = observed;
  const clock = clockOf(cohort);
  const lastRows = lastRowsOf(cohort);
  return levelReadersOf(observed).map((levelAt) =>
    new Float64Array(lastRows).map((last, student) => {
      const hasYearBefore = last > cohort.firstRow[student] && clock[last] - clock[last - 1] === 1;
      // WIDA's levels have one decimal.
      return hasYearBefore ? Math.round(10 * (levelAt(last) - levelAt(last - 1))) / 10 : Number.NaN;
    }),
  );
}
