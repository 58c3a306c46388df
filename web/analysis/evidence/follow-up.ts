// The moments at which a forecast could have been made, and what happened next.

import { countBy, distinctSorted } from "../../base/arrays.ts";
import { filterIndices, indicesWhere, pick } from "../../base/typed-arrays.ts";
import { UNKNOWN_OUTCOME } from "../../cohort/cohort.ts";
import { wholeYears } from "../../cohort/coverage.ts";
import { clockOf, studentOfEachRow } from "../../cohort/students.ts";
import type { Observed } from "../design/observe.ts";
import { findExitFreeYears } from "../design/screening.ts";

export const HORIZONS = [1, 2, 3];

/** Of a year's tests: with fewer outcomes than this, they are not in yet. */
const SHARE_KNOWN = 0.25;

export interface Calendar {
  /** Those that the files cover, up to the last whose outcomes are known. Horizons count these. */
  springs: number[];
  /** Those of `springs` after which next to nobody exited. */
  exitFree: number[];
  /** The same, but with no usual spring after them: their exits may be yet to be entered. Not among `springs`. */
  pending: number[];
}

/** An entry per forecast. */
export interface Origins {
  student: Int32Array;
  lastRow: Int32Array;
  /** How many of the next springs have a known outcome, and 1 if the last of them is an exit. */
  followed: Int32Array;
  exited: Int32Array;
}

export function calendarOf(observed: Observed): Calendar {
  const { cohort, exited } = observed;
  const clock = clockOf(cohort);
  const tests = countBy(clock, (year) => year);
  const known = countBy(
    indicesWhere(clock.length, (row) => exited[row] !== UNKNOWN_OUTCOME),
    (row) => clock[row],
  );
  const tested = distinctSorted(tests.keys()).filter(
    (year) => !cohort.year || wholeYears(cohort.coverage).includes(year),
  );
  const exitFree = findExitFreeYears(observed);
  const last = tested.findLastIndex(
    (year) => !exitFree.includes(year) && (known.get(year) ?? 0) >= SHARE_KNOWN * (tests.get(year) ?? 0),
  );
  const springs = tested.slice(0, last + 1);
  return {
    springs,
    exitFree: exitFree.filter((year) => springs.includes(year)),
    pending: exitFree.filter((year) => tested.indexOf(year) > last),
  };
}

/** A spring for each horizon that the calendar reaches. */
export function springsAfter({ springs }: Calendar, year: number): number[] {
  return springs.filter((spring) => spring > year).slice(0, HORIZONS.length);
}

/** How many of those springs come before the first exit-free one. */
export function usualSpringsAfter(calendar: Calendar, year: number): number {
  const springs = springsAfter(calendar, year);
  const first = springs.findIndex((spring) => calendar.exitFree.includes(spring));
  return first < 0 ? springs.length : first;
}

/** Every wanted test that is followed by a known outcome in the calendar's next spring. */
export function originsOf(
  observed: Observed,
  calendar: Calendar,
  isWanted = (_student: number, _row: number) => true,
): Origins {
  const clock = clockOf(observed.cohort);
  const owner = studentOfEachRow(observed.cohort);
  const followed = new Int32Array(owner.length);
  const exited = new Int32Array(owner.length);
  const lastRow = filterIndices(
    indicesWhere(owner.length - 1, (row) => owner[row + 1] === owner[row] && isWanted(owner[row], row)),
    (row) => {
      [followed[row], exited[row]] = follow(observed, owner[row], springsAfter(calendar, clock[row]));
      return followed[row] > 0;
    },
  );
  return { ...pickEach({ student: owner, followed, exited }, lastRow), lastRow };
}

export function pickEach<Columns extends Record<keyof Columns, Int32Array>>(
  columns: Columns,
  entries: Int32Array,
): Columns {
  return Object.fromEntries(
    Object.entries<Int32Array>(columns).map(([name, column]) => [name, pick(column, entries)]),
  ) as Columns;
}

/** A student is lost at the first missed test. Counting those who come back would count only those who stayed. */
function follow(
  { cohort, enrollment }: Observed,
  student: number,
  springs: number[],
): [followed: number, exited: number] {
  const tested = clockOf(cohort).subarray(cohort.firstRow[student], cohort.firstRow[student + 1]);
  for (const [before, year] of springs.entries()) {
    const outcome = year >= enrollment.lastTested[student] ? enrollment.outcome[student] : 0;
    if (outcome === 1) return [before + 1, 1];
    if (outcome === UNKNOWN_OUTCOME || !tested.includes(year)) return [before, 0];
  }
  return [springs.length, 0];
}
