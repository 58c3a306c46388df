// Ids, schools and categories: text that is numbered in sorted order.

import { sortedOrder } from "../../base/sorting.ts";
import { NO_SCHOOL } from "../../cohort/cohort.ts";
import { isMissing } from "../cells/cells.ts";
import type { Field } from "../columns/mapping.ts";
import type { Source } from "./source.ts";

// The cohort takes the schools' codes as they are.
export const NO_LABEL = NO_SCHOOL;

export interface Labels {
  /** Sorted. */
  labels: string[];
  /** Per record: an index into `labels`, or `NO_LABEL`. */
  codes: Int32Array;
}

export function readLabels(source: Source, field: Field, keyOf?: (text: string) => string): Labels {
  const lists = [...new Set(source.keptSheets.map(({ columns }) => columns.get(field)?.values ?? []))];
  const { labels, codes: ranks } = rank(([] as string[]).concat(...lists), keyOf);
  let end = 0;
  const ranksOf = new Map(
    lists.map((values) => {
      end += values.length;
      return [values, ranks.subarray(end - values.length, end)];
    }),
  );
  const codes = new Int32Array(source.size).fill(NO_LABEL);
  source.eachColumn(field, (column, sheet) =>
    source.spread(codes, ranksOf.get(column.values) ?? [], column, sheet),
  );
  return { labels, codes };
}

/** Texts with the same key are one label, spelled in the way that sorts first. */
function rank(texts: string[], keyOf?: (text: string) => string): Labels {
  const keys = keyOf ? texts.map(keyOf) : texts;
  const order = sortedOrder(keys);
  const labels: string[] = [];
  const codes = new Int32Array(texts.length);
  for (let index = 0; index < texts.length; index++) if (isMissing(texts[index])) codes[index] = NO_LABEL;
  let lastKey: string | null = null;
  for (let position = 0; position < order.length; position++) {
    const index = order[position];
    if (codes[index] === NO_LABEL) continue;
    if (keys[index] !== lastKey) labels.push(texts[index]);
    else if (texts[index] < labels[labels.length - 1]) labels[labels.length - 1] = texts[index];
    lastKey = keys[index];
    codes[index] = labels.length - 1;
  }
  return { labels, codes };
}

/** For schools and categories, where "Lincoln" and "LINCOLN" are the same. */
export function ignoringCase(text: string): string {
  return text.normalize("NFKC").toLowerCase().replace(/\s+/g, " ").replace(/\.$/, "");
}

/** A school or level that only left-out rows had would be a parameter with no data. Renumbers `codes` in place. */
export function withoutUnusedLabels({ labels, codes }: Labels): Labels {
  const isUsed = new Uint8Array(labels.length);
  for (let row = 0; row < codes.length; row++) if (codes[row] !== NO_LABEL) isUsed[codes[row]] = 1;
  if (!isUsed.includes(0)) return { labels, codes };
  let next = 0;
  const renumbered = labels.map((_, code) => (isUsed[code] ? next++ : NO_LABEL));
  for (let row = 0; row < codes.length; row++)
    if (codes[row] !== NO_LABEL) codes[row] = renumbered[codes[row]];
  return { labels: labels.filter((_, code) => isUsed[code]), codes };
}
