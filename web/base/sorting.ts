// Sorts of indices, for sizes at which the built-in sort's calls to a comparator take seconds.

const SHORT_RANGE = 16;

/** A stable sort of `items` from `start` up to `end`. A short range allocates nothing. */
export function sortRange(
  items: Int32Array,
  start: number,
  end: number,
  compare: (a: number, b: number) => number,
): void {
  if (end - start > SHORT_RANGE) {
    items.subarray(start, end).sort(compare);
    return;
  }
  for (let next = start + 1; next < end; next++) {
    const item = items[next];
    let at = next;
    for (; at > start && compare(items[at - 1], item) > 0; at--) items[at] = items[at - 1];
    items[at] = item;
  }
}

export function compareTexts(a: string, b: string): number {
  return a < b ? -1 : Number(a !== b);
}

/** The indices of `texts` in the order of `<`, by a radix sort from the first character on. */
export function sortedOrder(texts: string[]): Int32Array {
  const order = new Int32Array(texts.length);
  for (let index = 0; index < order.length; index++) order[index] = index;
  if (texts.every((text, index) => index === 0 || texts[index - 1] <= text)) return order;
  const characters = new Int32Array(order.length);
  const moved = new Int32Array(order.length);
  const compare = (a: number, b: number) => compareTexts(texts[a], texts[b]);

  const ranges = [{ start: 0, end: order.length, depth: 0 }];
  for (let range = ranges.pop(); range; range = ranges.pop()) {
    const { start, end, depth } = range;
    let lowest = 0x10000;
    let highest = 0;
    for (let at = start; at < end; at++) {
      const text = texts[order[at]];
      // Zero stands for the end of a text.
      characters[at] = depth < text.length ? text.charCodeAt(depth) + 1 : 0;
      lowest = Math.min(lowest, characters[at]);
      highest = Math.max(highest, characters[at]);
    }
    if (highest === 0) continue;
    // Mixed alphabets would need far more buckets than there are texts.
    if (highest - lowest > SHORT_RANGE * (end - start)) {
      sortRange(order, start, end, compare);
      continue;
    }
    const next: number[] = Array(highest - lowest + 1).fill(0);
    for (let at = start; at < end; at++) next[characters[at] - lowest]++;
    for (let bucket = 0, first = start; bucket < next.length; bucket++) {
      const size = next[bucket];
      next[bucket] = first;
      first += size;
    }
    for (let at = start; at < end; at++) moved[next[characters[at] - lowest]++] = order[at];
    for (let at = start; at < end; at++) order[at] = moved[at];
    for (let bucket = 0, first = start; bucket < next.length; first = next[bucket++]) {
      if (next[bucket] - first > SHORT_RANGE)
        ranges.push({ start: first, end: next[bucket], depth: depth + 1 });
      else sortRange(order, first, next[bucket], compare);
    }
  }
  return order;
}
