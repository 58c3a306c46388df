// When each student became an English learner, and where they stand now. Nothing else works either out.
//
// A student's record follows from their own rows and the files' coverage and this year's roster, and from no other student's rows.

import { indicesWhere } from "../base/typed-arrays.ts";
import {
  type Cohort,
  type Departure,
  ExitSource,
  LAST_GRADE,
  UNKNOWN_OUTCOME,
  UNKNOWN_YEAR,
} from "./cohort.ts";
import type { Newcomer, OtherResult } from "./other-results.ts";
import { NO_VALUE } from "./student-columns.ts";
import { clockOf, lastRowOf, lastYearOf } from "./students.ts";

/** How a student's entry is known. With the last two, their time as an English learner is a lower bound. */
export const EntryBasis = {
  /** A date says so. */
  dated: 0,
  /** They start in kindergarten, or the files would have shown them a year earlier. */
  observed: 1,
  /** They are first seen after a spring that the files skip. */
  afterGap: 2,
  /** They are first seen where the files begin, after any number of years: left truncation. */
  partway: 3,
} as const;

export const STANDINGS = [
  "current",
  /** Current as far as is known: their school's newest results are not in. */
  "awaiting",
  /** Nothing records exits, and their newest test meets the exit rule. The school has yet to decide. */
  "metRule",
  /** The same in an earlier spring, with no test since. */
  "metRuleEarlier",
  "exited",
  "graduated",
  /** No exit, and no test among their school's newest results, or no place on this year's roster. */
  "left",
] as const;
export type Standing = (typeof STANDINGS)[number];

export const STANDING_NAMES: Record<Standing, string> = {
  current: "Current",
  awaiting: "Awaiting results",
  metRule: "Met the exit rule",
  metRuleEarlier: "Met the rule earlier",
  exited: "Exited",
  graduated: "Graduated",
  left: "Left",
};

/** An entry per student. Springs are on the cohort's clock: years, or grades for files without years. */
export interface Enrollment {
  /** The first spring as an English learner, or the latest that it can have been. */
  entry: Int32Array;
  /** An `EntryBasis`. */
  entryBasis: Uint8Array;
  firstTested: Int32Array;
  /** The first spring in which the files would show the student's exit. Spells count from it. */
  followedFrom: Int32Array;
  lastTested: Int32Array;
  /** For a student who has reached exit: the spring of their last test, unless a date puts the exit elsewhere. */
  exitSpring: Int32Array;
  /** Whether the last test led to an exit: 1, 0 or `UNKNOWN_OUTCOME`. */
  outcome: Int32Array;
  /** An index into `STANDINGS`. */
  standing: Uint8Array;
}

/** `exited` has an entry per row. */
export function buildEnrollment(cohort: Cohort, exited: Int32Array): Enrollment {
  const count = cohort.studentIds.length;
  const clock = clockOf(cohort);
  const enrollment: Enrollment = {
    entry: new Int32Array(count),
    entryBasis: new Uint8Array(count),
    firstTested: new Int32Array(count),
    followedFrom: new Int32Array(count),
    lastTested: new Int32Array(count),
    exitSpring: new Int32Array(count),
    outcome: new Int32Array(count),
    standing: new Uint8Array(count),
  };
  for (let student = 0; student < count; student++) {
    const [first, last] = [cohort.firstRow[student], lastRowOf(cohort, student)];
    const date = (cohort.year && cohort.entryYear?.[student]) ?? UNKNOWN_YEAR;
    const tested = { spring: clock[first], grade: cohort.grade[first] };
    const { spring, basis } = entryOf(cohort, cohort.studentIds[student], date, tested) as Entry;
    enrollment.entry[student] = spring;
    enrollment.entryBasis[student] = basis;
    enrollment.firstTested[student] = clock[first];
    enrollment.followedFrom[student] = Math.max(clock[first], cohort.coverage.wholeFrom ?? clock[first]);
    enrollment.lastTested[student] = clock[last];
    enrollment.exitSpring[student] = departureOf(cohort, student)?.spring ?? clock[last];
    enrollment.outcome[student] = exited[last];
    enrollment.standing[student] = STANDINGS.indexOf(standingAfter(cohort, student, exited[last]));
  }
  return enrollment;
}

