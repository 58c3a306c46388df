import { computed, type ReadonlySignal, signal } from "@preact/signals";
import { folded, type Listing } from "../../analysis/students/listing.ts";
import { bitOf, LISTS, type Listable, type ListName, withLongTerm } from "../../analysis/students/lists.ts";
import { type Ranks, type Sort, type SortKey, sortStudents } from "../../analysis/students/student-order.ts";
import { columnsOf } from "../../analysis/students/where.ts";
import { indices } from "../../base/arrays.ts";
import { compareNames } from "../../base/name-order.ts";
import { searchFor } from "../../base/packed-texts.ts";
import { filterIndices, tally } from "../../base/typed-arrays.ts";
import { hasAnyOf, NO_VALUE, type StudentColumn } from "../../cohort/student-columns.ts";
import { choices } from "./choices.ts";
import { namesHidden } from "./preferences.ts";
import { standInsOf } from "./stand-ins.ts";

export const PAGE_SIZE = 50;

/** In place of a column's value. */
export const ANY = -2;

export interface Filters {
  search: string;
  list: ListName;
  /** By a column's header: an index into its values, `NO_VALUE` or `ANY`. */
  values: Record<string, number>;
}

export const NO_FILTERS: Filters = { search: "", list: "all", values: {} };

export interface Kept {
  column: StudentColumn;
  value: number;
}

/** The list of students as the user has arranged it. It outlives the view, so coming back keeps their place. */
export interface Roster {
  filters: ReadonlySignal<Filters>;
  sort: ReadonlySignal<Sort>;
  page: ReadonlySignal<number>;
  /** Every entry of the students, in the order of the names that are shown. */
  byName: ReadonlySignal<Int32Array>;
  /** The entries, filtered and sorted. */
  matches: ReadonlySignal<Int32Array>;
  /** The columns that are filtered by, with their values. */
  kept: ReadonlySignal<Kept[]>;
  /** How many of those who have these values are on each list. */
  sizes: ReadonlySignal<Record<ListName, number>>;
  /** School, grade, and then the files' own. */
  columns: StudentColumn[];
  schools: string[];
  /** Those that someone has who is current or on the list, and passes the other columns' filters. */
  valuesOnOffer(column: StudentColumn): number[];
  filter(change: Partial<Filters>): void;
  keep(header: string, value: number): void;
  /** Sorting by the same key again reverses the order. */
  sortBy(key: SortKey): void;
  rerank(ranks: Partial<Ranks>): void;
  turnTo(page: number): void;
  /** Takes over the filters, order and page of another list of the same students. */
  arrangeAs(other: Roster): void;
}

/** Each entry's lists, or none if it lacks one of the values. */
function listsOfKept(lists: Int32Array, kept: Kept[]): Int32Array {
  const own = kept.length > 0 ? lists.slice() : lists;
  for (const { column, value } of kept) {
    const has = hasAnyOf(column, [value]);
    for (let entry = 0; entry < own.length; entry++) if (!has(entry)) own[entry] = 0;
  }
  return own;
}

function sizesOf(lists: Int32Array): Record<ListName, number> {
  const sizes = new Int32Array(LISTS.length);
  for (let entry = 0; entry < lists.length; entry++)
    for (let bits = lists[entry]; bits !== 0; bits &= bits - 1) sizes[31 - Math.clz32(bits & -bits)]++;
  return Object.fromEntries(LISTS.map((list, at) => [list, sizes[at]])) as Record<ListName, number>;
}

function valuesAmong(
  { values, codes, several }: StudentColumn,
  lists: Int32Array,
  wanted: number,
): Set<number> {
  const isSeen = new Uint8Array(1 + values.length + several.length);
  for (let entry = 0; entry < lists.length; entry++) if (lists[entry] & wanted) isSeen[codes[entry] + 1] = 1;
  const seen = indices(isSeen.length - 1, NO_VALUE).filter((code) => isSeen[code + 1]);
  return new Set(seen.flatMap((code) => several[code - values.length] ?? code));
}

