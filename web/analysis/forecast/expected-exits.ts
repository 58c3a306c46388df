// Expected exits by school and grade. A state has tens of thousands of such groups, so they are kept as columns.

import { indices } from "../../base/arrays.ts";
import { kindsOf } from "../../base/distinct.ts";
import { everyIndex, filterIndices, pick } from "../../base/typed-arrays.ts";
import { type Cohort, NO_SCHOOL, NO_SCHOOL_NAME } from "../../cohort/cohort.ts";
import { rangeAt } from "../../engine/matrices.ts";
import type { EngineForecast, Matrix, Ranges } from "../../engine/values.ts";
import { MAX_YEARS } from "../design/options.ts";
import type { PredictionRequests } from "./requests.ts";
import type { ExpectedExits } from "./results.ts";

/** In place of a school or a grade. It sorts after every one of them. */
const ALL = 2 ** 30;
const WAYS = 4;

interface Groups {
  schools: string[];
  school: Int32Array;
  grade: Int32Array;
  /** For each spring ahead, an entry per group: how many have a forecast that reaches it. */
  reached: Int32Array;
  /** The groups that have any forecast, by school and then by grade. */
  listed: Int32Array;
}

/** `exits` and `remaining` are laid out as `reached` is, for fewer springs. */
export type ExitTable = Groups & { exits: Ranges; remaining: Ranges };

/**
 * Students are listed under their current school and grade. `membership` has a row per request: its groups by
 * school and grade, by school, by grade, and of everyone.
 */
export function groupsOf(
  cohort: Cohort,
  { lastRow, firstSpring }: PredictionRequests,
): { groups: Groups; membership: Matrix<Int32Array> } {
  const schools = new Int32Array(WAYS * lastRow.length).fill(ALL);
  const grades = schools.slice();
  lastRow.forEach((row, request) => {
    // A group costs the engine as much memory with no forecast as with many.
    if (firstSpring[request + 1] === firstSpring[request]) return;
    schools[WAYS * request] = schools[WAYS * request + 1] = cohort.school[row];
    grades[WAYS * request] = grades[WAYS * request + 2] = cohort.grade[row];
  });
  const { kind, first } = kindsOf([schools, grades]);
  const reached = new Int32Array(MAX_YEARS * first.length);
  kind.forEach((group, place) => {
    const request = Math.floor(place / WAYS);
    const springs = firstSpring[request + 1] - firstSpring[request];
    for (let ahead = 0; ahead < springs; ahead++) reached[ahead * first.length + group]++;
  });
  const [school, grade] = [pick(schools, first), pick(grades, first)];
  const listed = filterIndices(
    everyIndex(first.length),
    (group) => reached[group] > 0 && (school[group] !== NO_SCHOOL || cohort.schools.length > 0),
  ).sort((a, b) => school[a] - school[b] || grade[a] - grade[b]);
  return {
    groups: { schools: cohort.schools, school, grade, reached, listed },
    membership: { rows: lastRow.length, columns: WAYS, values: kind },
  };
}

export function exitTableOf(groups: Groups, { groupExits, groupRemaining }: EngineForecast): ExitTable {
  return { ...groups, exits: groupExits, remaining: groupRemaining };
}

function placeOfGroup(
  { schools, school, grade }: Groups,
  group: number,
): Pick<ExpectedExits, "school" | "grade"> {
  return {
    school: school[group] === ALL ? null : (schools[school[group]] ?? NO_SCHOOL_NAME),
    grade: grade[group] === ALL ? null : grade[group],
  };
}

function expectedExitsAt(table: ExitTable, group: number): ExpectedExits {
  const { reached, exits, remaining } = table;
  const count = table.school.length;
  const springs = indices(exits.estimate.length / count)
    .map((ahead) => ahead * count + group)
    .filter((at) => reached[at] > 0)
    .map((at) => ({ students: reached[at], exits: rangeAt(exits, at), remaining: rangeAt(remaining, at) }));
  return { ...placeOfGroup(table, group), students: reached[group], exits: rangeAt(exits, group), springs };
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
