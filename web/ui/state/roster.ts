import { computed, type ReadonlySignal, signal } from "@preact/signals";
import type { StudentSummary } from "../../analysis/results.ts";
import { displayName, domainInTheWay, hasForecast } from "../wording/students.ts";
import { namesHidden } from "./preferences.ts";

export const PAGE_SIZE = 25;

/** Puts "School 2" before "School 10". */
export const compareNames = new Intl.Collator("en", { numeric: true }).compare;

const STATUS_ORDER = ["Emerging", "Progressing", "Proficient", "Not determined"];

function likelyYearsAhead(student: StudentSummary): number | null {
  return hasForecast(student) ? (student.forecast.likelyIndex ?? Number.MAX_SAFE_INTEGER) : null;
}

/** The table's rows start in alphabetical order, which also breaks ties. */
const SORT_VALUES = {
  school: ({ school }) => school,
  grade: ({ grade }) => grade,
  score: ({ score }) => score,
  status: ({ profile }) => profile && STATUS_ORDER.indexOf(profile.status),
  furthest: domainInTheWay,
  chance: (student) => (hasForecast(student) ? student.forecast.years[0].exitBy.estimate : null),
  likely: likelyYearsAhead,
} satisfies Record<string, (student: StudentSummary) => number | string | null>;

export type SortKey = "name" | keyof typeof SORT_VALUES;

export interface Sort {
  key: SortKey;
  descending: boolean;
}

/** An empty search, school or grade matches everyone. */
export interface Filters {
  search: string;
  school: string;
  grade: string;
  standing: StudentSummary["standing"] | "all";
}

export const NO_FILTERS: Filters = { search: "", school: "", grade: "", standing: "all" };

/** The list of students as the user has arranged it. It outlives the view, so coming back keeps their place. */
export interface Roster {
  filters: ReadonlySignal<Filters>;
  sort: ReadonlySignal<Sort>;
  page: ReadonlySignal<number>;
  /** Indices into all the students, in the order of the names that are shown. */
  byName: ReadonlySignal<number[]>;
  /** Indices into the students, filtered and sorted. */
  matches: ReadonlySignal<number[]>;
  schools: string[];
  grades: number[];
  standings: Record<StudentSummary["standing"], number>;
  filter(change: Partial<Filters>): void;
  /** Sorting by the same key again reverses the order. */
  sortBy(key: SortKey): void;
  turnTo(page: number): void;
}

/** Lets "jose" find "José". */
function folded(text: string): string {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

/** Students without a value come last in both directions. */
function arranged(students: StudentSummary[], alphabetical: number[], { key, descending }: Sort): number[] {
  if (key === "name") return descending ? alphabetical.toReversed() : alphabetical;
  const given = students.map<number | string | null>(SORT_VALUES[key]);
  // Collating is slow, so each distinct word is placed once.
  const words = [...new Set(given)].filter((value) => typeof value === "string").sort(compareNames);
  const places = new Map(words.map((word, place) => [word, place]));
  const values = given.map((value) => (typeof value === "string" ? (places.get(value) ?? null) : value));
  return alphabetical.toSorted((first, second) => {
    const [a, b] = [values[first], values[second]];
    if (a === b) return 0;
    if (a === null || b === null) return a === null ? 1 : -1;
    return descending ? b - a : a - b;
  });
}

/** With an `earlier` roster of the same students, it keeps the user's place. */
export function createRoster(students: StudentSummary[], earlier?: Roster): Roster {
  const standings = { current: 0, exited: 0, left: 0 };
  for (const { standing } of students) standings[standing]++;
  const names = students.map(displayName);
  const alphabetical = [...students.keys()].sort((a, b) => compareNames(names[a], names[b]));
  // Alphabetical order would give hidden names away.
  const byName = computed(() => (namesHidden.value ? [...students.keys()] : alphabetical));
  const searchable = computed(() => students.map(({ id, name }) => folded(`${name ?? ""} ${id}`)));

  const filters = signal<Filters>(
    earlier?.filters.value ?? { ...NO_FILTERS, standing: standings.current > 0 ? "current" : "all" },
  );
  const sort = signal<Sort>(earlier?.sort.value ?? { key: "name", descending: false });
  const page = signal(earlier?.page.value ?? 0);
  // Kept apart from filtering, so that typing in the search box does not sort again.
  const sorted = computed(() => arranged(students, byName.value, sort.value));
  const matches = computed(() => {
    const { search, school, grade, standing } = filters.value;
    const words = folded(search)
      .split(/[\s,]+/)
      .filter(Boolean);
    return sorted.value.filter((index) => {
      const student = students[index];
      return (
        (standing === "all" || student.standing === standing) &&
        (school === "" || student.school === school) &&
        (grade === "" || student.grade === Number(grade)) &&
        words.every((word) => searchable.value[index].includes(word))
      );
    });
  });

  return {
    filters,
    sort,
    page,
    byName,
    matches,
    standings,
    schools: [...new Set(students.flatMap(({ school }) => school ?? []))].sort(compareNames),
    grades: [...new Set(students.map(({ grade }) => grade))].sort((a, b) => a - b),
    filter(change) {
      filters.value = { ...filters.value, ...change };
      page.value = 0;
    },
    sortBy(key) {
      sort.value = { key, descending: sort.value.key === key && !sort.value.descending };
      page.value = 0;
    },
    turnTo(target) {
      page.value = target;
    },
  };
}
