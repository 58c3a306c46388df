// What the list of students needs that takes too long to work out on the page's own thread.

import { compareNames } from "../../base/name-order.ts";
import { type PackedTexts, packTexts, unpackTexts } from "../../base/packed-texts.ts";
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
  const count = students.entries;
  const reportShare = (share: number): void => progress?.("Listing the students", share);
  const [ids, names] = [unpackTexts(students.ids), students.names && unpackTexts(students.names)];
  reportShare(0.1);
  const searchable = packTexts(sequenceOf(count, (index) => folded(`${names?.[index] ?? ""} ${ids[index]}`)));
  reportShare(0.25);
  const ranks = ranksOf(students);
  reportShare(0.45);
  const lists = membershipOf(report);
  reportShare(0.6);
  const isNameless = new Uint8Array(count).map((_, index) => Number(!names?.[index]));
  const shown = ids.map((id, index) => names?.[index] || id);
  // Collating is slow, and the plain order of the letters leaves it little to do.
  const order = Array.from(sortedOrder(shown));
  let steps = 0;
  order.sort((a, b) => {
    // How many comparisons the sort will take is not known beforehand.
    if (steps++ % STEPS_BETWEEN_REPORTS === 0) reportShare(0.75 + (0.25 * steps) / (steps + count));
    return isNameless[a] - isNameless[b] || compareNames(shown[a], shown[b]) || a - b;
  });
  return { alphabetical: Int32Array.from(order), searchable, ranks, lists };
}
