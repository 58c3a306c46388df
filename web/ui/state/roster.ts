import { computed, type ReadonlySignal, signal } from "@preact/signals";
import { folded, type Listing } from "../../analysis/report/listing.ts";
import { type Sort, type SortKey, sortStudents } from "../../analysis/report/student-order.ts";
import type { StudentTable } from "../../analysis/report/student-table.ts";
import { indices } from "../../base/arrays.ts";
import { compareNames } from "../../base/name-order.ts";
import { searchFor } from "../../base/packed-texts.ts";
import { filterIndices, tally } from "../../base/typed-arrays.ts";
import { LAST_GRADE } from "../../cohort/cohort.ts";
import { isEnrolled, STANDINGS, type Standing } from "../../cohort/enrollment.ts";
import { namesHidden } from "./preferences.ts";
import { standInsOf } from "./stand-ins.ts";

export const PAGE_SIZE = 25;

/** An empty search, school or grade matches everyone. */
export interface Filters {
  search: string;
  school: string;
  grade: string;
  /** `current` takes in those who await results. */
  standing: Standing | "all";
}

export const NO_FILTERS: Filters = { search: "", school: "", grade: "", standing: "all" };

/** The list of students as the user has arranged it. It outlives the view, so coming back keeps their place. */
export interface Roster {
  filters: ReadonlySignal<Filters>;
  sort: ReadonlySignal<Sort>;
  page: ReadonlySignal<number>;
  /** Indices into all the students, in the order of the names that are shown. */
  byName: ReadonlySignal<Int32Array>;
  /** Indices into the students, filtered and sorted. */
  matches: ReadonlySignal<Int32Array>;
  schools: string[];
  grades: number[];
  /** How many students each filter by standing leaves. */
  standings: Record<Filters["standing"], number>;
  filter(change: Partial<Filters>): void;
  /** Sorting by the same key again reverses the order. */
  sortBy(key: SortKey): void;
  turnTo(page: number): void;
}

/** An entry for each of `STANDINGS`. */
function standingsShown(filter: Filters["standing"]): boolean[] {
  return STANDINGS.map(
    (own) => filter === "all" || (filter === "current" ? isEnrolled(own) : own === filter),
  );
}

/** Per student: 1 if they pass the filters. */
function passing(students: StudentTable, { searchable }: Listing, filters: Filters): Uint8Array {
  const isShown = standingsShown(filters.standing);
  const passes = students.standing.map((standing) => Number(isShown[standing]));
  const demand = (column: Int32Array, wanted: number): void => {
    for (let index = 0; index < passes.length; index++) if (column[index] !== wanted) passes[index] = 0;
  };
  const { search, school, grade } = filters;
  if (school !== "") demand(students.school, students.schools.indexOf(school));
  if (grade !== "") demand(students.grade, Number(grade));
  for (const word of folded(search).match(/[^\s,]+/g) ?? []) {
    const isFoundIn = searchFor(searchable, word);
    for (let index = 0; index < passes.length; index++)
      if (passes[index] && !isFoundIn(index)) passes[index] = 0;
  }
  return passes;
}

export function createRoster(students: StudentTable, listing: Listing): Roster {
  const inStanding = tally(students.standing, STANDINGS.length);
  const countShown = (filter: Filters["standing"]): number =>
    standingsShown(filter).reduce((sum, isShown, standing) => sum + (isShown ? inStanding[standing] : 0), 0);
  const standings = Object.fromEntries(
    [...STANDINGS, "all" as const].map((filter) => [filter, countShown(filter)]),
  ) as Roster["standings"];
  const inSchool = tally(students.school, students.schools.length);
  const inGrade = tally(students.grade, LAST_GRADE + 1);
  // The order of the names, or of the ids, would give them away.
  const byName = computed(() =>
    namesHidden.value
      ? filterIndices(standInsOf(students).order, (index) => index < listing.alphabetical.length)
      : listing.alphabetical,
  );

  const filters = signal<Filters>({ ...NO_FILTERS, standing: standings.current > 0 ? "current" : "all" });
  const sort = signal<Sort>({ key: "name", descending: false });
  const page = signal(0);
  // Kept apart from filtering, so that typing in the search box does not sort again.
  const sorted = computed(() => sortStudents(listing.ranks, byName.value, sort.value));
  const matches = computed(() => {
    const passes = passing(students, listing, filters.value);
    return filterIndices(sorted.value, (index) => passes[index] === 1);
  });

  return {
    filters,
    sort,
    page,
    byName,
    matches,
    standings,
    schools: students.schools.filter((_, school) => inSchool[school] > 0).sort(compareNames),
    grades: indices(inGrade.length).filter((grade) => inGrade[grade] > 0),
    filter(change) {
      filters.value = { ...filters.value, ...change };
      page.value = 0;
    },
    sortBy(key) {
      // A list that opens with the least likely reads as a list of children at risk.
      sort.value = { key, descending: sort.value.key === key ? !sort.value.descending : key === "chance" };
      page.value = 0;
    },
    turnTo(target) {
      page.value = target;
    },
  };
}
