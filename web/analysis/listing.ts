// What the list of students needs that takes too long to work out on the page's own thread.
import { sortedOrder } from "../io/sorting.ts";
import { indices } from "./arrays.ts";
import { compareNames } from "./name-order.ts";
import type { Progress } from "./options.ts";
import { type PackedTexts, packTexts, textAt } from "./packed-texts.ts";
import { type Ranks, ranksOf } from "./student-order.ts";
import type { StudentTable } from "./student-table.ts";

export interface Listing {
  /** Indices into the students, by name or else by id. */
  alphabetical: Int32Array;
  /** Each student's name and id, `folded`, and a space that keeps a word from running on into the next's. */
  searchable: PackedTexts;
  ranks: Ranks;
}

const COMPARISONS_BETWEEN_REPORTS = 50_000;
const LISTING = "Listing the students";

/** Lets "jose" find "José". */
export function folded(text: string): string {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

export function listingOf(students: StudentTable, progress?: Progress): Listing {
  const { count, ids, names } = students;
  progress?.(LISTING, 0);
  const ranks = ranksOf(students);
  progress?.(LISTING, 0.2);
  const nameOf = (index: number): string => (names ? textAt(names, index) : "");
  const shown = indices(count).map((index) => nameOf(index) || textAt(ids, index));
  const searchable = shown.map((_, index) => folded(`${nameOf(index)} ${textAt(ids, index)} `));
  let comparisons = 0;
  // Collating is slow, and the plain order of the letters leaves it little to do.
  const alphabetical = Array.from(sortedOrder(searchable)).sort((a, b) => {
    if (++comparisons % COMPARISONS_BETWEEN_REPORTS === 0)
      progress?.(LISTING, (comparisons + count) / (comparisons + 2 * count));
    return compareNames(shown[a], shown[b]) || a - b;
  });
  return { alphabetical: Int32Array.from(alphabetical), searchable: packTexts(searchable), ranks };
}
