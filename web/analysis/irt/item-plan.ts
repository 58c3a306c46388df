// Which items can be calibrated, and with what categories.

import { distinctSorted, indices } from "../../base/arrays.ts";
import { ProblemList } from "../../base/problem-list.ts";
import { TooLittleData } from "../../base/too-little-data.ts";
import { listed, quote, quoteList } from "../../base/wording.ts";
import type { EngineTestDesign } from "../../engine/irt.ts";
import type { DesignItem, TestDesign } from "../../io/items/read-design.ts";
import type { Responses } from "../../io/items/read-responses.ts";
import { answersGiven } from "./categories.ts";
import { matrixOfRows } from "./matrices.ts";

const MOST_CATEGORIES = 30;
const MOST_LISTED = 12;

export interface PlannedItem extends Omit<DesignItem, "guessing"> {
  categories: number[];
  guessing: boolean;
  /** Why it is left out, if it is. */
  reason: string | null;
}

export function planItems(design: TestDesign, responses: Responses, guessing: boolean): PlannedItem[] {
  const given = design.items.map((_, index) => answersGiven(responses, index));
  const problems = new ProblemList();
  const plan = design.items.map((item, index): PlannedItem => {
    const pooled =
      item.anchor === null
        ? [given[index]]
        : given.filter((_, other) => design.items[other].anchor === item.anchor);
    const categories = distinctSorted(pooled.flat());
    const inDesign = { file: design.file, row: item.row };
    const header = responses.headers[index];
    if (header === null) {
      const message = `${responses.file} has no column for the item ${quote(item.name)}.`;
      problems.add({
        ...inDesign,
        column: "item",
        message,
        fix: "Spell it as that file does, or delete the row.",
      });
    } else if (categories.length > MOST_CATEGORIES) {
      const message = `The item has ${categories.length} different answers, and the limit is ${MOST_CATEGORIES}.`;
      problems.add({
        file: responses.file,
        column: header,
        message,
        fix: "Group them, or take the item out of the design.",
      });
    } else if (item.guessing && categories.length > 2) {
      const message = `${quote(item.name)} has ${categories.length} categories, and guessing is for right/wrong items.`;
      problems.add({ ...inDesign, column: "guessing", message, fix: "Write 0." });
    }
    return {
      ...item,
      categories,
      guessing: (item.guessing ?? guessing) && categories.length === 2,
      reason: whyLeftOut(categories),
    };
  });
  problems.throwIfAny();
  const empty = design.dimensions.filter(
    (_, d) => !plan.some(({ reason, loadings }) => !reason && loadings[d]),
  );
  if (empty.length > 0) {
    throw new TooLittleData(
      `Nothing measures ${quoteList(empty)}: on each of its items, everyone who answered gave the same answer.`,
    );
  }
  return plan;
}

function whyLeftOut(categories: number[]): string | null {
  if (categories.length > 1) return null;
  return categories.length === 0 ? "Nobody answered it." : `Every answer was ${categories[0]}.`;
}

export function engineDesign(items: PlannedItem[]): EngineTestDesign {
  return {
    loadings: matrixOfRows(items.map(({ loadings }) => loadings)),
    categories: items.map(({ categories }) => categories.length),
    sameAs: items.map(({ anchor }, index) =>
      anchor === null ? index : items.findIndex((other) => other.anchor === anchor),
    ),
    guessing: items.map(({ guessing }) => Number(guessing)),
  };
}

export function planNotes(plan: PlannedItem[]): string[] {
  // Where no item has a 0, the file counts from 1.
  const lowest = plan.some(({ categories }) => categories[0] === 0) ? 0 : 1;
  const notes = plan.flatMap(({ name, categories, reason }) => {
    if (reason) return `${quote(name)} tells nothing about ability, so it was not calibrated. ${reason}`;
    const highest = categories[categories.length - 1];
    const unused = indices(highest, lowest).filter((label) => !categories.includes(label));
    if (unused.length === 0) return [];
    const which =
      unused.length > 4 ? `${unused.length} of the categories` : `category ${listed(unused.map(String))}`;
    const code = unused.length > 4 ? ` If ${highest} means no answer, empty those cells.` : "";
    return `Nobody chose ${which} of ${quote(name)}, so its categories are ${listed(categories.map(String))}.${code}`;
  });
  if (notes.length <= MOST_LISTED) return notes;
  return [
    ...notes.slice(0, MOST_LISTED),
    `${notes.length - MOST_LISTED} more items have unused categories or were not calibrated. The table of items shows them.`,
  ];
}
