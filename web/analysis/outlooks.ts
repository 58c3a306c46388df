// Which springs are forecast, and from what.
import { UNKNOWN_OUTCOME } from "../io/cohort.ts";
import { indices } from "./arrays.ts";
import type { Moments } from "./columns.ts";
import { hasScore, momentsOf, type Observed } from "./observe.ts";
import { obstaclesOf, reachOf } from "./obstacles.ts";
import type { Specification } from "./specify.ts";
import { lastRowOf, studentOfEachRow } from "./students.ts";
import { indicesWhere, pick } from "./typed-arrays.ts";

/** An outlook is some springs to forecast for a student, from the tests up to and including `lastRow`. */
export interface Outlooks {
  student: Int32Array;
  lastRow: Int32Array;
  /** Outlook `i` has springs `firstSpring[i]` up to `firstSpring[i + 1]`. */
  firstSpring: Int32Array;
  springs: Moments;
}

/**
 * A student is taken to move up a grade a year, and to keep the covariates of `lastRow`. Where that is before
 * the student's first row, years count from the first.
 */
export function outlooksOf(
  observed: Observed,
  { student, lastRow }: Pick<Outlooks, "student" | "lastRow">,
  yearsAhead: (outlook: number) => number[],
): Outlooks {
  const firstSpring = new Int32Array(student.length + 1);
  for (let outlook = 0; outlook < student.length; outlook++)
    firstSpring[outlook + 1] = firstSpring[outlook] + yearsAhead(outlook).length;
  const rows = new Int32Array(firstSpring[student.length]);
  for (let outlook = 0; outlook < student.length; outlook++) {
    const row = Math.max(lastRow[outlook], observed.cohort.firstRow[student[outlook]]);
    for (let spring = firstSpring[outlook]; spring < firstSpring[outlook + 1]; spring++) rows[spring] = row;
  }
  const springs = momentsOf(observed, rows);
  for (let outlook = 0; outlook < student.length; outlook++) {
    yearsAhead(outlook).forEach((years, spring) => {
      springs.time[firstSpring[outlook] + spring] += years;
      springs.grade[firstSpring[outlook] + spring] += years;
    });
  }
  return { student, lastRow, firstSpring, springs };
}

export function hasScoreUpTo(observed: Observed, student: number, lastRow: number): boolean {
  for (let row = observed.cohort.firstRow[student]; row <= lastRow; row++) {
    if (hasScore(observed, row)) return true;
  }
  return false;
}

export interface ComingOutlooks extends Outlooks {
  /** Why an outlook has fewer springs than were asked for, if it has. */
  stopReasonOf(outlook: number): string | null;
}

/** From each student's last test, for up to `years` years. */
export function comingOutlooks(
  observed: Observed,
  specification: Specification,
  student: Int32Array,
  years: number,
): ComingOutlooks {
  const obstacles = obstaclesOf(observed, specification);
  const lastRow = student.map((one) => lastRowOf(observed.cohort, one));
  const upTo = indices(years + 1).map((reach) => indices(reach + 1, 1));
  const isScored = (outlook: number): boolean => hasScoreUpTo(observed, student[outlook], lastRow[outlook]);
  const reach = lastRow.map((row, outlook) => (isScored(outlook) ? reachOf(obstacles, row, upTo[years]) : 0));
  return {
    ...outlooksOf(observed, { student, lastRow }, (outlook) => upTo[reach[outlook]]),
    stopReasonOf(outlook) {
      if (!isScored(outlook)) return "The student has no usable score to forecast from.";
      return reach[outlook] < years ? obstacles(lastRow[outlook], reach[outlook] + 1) : null;
    },
  };
}

/**
 * Every forecast of a student's next test that can be checked against its outcome, in row `lastRow + 1`.
 * Of that row, only its date is used.
 */
export function checkableOutlooks(observed: Observed, specification: Specification): Outlooks {
  const { cohort, time, exited } = observed;
  const obstacles = obstaclesOf(observed, specification);
  const owner = studentOfEachRow(cohort);
  const yearsToNext = (row: number): number => Math.max(1, Math.round(time[row + 1] - time[row]));
  const lastRow = indicesWhere(
    owner.length - 1,
    (row) =>
      owner[row + 1] === owner[row] &&
      exited[row + 1] !== UNKNOWN_OUTCOME &&
      hasScoreUpTo(observed, owner[row], row) &&
      !obstacles(row, yearsToNext(row)),
  );
  return outlooksOf(observed, { student: pick(owner, lastRow), lastRow }, (outlook) => [
    yearsToNext(lastRow[outlook]),
  ]);
}
