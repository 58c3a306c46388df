// Expected exits by school, grade and calendar year. A state has tens of thousands of groups, so they are kept as columns.

import { indices } from "../../base/arrays.ts";
import { kindsOf } from "../../base/distinct.ts";
import { everyIndex, extentOf, filterIndices, pick } from "../../base/typed-arrays.ts";
import { type Cohort, NO_SCHOOL, NO_SCHOOL_NAME } from "../../cohort/cohort.ts";
import { schoolNow, schoolsNow } from "../../cohort/enrollment.ts";
import { lastYearOf } from "../../cohort/students.ts";
import { rangeAt } from "../../engine/matrices.ts";
import type { EngineForecast, Matrix, Ranges } from "../../engine/values.ts";
import { MAX_YEARS } from "../design/options.ts";
import type { PredictionRequests } from "./requests.ts";
import type { ExpectedExits } from "./results.ts";

/** In place of a school or a grade. It sorts after every one of them. */
const ALL = 2 ** 30;
const WAYS = 4;
const NO_EXITS = { estimate: 0, low: 0, high: 0 };

/** The engine adds up each student's first spring, second and so on. So a group holds those last tested in one year. */
interface Groups {
  schools: string[];
  school: Int32Array;
  grade: Int32Array;
  /** Years from the last test to the newest spring covered. Above 0 for those who await results. */
  lag: Int32Array;
  /** For each spring after the last test, an entry per group: how many have a forecast that reaches it. */
  reached: Int32Array;
}

/** The same groups, joined over the year of the last test. */
export interface ExitTable extends Pick<Groups, "schools" | "school" | "grade"> {
  /** Those in each group who have a forecast. */
  students: Int32Array;
  /** Of the first spring below, as in `ExpectedSpring`. */
  firstYearsAhead: number;
  /** For each calendar spring, an entry per group. */
  reached: Int32Array;
  exits: Ranges;
  remaining: Ranges;
  /** The groups that have any forecast, by school and then by grade. */
  listed: Int32Array;
}

/**
 * Students are listed under their school now, and the grade of their latest test. `membership` has a row per request: its groups by
 * school and grade, by school, by grade, and of everyone.
 */
export function groupsOf(
  cohort: Cohort,
  { student, lastRow, firstSpring, springs }: PredictionRequests,
): { groups: Groups; membership: Matrix<Int32Array> } {
  const schools = new Int32Array(WAYS * lastRow.length).fill(ALL);
  const grades = schools.slice();
  const lags = new Int32Array(schools.length);
  const lastYear = lastYearOf(cohort) ?? 0;
  lastRow.forEach((row, request) => {
    // A group costs the engine as much memory with no forecast as with many.
    if (firstSpring[request + 1] === firstSpring[request]) return;
    schools[WAYS * request] = schools[WAYS * request + 1] = schoolNow(cohort, student[request]);
    grades[WAYS * request] = grades[WAYS * request + 2] = cohort.grade[row];
    lags.fill(
      lastYear + 1 - (springs.year?.[firstSpring[request]] ?? 1),
      WAYS * request,
      WAYS * (request + 1),
    );
  });
  const { kind, first } = kindsOf([schools, grades, lags]);
  const reached = new Int32Array(MAX_YEARS * first.length);
  kind.forEach((group, place) => {
    const request = Math.floor(place / WAYS);
    const springs = firstSpring[request + 1] - firstSpring[request];
    for (let ahead = 0; ahead < springs; ahead++) reached[ahead * first.length + group]++;
  });
  const [school, grade, lag] = [schools, grades, lags].map((column) => pick(column, first));
  return {
    groups: { schools: schoolsNow(cohort), school, grade, lag, reached },
    membership: { rows: lastRow.length, columns: WAYS, values: kind },
  };
}

/**
 * Where groups are joined, the ends of their ranges are added, which errs on the wide side. Students whose last
 * test is dated after the springs covered are left out.
 */
export function exitTableOf(
  groups: Groups,
  { groupExits, groupRemaining }: Pick<EngineForecast, "groupExits" | "groupRemaining">,
): ExitTable {
  const { kind: joined, first } = kindsOf([groups.school, groups.grade]);
  const springs = groupExits.estimate.length / joined.length || 0;
  const longestLag = Math.max(0, extentOf(groups.lag)[1]);
  const cells = (springs + longestLag) * first.length;
  const [exits, remaining] = [0, 1].map(
    (): Ranges => ({
      estimate: new Float64Array(cells),
      low: new Float64Array(cells),
      high: new Float64Array(cells),
    }),
  );
  const students = new Int32Array(first.length);
  const reached = new Int32Array(cells);
  groups.lag.forEach((lag, group) => {
    if (lag < 0) return;
    students[joined[group]] += groups.reached[group];
    for (let spring = 0; spring < springs; spring++) {
      const from = spring * joined.length + group;
      const to = (spring + longestLag - lag) * first.length + joined[group];
      reached[to] += groups.reached[from];
      for (const figure of ["estimate", "low", "high"] as const) {
        exits[figure][to] += groupExits[figure][from];
        remaining[figure][to] += groupRemaining[figure][from];
      }
    }
  });
  const { schools } = groups;
  const [school, grade] = [pick(groups.school, first), pick(groups.grade, first)];
  const listed = filterIndices(
    everyIndex(first.length),
    (group) => students[group] > 0 && (school[group] !== NO_SCHOOL || schools.length > 0),
  ).sort((a, b) => school[a] - school[b] || grade[a] - grade[b]);
  return {
    schools,
    school,
    grade,
    students,
    firstYearsAhead: 1 - longestLag,
    reached,
    exits,
    remaining,
    listed,
  };
}

function placeOfGroup(
  { schools, school, grade }: ExitTable,
  group: number,
): Pick<ExpectedExits, "school" | "grade"> {
  return {
    school: school[group] === ALL ? null : (schools[school[group]] ?? NO_SCHOOL_NAME),
    grade: grade[group] === ALL ? null : grade[group],
  };
}

function expectedExitsAt(table: ExitTable, group: number): ExpectedExits {
  const { reached, exits, remaining, firstYearsAhead } = table;
  const count = table.school.length;
  const springs = indices(reached.length / count).flatMap((spring) => {
    const at = spring * count + group;
    if (reached[at] === 0) return [];
    const yearsAhead = firstYearsAhead + spring;
    return {
      yearsAhead,
      students: reached[at],
      exits: rangeAt(exits, at),
      remaining: rangeAt(remaining, at),
    };
  });
  const next = springs.find(({ yearsAhead }) => yearsAhead === 1);
  return {
    ...placeOfGroup(table, group),
    students: table.students[group],
    exits: next?.exits ?? NO_EXITS,
    springs,
  };
}

/** Those groups that are `wanted`, by school and then by grade, with totals last. */
export function expectedExitsIn(
  table: ExitTable | null,
  wanted = (_place: Pick<ExpectedExits, "school" | "grade">) => true,
): ExpectedExits[] {
  if (!table) return [];
  const groups = filterIndices(table.listed, (group) => wanted(placeOfGroup(table, group)));
  return Array.from(groups, (group) => expectedExitsAt(table, group));
}
