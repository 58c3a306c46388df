/** An array, or items that are made one at a time so that millions need not be held. It can be gone through again. */
export interface Sequence<Item> extends Iterable<Item> {
  readonly length: number;
}

export function sequenceOf<Item>(length: number, itemAt: (index: number) => Item): Sequence<Item> {
  return {
    length,
    *[Symbol.iterator]() {
      for (let index = 0; index < length; index++) yield itemAt(index);
    },
  };
}

export function* mapped<Item, Result>(
  items: Iterable<Item>,
  change: (item: Item) => Result,
): Generator<Result> {
  for (const item of items) yield change(item);
}

export function* inBatches<Item>(items: Iterable<Item>, size: number): Generator<Item[]> {
  let batch: Item[] = [];
  for (const item of items) {
    if (batch.push(item) < size) continue;
    yield batch;
    batch = [];
  }
  if (batch.length > 0) yield batch;
}
