// How long exit takes, as Kaplan-Meier curves, for the screen.

import { indices } from "../../base/arrays.ts";
import { compareNames } from "../../base/name-order.ts";
import { everyIndex, filterIndices, indicesWhere } from "../../base/typed-arrays.ts";
import { countOf } from "../../base/wording.ts";
import { NO_SCHOOL_NAME } from "../../cohort/cohort.ts";
import { type Enrollment, isEntryKnown, spellsOf, studentsSeenFromEntry } from "../../cohort/enrollment.ts";
import type { Engine } from "../../engine/engine.ts";
import { rangeAt } from "../../engine/matrices.ts";
import type { Range } from "../../engine/values.ts";
import type { Observed } from "../design/observe.ts";
import { lacksFormerStudents } from "../design/sufficiency.ts";
import type { Answer } from "./figures.ts";
import { groupTests } from "./group-tests.ts";
import { ENTRY_BANDS, spanLabel } from "./merge-groups.ts";
import { groupColumnsOf, groupReaderOf } from "./past-columns.ts";
import { wholeLevelReader } from "./planning.ts";
import type { Release } from "./release.ts";

export const ENTRY_GRADE = "Entry grade";
const KINDERGARTEN = "Kindergarten";
const FIRST_LEVEL = "First level";

const FEWEST_FOR_A_CURVE = 30;

export interface ExitCurve {
  name: string;
  students: number;
  /** The share who have exited after each year, for as long as enough are followed. A first spring is year 1. */
  exited: Range[];
  /** The years by which half have exited, with their 80% range. Null for what lies beyond the curve's end. */
  median: Record<keyof Range, number | null>;
}

export interface TimeToExit {
  /** `firstTest` when too few students are known to be new: years then count from the first test in the file. */
  from: "entry" | "firstTest";
  everyone: ExitCurve;
  /** Of those who began there, if they are enough. */
  kindergarten?: ExitCurve;
  /** Those that are large enough, by their students' first test. */
  groups: ExitCurve[];
  /** What students can be grouped by. */
  ways: string[];
}

/** Those who are seen from their first spring, unless they are too few. */
export function studentsToTime(enrollment: Enrollment): { from: TimeToExit["from"]; students: Int32Array } {
  const known = studentsSeenFromEntry(enrollment);
  return known.length >= FEWEST_FOR_A_CURVE
    ? { from: "entry", students: known }
    : { from: "firstTest", students: everyIndex(enrollment.entry.length) };
}

export interface TimeQuestion {
  /** That of the first test. */
  school: string | null;
  /** One of `TimeToExit.ways`. */
  by: string;
}

/** Before the first test on file. A date from before kindergarten adds nothing. */
function yearsUnseen({ cohort, enrollment }: Observed, student: number): number {
  return Math.min(
    enrollment.firstTested[student] - enrollment.entry[student],
    cohort.grade[cohort.firstRow[student]],
  );
}

/**
 * A few years of files follow nobody for long. So students with an earlier date of entry carry the curve on from
 * where those who are `seen` from their first spring run out. Up to there it is that of the summary's medians.
 */
function curveOf(
  engine: Engine,
  observed: Observed,
  [seen, earlier]: Int32Array[],
  smallest: number,
): Omit<ExitCurve, "name"> {
  const yearsWithEnough = ({ atRisk }: { atRisk: Float64Array }): number =>
    [...atRisk, 0].findIndex((students) => students < smallest);
  const own = spellsOf(observed.enrollment, seen);
  const reach = yearsWithEnough(engine.kaplanMeier(own));
  const later = spellsOf(observed.enrollment, earlier);
  const { followedFrom, firstTested } = observed.enrollment;
  const before = earlier.map((one) => yearsUnseen(observed, one) + followedFrom[one] - firstTested[one]);
  const joined = (first: Int32Array, second: Int32Array) => Int32Array.from([...first, ...second]);
  const periods = joined(
    own.periods,
    later.periods.map((years, at) => years + before[at]),
  );
  const unseen = joined(
    new Int32Array(seen.length),
    before.map((years) => Math.max(years, reach)),
  );
  const curve = engine.kaplanMeier({ periods, events: joined(own.events, later.events), unseen });
  const years = yearsWithEnough(curve);
  const within = (year: number): number | null => (year > 0 && year <= years ? year : null);
  return {
    students:
      seen.length +
      filterIndices(
        everyIndex(periods.length).subarray(seen.length),
        (at) => unseen[at] < Math.min(years, periods[at]),
      ).length,
    exited: indices(years).map((year) => {
      const { estimate, low, high } = rangeAt(curve.surviving, year);
      return { estimate: 1 - estimate, low: 1 - high, high: 1 - low };
    }),
    median: {
      estimate: within(curve.median),
      low: within(curve.earliestMedian),
      high: within(curve.latestMedian),
    },
  };
}