export interface Entry {
  spring: number;
  /** An `EntryBasis`. */
  basis: number;
}

interface Sighting {
  spring: number;
  grade: number | null;
  kind?: OtherResult["kind"];
}

/** From a `date`, or else the child's first result of any test. Null with neither. */
function entryOf(cohort: Cohort, id: string, date: number, tested: Sighting | null): Entry | null {
  const { year, otherResults } = cohort;
  const other =
    year && otherResults.byId.size > 0
      ? otherResults.byId.get(id)?.find(({ spring }) => spring !== null)
      : null;
  const first =
    other && Number(other.spring) < (tested?.spring ?? Infinity) + Number(other.kind === "screener")
      ? (other as Sighting)
      : tested;
  if (date !== UNKNOWN_YEAR && date <= (first?.spring ?? date))
    return { spring: date, basis: EntryBasis.dated };
  return first && { spring: first.spring, basis: undatedBasis(cohort, first) };
}

/** Null for a child who has neither a date nor any result. */
export function newcomerEntryOf(cohort: Cohort, { id, entryYear }: Newcomer): Entry | null {
  return entryOf(cohort, id, entryYear ?? UNKNOWN_YEAR, null);
}

function undatedBasis({ year, coverage, otherResults }: Cohort, { spring, grade, kind }: Sighting): number {
  if (grade === 0 || kind === "screener") return EntryBasis.observed;
  // The files may hold the regular test's earlier years, and not the alternate's.
  if (grade === null || grade <= coverage.lowestGrade || kind === "alternate") return EntryBasis.partway;
  if (coverage.isTyped) return EntryBasis.partway;
  if (!year) return coverage.hasHistories ? EntryBasis.observed : EntryBasis.partway;
  if (spring <= (otherResults.coveredFrom ?? coverage.years[0])) return EntryBasis.partway;
  return spring <= coverage.years[0] || coverage.years.includes(spring - 1)
    ? EntryBasis.observed
    : EntryBasis.afterGap;
}

function standingAfter(cohort: Cohort, student: number, outcome: number): Standing {
  const { year, grade, exitSource, coverage, roster } = cohort;
  const last = lastRowOf(cohort, student);
  const isNewest = !year || year[last] >= coverage.years[coverage.years.length - 1];
  const isAwaited = awaitsResults(cohort, last);
  const departure = departureOf(cohort, student)?.standing;
  if (departure === "exited") return departure;
  const isHere = !departure && (roster ? roster.isListed[student] === 1 : isNewest || isAwaited);
  if (outcome === 1) {
    if (exitSource[student] >= ExitSource.column) return "exited";
    return isHere ? "metRule" : "metRuleEarlier";
  }
  if (departure === "graduated") return departure;
  const repeatsLastGrade = roster?.grade[student] === LAST_GRADE;
  if (grade[last] >= LAST_GRADE && !repeatsLastGrade) return "graduated";
  return isHere ? (isAwaited ? "awaiting" : "current") : "left";
}

function departureOf({ departures, studentIds }: Cohort, student: number): Departure | undefined {
  return departures.size > 0 ? departures.get(studentIds[student]) : undefined;
}

/** For a student's last row. */
function awaitsResults({ year, grade, school, coverage }: Cohort, last: number): boolean {
  const { years, awaitingSchools, feederGrades } = coverage;
  if (!year || year[last] >= years[years.length - 1] || year[last] < (years.at(-2) ?? years[0] - 1))
    return false;
  return awaitingSchools.includes(school[last]) || feederGrades.get(school[last]) === grade[last];
}

export interface NextTest {
  /** Since the last test. */
  years: number;
  spring: number | null;
  /** It is past the last grade for a student who has finished school. */
  grade: number;
}

