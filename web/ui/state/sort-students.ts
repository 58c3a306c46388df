// Sorts a million students on the page's own thread, in about a tenth of a second.
import { compareNames } from "../../analysis/name-order.ts";
import { MAX_YEARS } from "../../analysis/options.ts";
import type { Status } from "../../analysis/results.ts";
import { sortedBy } from "../../analysis/sorted-by.ts";
import { exitChanceOf, likelyIndexOf, NO_DOMAIN, type StudentTable } from "../../analysis/student-table.ts";
import { DOMAINS, STATUSES } from "../../io/cohort.ts";

const STATUS_ORDER: Status[] = ["Emerging", "Progressing", "Proficient", "Not determined"];

/** Collating is slow, so each word is placed once. */
function placesOf(words: readonly string[]): number[] {
  const places = new Map(words.toSorted(compareNames).map((word, place) => [word, place]));
  return words.map((word) => places.get(word) ?? Number.NaN);
}

/** A number for each student, or NaN or undefined for one who has none. */
const SORT_VALUES = {
  school({ schools, school }) {
    const places = placesOf(schools);
    return (index) => places[school[index]];
  },
  grade: (table) => (index) => table.grade[index],
  score: (table) => (index) => table.score[index],
  status({ domains }) {
    const places = STATUSES.map((status) => STATUS_ORDER.indexOf(status));
    return (index) => places[domains?.profiles.status[index] ?? -1];
  },
  furthest({ domains, forecasts }) {
    const places = placesOf(DOMAINS);
    return (index) =>
      places[forecasts?.domains?.inTheWay[index] ?? NO_DOMAIN] ??
      places[domains?.profiles.furthestDomain[index] ?? NO_DOMAIN];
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

/** `alphabetical` breaks ties. Students without a value come last in both directions. */
export function sortStudents(
  table: StudentTable,
  alphabetical: Int32Array,
  { key, descending }: Sort,
): Int32Array {
  if (key === "name") return descending ? alphabetical.toReversed() : alphabetical;
  const valueAt = SORT_VALUES[key](table);
  const values = new Float64Array(table.count);
  for (let index = 0; index < values.length; index++) {
    const value = valueAt(index) ?? Number.NaN;
    values[index] = Number.isNaN(value) ? Infinity : descending ? -value : value;
  }
  return sortedBy(alphabetical, values);
}