const BAND_NAMES = ENTRY_BANDS.map((band) => (band[0] === 0 ? KINDERGARTEN : `Grades ${spanLabel(band)}`));

/** For each way to group students, a maker of the name of a student's group. Null leaves them out. */
function groupingsOf(
  observed: Observed,
  from: TimeToExit["from"],
): Map<string, () => (student: number) => string | null> {
  const { firstRow, grade } = observed.cohort;
  const unseen = (student: number): number => (from === "entry" ? yearsUnseen(observed, student) : 0);
  const ways = new Map<string, () => (student: number) => string | null>();
  ways.set(ENTRY_GRADE, () => (student) => {
    const entered = grade[firstRow[student]] - unseen(student);
    return BAND_NAMES[ENTRY_BANDS.findLastIndex(([first]) => first <= entered)];
  });
  const levelAt = wholeLevelReader(observed);
  if (levelAt) {
    ways.set(FIRST_LEVEL, () => (student) => {
      const level = levelAt(firstRow[student]);
      return level > 0 && unseen(student) === 0 ? `Level ${level}` : null;
    });
  }
  for (const column of groupColumnsOf(observed)) {
    ways.set(column.header, () => {
      const groupOf = groupReaderOf(observed, column);
      return (student) => groupOf(firstRow[student]);
    });
  }
  return ways;
}

/** Null where the files have too few students or past exits. */
export function timeToExit(
  { engine, observed, kept, smallest }: Pick<Release, "engine" | "observed" | "kept" | "smallest">,
  { school, by }: TimeQuestion,
): TimeToExit | null {
  const { cohort, exited, enrollment } = observed;
  if (!exited.includes(1) || lacksFormerStudents(observed)) return null;
  const { from, students: seen } = studentsToTime(enrollment);
  const earlier = indicesWhere(
    from === "entry" ? cohort.studentIds.length : 0,
    (one) => isEntryKnown(enrollment, one) && enrollment.entry[one] < enrollment.followedFrom[one],
  );
  const isAsked = (one: number): boolean =>
    kept?.[one] !== 0 &&
    (school === null || school === (cohort.schools[cohort.school[cohort.firstRow[one]]] ?? NO_SCHOOL_NAME));
  const students = [seen, earlier].map((some) => filterIndices(some, isAsked));
  const everyone = { name: "Everyone", ...curveOf(engine, observed, students, smallest) };
  if (everyone.exited.length === 0) return null;
  const ways = groupingsOf(observed, from);
  const curvesBy = (way: string): ExitCurve[] => {
    const groupOf = ways.get(way)?.() ?? (() => null);
    const [seenIn, earlierIn] = students.map((some) => groupTests(some, groupOf));
    return [...seenIn]
      .flatMap(([name, own]) =>
        name === null
          ? []
          : { name, ...curveOf(engine, observed, [own, earlierIn.get(name) ?? new Int32Array()], smallest) },
      )
      .filter(({ exited: shares }) => shares.length > 0)
      .sort(
        (a, b) => BAND_NAMES.indexOf(a.name) - BAND_NAMES.indexOf(b.name) || compareNames(a.name, b.name),
      );
  };
  const byEntry = curvesBy(ENTRY_GRADE);
  return {
    from,
    everyone,
    kindergarten: byEntry.find(({ name }) => name === KINDERGARTEN),
    groups: by === ENTRY_GRADE ? byEntry : curvesBy(by),
    ways: [...ways.keys()],
  };
}

function medianPhrase({ median: { estimate }, exited }: ExitCurve): string {
  return estimate === null
    ? `more than half have not exited after ${countOf(exited.length, "year")}`
    : `half exit within ${countOf(estimate, "year")}`;
}

/** The answer to "How long does exit take?". It gives medians alone, since a curve's steps would count a few students. */
export function timeAnswer(from: TimeToExit["from"], everyone: ExitCurve, kindergarten?: ExitCurve): Answer {
  const { estimate, low, high } = everyone.median;
  const range =
    estimate === null || low === high
      ? ""
      : high === null
        ? ` (it may be ${low}, or longer than the files show)`
        : ` (range ${low} to ${high})`;
  const differs = kindergarten && medianPhrase(kindergarten) !== medianPhrase(everyone);
  return [
    `Counting from their first ${from === "entry" ? "year" : "test on file"}, `,
    medianPhrase(everyone),
    `${range}.${differs ? ` Of those who begin in kindergarten, ${medianPhrase(kindergarten)}.` : ""}`,
  ];
}
