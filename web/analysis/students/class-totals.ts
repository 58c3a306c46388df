import { exitChanceOf, type StudentTable } from "./student-table.ts";

export interface ClassTotals {
  /** Those who have a chance of exit in the coming spring, and its sum. */
  forecast: number;
  exits: number;
  /** The same for their targets. */
  aimed: number;
  targetsMet: number;
}

/** A student who awaits results is left out, since their next spring is not the coming one. */
export function expectedOf(students: StudentTable, entries: ArrayLike<number>): ClassTotals {
  const totals = { forecast: 0, exits: 0, aimed: 0, targetsMet: 0 };
  const { year, yearsToNext, comingYear, targets } = students;
  for (let at = 0; at < entries.length; at++) {
    const entry = entries[at];
    const exit = exitChanceOf(students, entry, 0);
    if (Number.isNaN(exit) || (year && year[entry] + yearsToNext[entry] !== comingYear)) continue;
    totals.forecast++;
    totals.exits += exit;
    const target = targets?.chance?.[entry] ?? Number.NaN;
    if (Number.isNaN(target)) continue;
    totals.aimed++;
    totals.targetsMet += target;
  }
  return totals;
}
