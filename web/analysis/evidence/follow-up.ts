// The moments at which a forecast could have been made, and what happened next.

import { countBy, distinctSorted, indices } from "../../base/arrays.ts";
import { UNKNOWN_OUTCOME } from "../../cohort/cohort.ts";
import { clockOf, everyStudent, rowsOf } from "../../cohort/students.ts";
import type { Observed } from "../design/observe.ts";

export const HORIZONS = [1, 2, 3];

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

/** The springs that the files cover, up to the last whose outcomes are known. Horizons count these. */
export function calendarOf({ cohort, exited }: Observed): number[] {
  const clock = clockOf(cohort);
  const tests = countBy(clock, (year) => year);
  const known = countBy(
    indices(clock.length).filter((row) => exited[row] !== UNKNOWN_OUTCOME),
    (row) => clock[row],
  );
  const tested = distinctSorted(tests.keys()).filter(
    (year) => !cohort.year || cohort.coverage.years.includes(year),
  );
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
          return { student, lastRow, ahead, ...follow(observed, student, springs) };
        }),
    )
    .filter(({ followed }) => followed > 0);
}

/** A student is lost at the first missed test. Counting those who come back would count only those who stayed. */
function follow(
  { cohort, enrollment }: Observed,
  student: number,
  springs: number[],
): Pick<Origin, "followed" | "exited"> {
  const tested = clockOf(cohort).subarray(cohort.firstRow[student], cohort.firstRow[student + 1]);
  for (const [before, year] of springs.entries()) {
    const outcome = year >= enrollment.lastTested[student] ? enrollment.outcome[student] : 0;
    if (outcome === 1) return { followed: before + 1, exited: true };
    if (outcome === UNKNOWN_OUTCOME || !tested.includes(year)) return { followed: before, exited: false };
  }
  return { followed: springs.length, exited: false };
}
