/** `start` up to, but without, `end`. */
export function indices(end: number, start = 0): number[] {
  const result: number[] = [];
  for (let index = start; index < end; index++) result.push(index);
  return result;
}

export function distinctSorted(values: Iterable<number>): number[] {
  return [...new Set(values)].sort((a, b) => a - b);
}

export function countBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, number> {
  const counts = new Map<Key, number>();
  for (const item of items) {
    const key = keyOf(item);
    counts.set(key, (counts.get(key) ?? 0) + 1);
  }
  return counts;
}

export function orNull(value: number): number | null {
  return Number.isNaN(value) ? null : value;
}

export function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}
