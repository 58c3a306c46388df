// Which springs, grades and schools the files cover. It is judged from how many students each has, so that a stray
// row decides nothing, and the user can correct it.

import { indices } from "../base/arrays.ts";
import { InputError } from "../base/problem.ts";
import { indicesWhere, type Numbers } from "../base/typed-arrays.ts";
import { quote, quoteList } from "../base/wording.ts";
import { type Cohort, type Coverage, LAST_GRADE, NO_SCHOOL, NO_SCHOOL_NAME, type Tests } from "./cohort.ts";
import { lastRowOf, selectStudents, studentsByValue } from "./students.ts";

/** What the user says of the files. The rest is worked out from them. */
export interface StatedCoverage {
  firstYear?: number;
  lastYear?: number;
  /** Kindergarten is 0. */
  lowestGrade?: number;
  /** The names of the schools whose results for `lastYear` are not in yet. */
  awaitingSchools?: string[];
  /** For files without years: they hold each student's earlier tests too. */
  hasHistories?: boolean;
}

type Counts = Map<number, number>;

/** A spring or grade is covered if it has this share of the students in the covered one next to it. */
export const COVERED_SHARE = 0.25;
/** Results come in school by school, so less will do for the newest spring. */
const FIRST_RESULTS = { students: 10, share: 0.02 };
/** A school that is short of this share of last spring's students has lost more than move away in a year. */
const MISSING_SHARE = 1 / 3;
const YEARS = { earliest: 1990, latest: 2100 };

export function inferCoverage(tests: Tests, stated: StatedCoverage = {}): Coverage {
  checkStated(tests, stated);
  const [lowestGrade, highestGrade] = coveredRange(countStudents(tests, tests.grade));
  const grades = { lowestGrade: stated.lowestGrade ?? lowestGrade };
  if (!tests.year) {
    const hasHistories = stated.hasHistories ?? manyHaveHistories(tests);
    return { ...grades, years: [], awaitingSchools: [], feederGrades: new Map(), hasHistories };
  }
  const years = coveredYears(tests, tests.year, stated);
  const awaitingSchools =
    stated.awaitingSchools?.map((name) => schoolNamed(tests, name)) ??
    findAwaitingSchools(tests, tests.year, years, highestGrade);
  const feederGrades = findFeederGrades(tests, years.at(-2), awaitingSchools);
  return { ...grades, years, awaitingSchools, feederGrades, hasHistories: years.length > 1 };
}

/** The springs that show everyone who was tested. Only these can be counted, or give a share. */
export function wholeYears({ years, wholeFrom = 0 }: Coverage): number[] {
  return years.filter((year) => year >= wholeFrom);
}

/** Judged again, once the exit rule has told who exited. */
export function coverageGivenExits(cohort: Cohort, exited: Int32Array): Coverage {
  const { coverage, year, grade } = cohort;
  if (!year) return coverage;
  const [, highestGrade] = coveredRange(countStudents(cohort, grade));
  const awaitingSchools = findAwaitingSchools({ ...cohort, exited }, year, coverage.years, highestGrade);
  return {
    ...coverage,
    awaitingSchools,
    feederGrades: findFeederGrades(cohort, coverage.years.at(-2), awaitingSchools),
  };
}

/** The files as they stood once spring `year` was in. */
export function cutAtYear(cohort: Cohort, year: number): Cohort {
  const { year: tested, coverage, firstRow } = cohort;
  if (!tested) return cohort;
  const students = indicesWhere(cohort.studentIds.length, (student) => tested[firstRow[student]] <= year);
  const years = coverage.years.filter((covered) => covered <= year);
  return {
    ...selectStudents(cohort, students, (row) => tested[row] <= year),
    roster: null,
    newcomers: [],
    departures: new Map(),
    coverage: {
      ...coverage,
      years: years.length > 0 ? years : [year],
      ...(years.length < coverage.years.length && { awaitingSchools: [], feederGrades: new Map() }),
      hasHistories: years.length > 1,
    },
  };
}

/** From how many students each spring has. */
export function newestCoveredYear(students: Counts): number {
  return coveredRange(students, hasFirstResults)[1];
}

function countStudents(tests: Tests, column: Numbers): Counts {
  const { values, students } = studentsByValue(tests, column);
  return new Map(Array.from(values, (value, at) => [value, students[at]]));
}

const isComparable = (students: number, neighbour: number): boolean =>
  students >= Math.min(2, neighbour) && students >= COVERED_SHARE * neighbour;

const hasFirstResults = (students: number, before: number): boolean =>
  isComparable(students, before) ||
  students >= Math.max(FIRST_RESULTS.students, FIRST_RESULTS.share * before);

/** Outwards from the busiest value, stepping over thin ones. */
function coveredRange(counts: Counts, isCoveredAbove = isComparable): [lowest: number, highest: number] {
  const entries = [...counts].sort(([a], [b]) => a - b);
  if (entries.length === 0) return [0, 0];
  const most = Math.max(...counts.values());
  const busiest = entries.findIndex(([, students]) => students === most);
  const furthest = (outwards: [number, number][], isCovered: typeof isComparable): number =>
    outwards.reduce((covered, next) => (isCovered(next[1], covered[1]) ? next : covered))[0];
  return [
    furthest(entries.slice(0, busiest + 1).reverse(), isComparable),
    furthest(entries.slice(busiest), isCoveredAbove),
  ];
}

