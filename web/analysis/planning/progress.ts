// Where each student stands in time, and how their levels moved.
import { UNKNOWN_YEAR } from "../../io/cohort.ts";
import { studentsWithKnownEntry } from "../cohort-summary.ts";
import type { Observed } from "../observe.ts";
import type { StudentSummary } from "../results.ts";
import { everyStudent, lastRowOf } from "../students.ts";

/** An entry per domain, or one for the file's overall level. NaN where unknown. */
export function levelsAt({ cohort, profiles }: Observed, row: number): number[] {
  if (profiles) return profiles.levels.map((levels) => levels[row] || Number.NaN);
  const { levels } = cohort.scores[0];
  return levels ? [levels[row]] : [];
}

export function progressOf(observed: Observed): Pick<StudentSummary, "yearsClassified" | "levelChanges">[] {
  const { cohort, partway } = observed;
  const clock = cohort.year ?? cohort.grade;
  const seenFromEntry = new Set(studentsWithKnownEntry(cohort));
  return everyStudent(cohort).map((student) => {
    const [first, last] = [cohort.firstRow[student], lastRowOf(cohort, student)];
    const entry = (cohort.year && cohort.entryYear?.[student]) ?? UNKNOWN_YEAR;
    const isKnown = entry !== UNKNOWN_YEAR || (seenFromEntry.has(student) && !partway[first]);
    const start = entry === UNKNOWN_YEAR ? clock[first] : Math.min(entry, clock[first]);
    const before = last > first && clock[last] - clock[last - 1] === 1 ? levelsAt(observed, last - 1) : [];
    // WIDA's levels have one decimal.
    const changes = levelsAt(observed, last).map((level, at) => Math.round(10 * (level - before[at])) / 10);
    return {
      yearsClassified: isKnown ? clock[last] - start + 1 : null,
      levelChanges: changes.every(Number.isNaN)
        ? null
        : changes.map((change) => (Number.isNaN(change) ? null : change)),
    };
  });
}
