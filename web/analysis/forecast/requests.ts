// Which springs are forecast, and from what.

import { indices } from "../../base/arrays.ts";
import { indicesWhere, pick } from "../../base/typed-arrays.ts";
import { type Cohort, UNKNOWN_OUTCOME } from "../../cohort/cohort.ts";
import { nextTestOf } from "../../cohort/enrollment.ts";
import type { Occasions } from "../../cohort/occasions.ts";
import { lastRowOf, studentOfEachRow } from "../../cohort/students.ts";
import type { EngineRequests } from "../../engine/values.ts";
import { hasScore, type Observed, occasionsOf } from "../design/observe.ts";
import { hasEstimate } from "../design/starting-scores.ts";
import { engineOccasionsOf } from "../fit/engine-input.ts";
import type { Specification } from "../fit/specification.ts";
import { NO_SCORE, type PoolSpecification, unsupportedRangeOf } from "./support.ts";

/** A request is some springs to forecast for a student, from the tests up to and including `lastRow`. */
export interface PredictionRequests {
  student: Int32Array;
  lastRow: Int32Array;
  /** Request `i` has springs `firstSpring[i]` up to `firstSpring[i + 1]`. */
  firstSpring: Int32Array;
  springs: Occasions;
}

/**
 * A student is taken to move up a grade a year, and to keep the covariates of `lastRow`. Where that is before
 * the student's first row, years count from the first.
 */
export function requestsOf(
  observed: Observed,
  { student, lastRow }: Pick<PredictionRequests, "student" | "lastRow">,
  yearsAhead: (request: number) => number[],
): PredictionRequests {
  const firstSpring = new Int32Array(student.length + 1);
  for (let request = 0; request < student.length; request++)
    firstSpring[request + 1] = firstSpring[request] + yearsAhead(request).length;
  const rows = new Int32Array(firstSpring[student.length]);
  for (let request = 0; request < student.length; request++) {
    const row = Math.max(lastRow[request], observed.cohort.firstRow[student[request]]);
    for (let spring = firstSpring[request]; spring < firstSpring[request + 1]; spring++) rows[spring] = row;
  }
  const springs = occasionsOf(observed, rows);
  for (let request = 0; request < student.length; request++) {
    yearsAhead(request).forEach((years, spring) => {
      springs.time[firstSpring[request] + spring] += years;
      springs.grade[firstSpring[request] + spring] += years;
      if (springs.year) springs.year[firstSpring[request] + spring] += years;
    });
  }
  return { student, lastRow, firstSpring, springs };
}

export function pickOccasions(occasions: Occasions, entries: Int32Array): Occasions {
  return Object.fromEntries(
    Object.entries(occasions).map(([name, column]) => [name, column && pick(column, entries)]),
  ) as unknown as Occasions;
}

/** Each request up to the first spring that is not supported. `kept` has the place of each of its springs among those that were asked for. */
export function requestsWithin(
  observed: Observed,
  specification: Specification | PoolSpecification | null,
  requests: PredictionRequests,
): { requests: PredictionRequests; kept: Int32Array } {
  const whyUnsupported = unsupportedRangeOf(observed, specification);
  const { lastRow, springs } = requests;
  const isKept = new Uint8Array(springs.grade.length);
  const firstSpring = new Int32Array(lastRow.length + 1);
  lastRow.forEach((row, request) => {
    const [first, end] = [requests.firstSpring[request], requests.firstSpring[request + 1]];
    let spring = first;
    const yearsTo = () => Math.round(springs.time[spring] - observed.time[row]);
    while (spring < end && !whyUnsupported(row, yearsTo(), springs.grade[spring])) isKept[spring++] = 1;
    firstSpring[request + 1] = firstSpring[request] + spring - first;
  });
  const kept = indicesWhere(isKept.length, (spring) => isKept[spring] === 1);
  return { requests: { ...requests, firstSpring, springs: pickOccasions(springs, kept) }, kept };
}

export function hasScoreUpTo(
  observed: Observed,
  student: number,
  lastRow: number,
  orEstimate = false,
): boolean {
  for (let row = observed.cohort.firstRow[student]; row <= lastRow; row++) {
    if (hasScore(observed, row) || (orEstimate && hasEstimate(observed, row))) return true;
  }
  return false;
}

export interface ComingRequests extends PredictionRequests {
  /** Why a request has fewer springs than were asked for, if it has. */
  stopReasonOf(request: number): string | null;
}

/** From each student's last test, for up to `years` springs from their next. */
export function comingRequests(
  observed: Observed,
  specification: Specification | PoolSpecification,
  student: Int32Array,
  years: number,
): ComingRequests {
  const whyUnsupported = unsupportedRangeOf(observed, specification);
  const lastRow = student.map((one) => lastRowOf(observed.cohort, one));
  const nextOf = (request: number) => nextTestOf(observed.cohort, student[request]);
  const obstacleAt = (request: number, ahead: number): string | null => {
    const next = nextOf(request);
    return whyUnsupported(lastRow[request], next.years + ahead, next.grade + ahead);
  };
  // The joint model alone takes the data as they are.
  const members = "members" in specification ? specification.members : [specification];
  const takesEstimates = members.every((member) => member?.screening !== null);
  const isScored = (request: number): boolean =>
    hasScoreUpTo(observed, student[request], lastRow[request], takesEstimates);
  const reach = lastRow.map((_, request) => {
    let springs = 0;
    if (isScored(request)) while (springs < years && !obstacleAt(request, springs)) springs++;
    return springs;
  });
  const requests = requestsOf(observed, { student, lastRow }, (request) => {
    const first = nextOf(request).years;
    return indices(first + reach[request], first);
  });
  reach.forEach((springs, request) => {
    const { grade } = nextOf(request);
    requests.springs.grade.set(indices(grade + springs, grade), requests.firstSpring[request]);
  });
  return {
    ...requests,
    stopReasonOf(request) {
      if (!isScored(request)) return NO_SCORE;
      return reach[request] < years ? obstacleAt(request, reach[request]) : null;
    },
  };
}

/**
 * Every forecast of a student's next test that can be checked against its outcome, in row `lastRow + 1`.
 * Of that row, only its date is used.
 */
export function checkableRequests(observed: Observed, specification: Specification): PredictionRequests {
  const { cohort, time, exited } = observed;
  const whyUnsupported = unsupportedRangeOf(observed, specification);
  const owner = studentOfEachRow(cohort);
  const yearsToNext = (row: number): number => Math.max(1, Math.round(time[row + 1] - time[row]));
  const lastRow = indicesWhere(
    owner.length - 1,
    (row) =>
      owner[row + 1] === owner[row] &&
      exited[row + 1] !== UNKNOWN_OUTCOME &&
      hasScoreUpTo(observed, owner[row], row) &&
      !whyUnsupported(row, yearsToNext(row)),
  );
  return requestsOf(observed, { student: pick(owner, lastRow), lastRow }, (request) => [
    yearsToNext(lastRow[request]),
  ]);
}

export function engineRequestsOf(
  specification: Specification,
  cohort: Cohort,
  { student, lastRow, firstSpring, springs }: PredictionRequests,
): EngineRequests {
  return {
    student,
    historyEnd: lastRow.map((row) => row + 1),
    firstSpring,
    springs: engineOccasionsOf(specification, cohort, springs, "future"),
  };
}