function coveredYears(tests: Tests, tested: Int32Array, stated: StatedCoverage): number[] {
  const counts = countStudents(tests, tested);
  const [earliest, latest] = coveredRange(counts, hasFirstResults);
  // Files that are cut off begin with a full spring of every grade. Whole histories thin out to a few kindergartners,
  // and would have shown anyone who was tested the spring before.
  const inKindergarten = indicesWhere(
    tested.length,
    (row) => tested[row] === earliest && tests.grade[row] === 0,
  );
  const [atStart, next] = [counts.get(earliest) ?? 0, counts.get(earliest + 1) ?? 0];
  const start = 2 * inKindergarten.length > atStart && 2 * atStart < next ? earliest - 1 : earliest;
  const first = stated.firstYear ?? Math.min(start, stated.lastYear ?? start);
  const last = stated.lastYear ?? Math.max(latest, first);
  const busiest = (years: number[]): number => Math.max(...years.map((year) => counts.get(year) ?? 0));
  const isGap = (year: number): boolean =>
    year > Math.max(first, earliest) &&
    year < Math.min(last, latest) &&
    (counts.get(year) ?? 0) <
      COVERED_SHARE * Math.min(busiest(indices(year, earliest)), busiest(indices(latest + 1, year + 1)));
  return indices(last + 1, first).filter((year) => !isGap(year));
}

function manyHaveHistories({ studentIds, firstRow }: Tests): boolean {
  const followed = indicesWhere(
    studentIds.length,
    (student) => firstRow[student + 1] > firstRow[student] + 1,
  );
  return isComparable(followed.length, studentIds.length);
}

/**
 * A school awaits results when far fewer students are tested there than were due back. One that closed does not:
 * its students turn up at other schools.
 */
function findAwaitingSchools(
  tests: Tests,
  year: Int32Array,
  years: number[],
  highestGrade: number,
): number[] {
  if (years.length < 2) return [];
  const [before, last] = years.slice(-2);
  const schools = indices(tests.schools.length, NO_SCHOOL).map((school) => ({
    school,
    due: 0,
    returned: 0,
    tested: 0,
  }));
  for (let student = 0; student < tests.studentIds.length; student++) {
    const lastRow = lastRowOf(tests, student);
    for (let row = tests.firstRow[student]; row <= lastRow; row++) {
      const counts = schools[tests.school[row] - NO_SCHOOL];
      if (year[row] === last) counts.tested++;
      if (year[row] !== before || tests.exited?.[row] === 1 || tests.grade[row] >= highestGrade) continue;
      counts.due++;
      if (row < lastRow) counts.returned++;
    }
  }
  const isShort = ({ due, returned, tested }: (typeof schools)[number], noise: number): boolean =>
    due > 0 && due - Math.max(returned, tested) >= Math.max(MISSING_SHARE * due, noise);
  // A handful of students can all have moved away. That is the less likely story once a larger school is missing.
  const isClearlyShort = (counts: (typeof schools)[number]) => isShort(counts, 2 * Math.sqrt(counts.due));
  if (!schools.some(isClearlyShort)) return [];
  return schools
    .filter((counts) => isClearlyShort(counts) || (counts.tested === 0 && isShort(counts, 0)))
    .map(({ school }) => school);
}

/** Last spring's fifth graders are missing while the middle school awaits results, though their own school's are in. */
function findFeederGrades(
  { year, school, grade }: Tests,
  before: number | undefined,
  awaitingSchools: number[],
): Map<number, number> {
  if (awaitingSchools.length === 0) return new Map();
  const awaiting = new Set(awaitingSchools);
  const awaitedGrades = new Set<number>();
  const topGrades = new Map<number, number>();
  for (let row = 0; row < grade.length; row++) {
    if (!awaiting.has(school[row]))
      topGrades.set(school[row], Math.max(grade[row], topGrades.get(school[row]) ?? 0));
    else if (year?.[row] === before) awaitedGrades.add(grade[row]);
  }
  return new Map([...topGrades].filter(([, top]) => awaitedGrades.has(top + 1)));
}

function schoolNamed({ schools }: Tests, name: string): number {
  const isNamed = (school: string) => school.toLowerCase() === name.trim().toLowerCase();
  const school = schools.findIndex(isNamed);
  if (school >= 0 || isNamed(NO_SCHOOL_NAME)) return school < 0 ? NO_SCHOOL : school;
  throw new InputError({
    message: `${quote(name)} is said to await results, but the files have no such school.`,
    fix: `Name one of ${quoteList([...schools, NO_SCHOOL_NAME], 5)}.`,
  });
}

function checkStated({ year }: Tests, stated: StatedCoverage): void {
  const { firstYear, lastYear, lowestGrade, awaitingSchools, hasHistories } = stated;
  const refuse = (message: string, fix: string): never => {
    throw new InputError({ message, fix });
  };
  const isWithin = (value: number, least: number, most: number) =>
    Number.isInteger(value) && value >= least && value <= most;
  for (const spring of [firstYear, lastYear]) {
    if (spring === undefined) continue;
    if (!year) refuse("The files have no years, so they cannot cover a spring.", "Add a year column.");
    if (!isWithin(spring, YEARS.earliest, YEARS.latest))
      refuse(`The files cannot cover spring ${spring}.`, "Give the year of a spring, such as 2025.");
  }
  if (!year && awaitingSchools?.length)
    refuse("The files have no years, so no school can await a spring's results.", "Add a year column.");
  if (year && hasHistories !== undefined)
    refuse(
      "The files have years, which say how far back they go.",
      "Give the first spring that they cover instead.",
    );
  if ((firstYear ?? -Infinity) > (lastYear ?? Infinity))
    refuse(`The first spring covered, ${firstYear}, is after the last, ${lastYear}.`, "Swap them.");
  if (lowestGrade !== undefined && !isWithin(lowestGrade, 0, LAST_GRADE))
    refuse(`The lowest grade covered cannot be ${lowestGrade}.`, `Give a grade from K (0) to ${LAST_GRADE}.`);
}
