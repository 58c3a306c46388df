// The figures that a coordinator reports each spring. Nothing here is suppressed: the exports do that.

import { filterIndices } from "../../../base/typed-arrays.ts";
import { NO_SCHOOL_NAME, STATUSES } from "../../../cohort/cohort.ts";
import { spellsOf, studentsSeenFromEntry } from "../../../cohort/enrollment.ts";
import { lastRowsOf, lastYearOf } from "../../../cohort/students.ts";
import type { Engine } from "../../../engine/engine.ts";
import type { Observed } from "../../design/observe.ts";
import { crossTab } from "./cross-tab.ts";
import { levelReadersOf } from "./level-changes.ts";

/** In the last year, among tests that settle it. A null school or grade stands for all of them. */
export interface ProficientGroup {
  school: string | null;
  grade: number | null;
  students: number;
  proficient: number;
}

/** Among students who are seen from their first spring. A null grade or level stands for all of them. */
export interface MedianGroup {
  entryGrade: number | null;
  /** The whole level of the first test, in its lowest domain if it has several. 0 where it is unknown. */
  firstLevel: number | null;
  students: number;
  /** Null when more than half are still classified after `followedYears`. */
  medianYears: number | null;
  followedYears: number;
}

export interface Planning {
  proficient: ProficientGroup[];
  medians: MedianGroup[];
}

export function planningOf(engine: Engine, observed: Observed): Planning {
  return { proficient: proficientGroups(observed), medians: medianGroups(engine, observed) };
}

function proficientGroups({ cohort, profiles, metRule }: Observed): ProficientGroup[] {
  const lastYear = lastYearOf(cohort);
  // Without years there is no telling whose test is this year's.
  if (lastYear === null) return [];
  const outcomeOf = (row: number): number => {
    if (!profiles) return metRule?.[row] ?? Number.NaN;
    const status = STATUSES[profiles.status[row]];
    return status === "Not determined" ? Number.NaN : Number(status === "Proficient");
  };
  const rows = filterIndices(
    lastRowsOf(cohort),
    (row) => cohort.year?.[row] === lastYear && !Number.isNaN(outcomeOf(row)),
  );
  const schoolOf = (row: number) =>
    cohort.schools.length === 0 ? null : (cohort.schools[cohort.school[row]] ?? NO_SCHOOL_NAME);
  return crossTab(rows, (row) => ({ row: schoolOf(row), column: cohort.grade[row] })).map(
    ({ row, column, items }) => ({
      school: row,
      grade: column,
      students: items.length,
      proficient: items.filter((test) => outcomeOf(test) === 1).length,
    }),
  );
}

function medianGroups(engine: Engine, observed: Observed): MedianGroup[] {
  const { cohort, exited, enrollment } = observed;
  if (!exited.includes(1)) return [];
  const students = studentsSeenFromEntry(enrollment);
  const readers = levelReadersOf(observed);
  const placeOf = (student: number) => {
    const row = cohort.firstRow[student];
    const levels = readers.map((levelAt) => levelAt(row));
    const known = levels.filter((level) => !Number.isNaN(level));
    const level = known.length > 0 ? Math.floor(Math.min(...known)) : 0;
    return { row: cohort.grade[row], column: levels.length > 0 ? level : null };
  };
  return crossTab(students, placeOf).map(({ row, column, items }) => {
    const { atRisk, median } = engine.kaplanMeier(spellsOf(enrollment, Int32Array.from(items)));
    return {
      entryGrade: row,
      firstLevel: column,
      students: items.length,
      medianYears: median || null,
      followedYears: atRisk.length,
    };
  });
}
