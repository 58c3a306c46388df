// Lists whose items are made as they are read, so that a state's students need not all be objects at once.

import { mapped } from "../base/sequence.ts";
import type { Cell } from "../io/formats/write-csv.ts";

/** Unlike a generator, it can be gone through again, and `JSON.stringify` writes it as an array. */
export function lazyList<Item, Result>(
  items: () => Iterable<Item>,
  change: (item: Item) => Result,
): Iterable<Result> {
  const list = { [Symbol.iterator]: () => mapped(items(), change), toJSON: (): Result[] => [...list] };
  return list;
}

export interface Rows {
  header: string[];
  rows: Iterable<Cell[]>;
}

export function asObjects({ header, rows }: Rows): Iterable<Record<string, Cell>> {
  return lazyList(
    () => rows,
    (row) => Object.fromEntries(header.map((key, index) => [key, row[index]])),
  );
}

export function isList(value: unknown): value is Iterable<unknown> {
  return (
    typeof value === "object" && value !== null && Symbol.iterator in value && !ArrayBuffer.isView(value)
  );
}
