// The orders in which students can be listed. Ranking is slow and done once, so that sorting by a rank is quick.

import { distinctValues } from "../../base/distinct.ts";
import { extentOf, tally } from "../../base/typed-arrays.ts";
import { NO_VALUE } from "../../cohort/student-columns.ts";
import { MAX_YEARS } from "../design/options.ts";
import { VERDICTS, verdictAt } from "./exit-check.ts";
import { pointsNeededOf } from "./measure-results.ts";
import { exitChanceOf, likelyIndexOf, type StudentTable } from "./student-table.ts";

/** A number for each student, or NaN or undefined for one who has none. */
const SORT_VALUES = {
  grade:
    ({ gradeNow }) =>
    (index) =>
      gradeNow[index] === NO_VALUE ? undefined : gradeNow[index],
  target:
    ({ targets }) =>
    (index) =>
      targets?.band[index],
  targetChance:
    ({ targets }) =>
    (index) =>
      targets?.chance?.[index],
  score: (table) => (index) => table.score[index],
  level: (table) => (index) => table.measures.score?.level[index] ?? (table.status[index] || undefined),
  points:
    ({ measures: { score } }) =>
    (index) =>
      score && pointsNeededOf(score, index),
  exitCheck: (table) => (index) => {
    const verdict = verdictAt(table, index);
    return verdict ? VERDICTS.indexOf(verdict) : undefined;
  },
  chance: (table) => (index) => exitChanceOf(table, index, 0),
  likely: (table) => (index) =>
    Number.isNaN(exitChanceOf(table, index, 0)) ? Number.NaN : (likelyIndexOf(table, index) ?? MAX_YEARS),
} satisfies Record<string, (table: StudentTable) => (index: number) => number | undefined>;

export type SortKey = "name" | keyof typeof SORT_VALUES;

export interface Sort {
  key: SortKey;
  descending: boolean;
}

/** Per student: how many different values are below theirs, or `UNRANKED` without a value. */
export type Ranks = Record<keyof typeof SORT_VALUES, Int32Array>;

const UNRANKED = -1;

function ranked(values: Float64Array): Int32Array {
  const distinct = distinctValues(values);
  return new Int32Array(values.length).map((_, index) => {
    if (Number.isNaN(values[index])) return UNRANKED;
    let low = 0;
    for (let high = distinct.length - 1; low < high; ) {
      const middle = (low + high) >> 1;
      if (distinct[middle] < values[index]) low = middle + 1;
      else high = middle;
    }
    return low;
  });
}

export function ranksOf<Key extends keyof Ranks>(
  table: StudentTable,
  keys = Object.keys(SORT_VALUES) as Key[],
): Pick<Ranks, Key> {
  const entries = keys.map((key) => {
    const valueAt: (index: number) => number | undefined = SORT_VALUES[key](table);
    return [key, ranked(new Float64Array(table.entries).map((_, index) => valueAt(index) ?? Number.NaN))];
  });
  return Object.fromEntries(entries);
}

/** By counting. `byName` breaks ties, and students without a value come last in both directions. */
export function sortStudents(ranks: Ranks, byName: Int32Array, { key, descending }: Sort): Int32Array {
  if (key === "name") return descending ? byName.toReversed() : byName;
  const rank = ranks[key];
  const [, top] = extentOf(rank);
  const places = new Int32Array(byName.length);
  for (let at = 0; at < places.length; at++) {
    const own = rank[byName[at]];
    places[at] = own === UNRANKED ? top + 1 : descending ? top - own : own;
  }
  const end = tally(places, top + 2);
  for (let place = 1; place < end.length; place++) end[place] += end[place - 1];
  const sorted = new Int32Array(places.length);
  for (let at = places.length - 1; at >= 0; at--) sorted[--end[places[at]]] = byName[at];
  return sorted;
}