/** A year and a grade after the last test, unless the roster shows a missed spring or a repeated grade. */
export function nextTestOf(cohort: Cohort, student: number): NextTest {
  const { year, grade, roster } = cohort;
  const last = lastRowOf(cohort, student);
  const goesByRoster = roster?.isListed[student] === 1 && !awaitsResults(cohort, last);
  const years = goesByRoster && year ? Math.max(1, Number(lastYearOf(cohort)) + 1 - year[last]) : 1;
  return {
    years,
    spring: year && year[last] + years,
    grade: goesByRoster && roster.grade[student] !== NO_VALUE ? roster.grade[student] : grade[last] + years,
  };
}

/** The roster's, or else that of the last test. It points into `schoolsNow`. */
export function schoolNow(cohort: Cohort, student: number): number {
  const listed = cohort.roster?.school[student] ?? NO_VALUE;
  return listed === NO_VALUE ? cohort.school[lastRowOf(cohort, student)] : listed;
}

export function schoolsNow({ roster, schools }: Cohort): string[] {
  return roster?.schools ?? schools;
}

/** Still an English learner here, as far as the files say. These are the students who are forecast. */
export function isEnrolled(standing: Standing): boolean {
  return standing === "current" || standing === "awaiting";
}

/** Exited, or met the rule where nothing records exits. */
export function hasReachedExit(standing: Standing): boolean {
  return standing === "exited" || standing === "metRule" || standing === "metRuleEarlier";
}

export function enrolledStudents({ standing }: Pick<Enrollment, "standing">): Int32Array {
  return indicesWhere(standing.length, (student) => isEnrolled(STANDINGS[standing[student]]));
}

export function isEntryKnown({ entryBasis }: Pick<Enrollment, "entryBasis">, student: number): boolean {
  return entryBasis[student] <= EntryBasis.observed;
}

/** Springs as an English learner up to the last test: at least so many, where entry is not known. */
export function springsClassified({ entry, lastTested }: Enrollment, student: number): number {
  return lastTested[student] - entry[student] + 1;
}

/** Those who are followed from their first spring. */
export function studentsSeenFromEntry(enrollment: Enrollment): Int32Array {
  const { entry, followedFrom } = enrollment;
  return indicesWhere(
    entry.length,
    (student) => isEntryKnown(enrollment, student) && entry[student] === followedFrom[student],
  );
}

/** For survival analysis: the springs that each student is followed, and who exits in the last. */
export function spellsOf(
  { followedFrom, lastTested, outcome }: Enrollment,
  students: Int32Array,
): { periods: Int32Array; events: Int32Array } {
  return {
    // A student whose last outcome is unknown was still classified up to the spring before.
    periods: students.map(
      (student) =>
        Math.max(0, lastTested[student] - followedFrom[student]) +
        Number(outcome[student] !== UNKNOWN_OUTCOME),
    ),
    events: students.map((student) => Number(outcome[student] === 1)),
  };
}

/** For every student and then every newcomer. Without a roster, the grade is that of the last test. */
export function placesNow(cohort: Cohort): { schools: string[]; school: Int32Array; gradeNow: Int32Array } {
  const { roster, studentIds, grade, newcomers } = cohort;
  const school = new Int32Array(studentIds.length + newcomers.length);
  const gradeNow = school.slice();
  for (let student = 0; student < studentIds.length; student++) {
    school[student] = schoolNow(cohort, student);
    gradeNow[student] = roster?.isListed[student] ? roster.grade[student] : grade[lastRowOf(cohort, student)];
    if (gradeNow[student] === NO_VALUE)
      gradeNow[student] = Math.min(LAST_GRADE, nextTestOf(cohort, student).grade);
  }
  const schools = [...new Set([...schoolsNow(cohort), ...newcomers.flatMap((one) => one.school ?? [])])];
  const places = new Map<string | null, number>(schools.map((name, place) => [name, place]));
  newcomers.forEach((newcomer, at) => {
    school[studentIds.length + at] = places.get(newcomer.school) ?? NO_VALUE;
    gradeNow[studentIds.length + at] = newcomer.grade ?? NO_VALUE;
  });
  return { schools, school, gradeNow };
}
