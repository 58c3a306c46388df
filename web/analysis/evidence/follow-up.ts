// The moments at which a forecast could have been made, and what happened next.

import { countBy, distinctSorted, indices } from "../../base/arrays.ts";
import { UNKNOWN_OUTCOME } from "../../cohort/cohort.ts";
import { clockOf, everyStudent, lastRowOf, rowsOf } from "../../cohort/students.ts";
import type { Observed } from "../design/observe.ts";

export const HORIZONS = [1, 2, 3];

/** Beside the busiest year: with fewer tests than this, the test was not given. */
const SHARE_IN_A_TESTED_YEAR = 0.02;
/** Of a year's tests: with fewer outcomes than this, they are not in yet. */
const SHARE_KNOWN = 0.25;

export interface Origin {
  student: number;
  lastRow: number;
  /** Years from `lastRow` to each of the next springs in the calendar. */
  ahead: number[];
  followed: number;
  exited: boolean;
}

/** The springs in which the test was given, up to the last whose outcomes are known. Horizons count these. */
export function calendarOf({ cohort, exited }: Observed): number[] {
  const clock = clockOf(cohort);
  const tests = countBy(clock, (year) => year);
  const known = countBy(
    indices(clock.length).filter((row) => exited[row] !== UNKNOWN_OUTCOME),
    (row) => clock[row],
  );
  const fewest = cohort.year ? SHARE_IN_A_TESTED_YEAR * Math.max(...tests.values()) : 0;
  const tested = distinctSorted(tests.keys()).filter((year) => (tests.get(year) ?? 0) >= fewest);
  const last = tested.findLastIndex((year) => (known.get(year) ?? 0) >= SHARE_KNOWN * (tests.get(year) ?? 0));
  return tested.slice(0, last + 1);
}

/** Every test that is followed by a known outcome in the calendar's next spring. */
export function originsOf(observed: Observed, calendar: number[]): Origin[] {
  const { cohort } = observed;
  const clock = clockOf(cohort);
  return everyStudent(cohort)
    .flatMap((student) =>
      rowsOf(cohort, student)
        .slice(0, -1)
        .map((lastRow) => {
          const springs = calendar.filter((year) => year > clock[lastRow]).slice(0, HORIZONS.length);
          const ahead = springs.map((year) => year - clock[lastRow]);
          return { student, lastRow, ahead, ...follow(observed, student, lastRow, springs) };
        }),
    )
    .filter(({ followed }) => followed > 0);
}

/** A student is lost at the first missed test. Counting those who come back would count only those who stayed. */
function follow(
  { cohort, exited }: Observed,
  student: number,
  from: number,
  springs: number[],
): Pick<Origin, "followed" | "exited"> {
  const clock = clockOf(cohort);
  const last = lastRowOf(cohort, student);
  let row = from;
  for (const [before, year] of springs.entries()) {
    while (row < last && clock[row + 1] <= year) row++;
    if (exited[row] === 1) return { followed: before + 1, exited: true };
    if (clock[row] !== year || (row === last && exited[row] === UNKNOWN_OUTCOME)) {
      return { followed: before, exited: false };
    }
  }
  return { followed: springs.length, exited: false };
}