/** Those of an earlier analysis that these columns still have, by their text. */
function valuesCarriedOver(earlier: Kept[], columns: StudentColumn[]): Filters["values"] {
  const entries = earlier.flatMap(({ column: { header, values }, value }) => {
    const column = columns.find((one) => one.header === header);
    const now = value === NO_VALUE ? value : column?.values.indexOf(values[value]);
    return column && (value === NO_VALUE || Number(now) >= 0) ? [[header, now]] : [];
  });
  return Object.fromEntries(entries);
}

/** `earlier` is the list that this one replaces, whose teacher and other filters stay chosen. */
export function createRoster(report: Listable, listing: Listing, earlier?: Roster): Roster {
  const { students } = report;
  const columns = columnsOf(students);
  const inSchool = tally(students.school, students.schools.length);
  // The order of the names, or of the ids, would give them away.
  const byName = computed(() =>
    namesHidden.value
      ? filterIndices(standInsOf(students).order, (index) => index < listing.alphabetical.length)
      : listing.alphabetical,
  );

  const hasCurrent = listing.lists.some((bits) => bits & bitOf("current"));
  const filters = signal<Filters>({
    search: "",
    list: hasCurrent ? "current" : "all",
    values: valuesCarriedOver(earlier?.kept.peek() ?? [], columns),
  });
  const sort = signal<Sort>({ key: "name", descending: false });
  const ranks = signal(listing.ranks);
  const page = signal(0);
  // Each step is kept apart, so that typing in the search box repeats none of the others.
  const [list, values] = [computed(() => filters.value.list), computed(() => filters.value.values)];
  const longTermYears = computed(() => choices.value.longTermYears);
  const lists = computed(() => withLongTerm(listing.lists, students, longTermYears.value));
  const kept = computed(() =>
    columns.flatMap((column) => {
      const value = Object.hasOwn(values.value, column.header) ? values.value[column.header] : ANY;
      return value === ANY ? [] : { column, value };
    }),
  );
  const keptLists = computed(() => listsOfKept(lists.value, kept.value));
  const sorted = computed(() => sortStudents(ranks.value, byName.value, sort.value));
  const matches = computed(() => {
    const wanted = bitOf(list.value);
    // In the order of the entries, which is much quicker to read than the sorted one.
    const passes = keptLists.value.map((bits) => bits & wanted);
    for (const word of folded(filters.value.search).match(/[^\s,]+/g) ?? []) {
      const isFoundIn = searchFor(listing.searchable, word);
      for (let entry = 0; entry < passes.length; entry++)
        if (passes[entry] && !isFoundIn(entry)) passes[entry] = 0;
    }
    return filterIndices(sorted.value, (entry) => passes[entry] !== 0);
  });
  const offers = columns.map((column) =>
    computed(() => {
      const others = listsOfKept(
        lists.value,
        kept.value.filter((one) => one.column !== column),
      );
      const offered = valuesAmong(column, others, bitOf("current") | bitOf(list.value));
      for (const one of kept.value) if (one.column === column) offered.add(one.value);
      return [...indices(column.values.length), NO_VALUE].filter((value) => offered.has(value));
    }),
  );
  const filter = (change: Partial<Filters>): void => {
    filters.value = { ...filters.value, ...change };
    // That list has a column of its own, which puts like cases together.
    if (change.list === "exit-check") sort.value = { key: "exitCheck", descending: false };
    else if (change.list && sort.value.key === "exitCheck") sort.value = { key: "name", descending: false };
    page.value = 0;
  };

  return {
    filters,
    sort,
    page,
    byName,
    matches,
    kept,
    sizes: computed(() => sizesOf(keptLists.value)),
    columns,
    schools: students.schools.filter((_, school) => inSchool[school] > 0).sort(compareNames),
    valuesOnOffer: (column) => offers[columns.indexOf(column)].value,
    filter,
    keep: (header, value) => filter({ values: { ...values.value, [header]: value } }),
    sortBy(key) {
      // A list that opens with the least likely reads as a list of children at risk.
      const startsHigh = key === "chance" || key === "targetChance";
      sort.value = { key, descending: sort.value.key === key ? !sort.value.descending : startsHigh };
      page.value = 0;
    },
    rerank(changed) {
      ranks.value = { ...ranks.value, ...changed };
    },
    turnTo(target) {
      page.value = target;
    },
    arrangeAs(other) {
      filters.value = other.filters.value;
      sort.value = other.sort.value;
      page.value = other.page.value;
    },
  };
}
