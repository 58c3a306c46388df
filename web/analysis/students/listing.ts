// What the list of students needs that takes too long to work out on the page's own thread.

import { compareNames } from "../../base/name-order.ts";
import { type PackedTexts, packTexts, textAt } from "../../base/packed-texts.ts";
import { sequenceOf } from "../../base/sequence.ts";
import { sortedOrder } from "../../base/sorting.ts";
import type { Progress } from "../design/options.ts";
import { type Listable, membershipOf } from "./lists.ts";
import { type Ranks, ranksOf } from "./student-order.ts";

export interface Listing {
  /** Indices into the students, by name, and then those without one by id. */
  alphabetical: Int32Array;
  /** Each student's name and id, `folded`. */
  searchable: PackedTexts;
  ranks: Ranks;
  /** As `membershipOf` gives them. */
  lists: Int32Array;
}

const STEPS_BETWEEN_REPORTS = 20_000;

/** Lets "jose" find "José", and "oneil" or "O'Neil" find "O’Neil". */
export function folded(text: string): string {
  return text
    .normalize("NFD")
    .replace(/[\p{M}'‘’ʻʼ`´′]/gu, "")
    .toLowerCase();
}

export function listingOf(report: Listable, progress?: Progress): Listing {
  const { students } = report;
  const { entries: count, ids, names } = students;
  let steps = 0;
  // How many comparisons the sort will take is not known beforehand.
  const step = (): void => {
    if (steps++ % STEPS_BETWEEN_REPORTS === 0)
      progress?.("Listing the students", steps / (steps + 2 * count));
  };
  const nameOf = (index: number): string => {
    step();
    return names ? textAt(names, index) : "";
  };
  const searchable = packTexts(
    sequenceOf(count, (index) => folded(`${nameOf(index)} ${textAt(ids, index)}`)),
  );
  const ranks = ranksOf(students);
  const isNameless = new Uint8Array(count);
  const shown = Array.from({ length: count }, (_, index) => {
    const name = nameOf(index);
    isNameless[index] = Number(name === "");
    return name || textAt(ids, index);
  });
  // Collating is slow, and the plain order of the letters leaves it little to do.
  const alphabetical = Array.from(sortedOrder(shown)).sort((a, b) => {
    step();
    return isNameless[a] - isNameless[b] || compareNames(shown[a], shown[b]) || a - b;
  });
  return { alphabetical: Int32Array.from(alphabetical), searchable, ranks, lists: membershipOf(report) };
}
