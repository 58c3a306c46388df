// For whatever has an entry per test or per student. Typed arrays lie outside the JavaScript heap, whose overflow
// would end the page without a message.

export type Numbers = Float32Array | Float64Array | Int32Array | Uint8Array;

export function everyIndex(length: number): Int32Array {
  const all = new Int32Array(length);
  for (let index = 0; index < length; index++) all[index] = index;
  return all;
}

export function indicesWhere(length: number, test: (index: number) => boolean): Int32Array {
  const found = new Int32Array(length);
  let count = 0;
  for (let index = 0; index < length; index++) if (test(index)) found[count++] = index;
  return found.slice(0, count);
}

/** As `filter`, which would gather what it keeps on the heap. */
export function filterIndices(indices: Int32Array, test: (index: number) => boolean): Int32Array {
  return pick(
    indices,
    indicesWhere(indices.length, (at) => test(indices[at])),
  );
}

export function pick<Column extends Numbers>(column: Column, indices: ArrayLike<number>): Column {
  const picked = new (column.constructor as new (length: number) => Column)(indices.length);
  for (let at = 0; at < indices.length; at++) picked[at] = column[indices[at]];
  return picked;
}

/** How often each of 0 up to `slots` occurs. Other codes are passed over. */
export function tally(codes: Numbers, slots: number): Int32Array {
  const counts = new Int32Array(slots);
  for (let index = 0; index < codes.length; index++) {
    if (codes[index] >= 0 && codes[index] < slots) counts[codes[index]]++;
  }
  return counts;
}

/** NaN is passed over. */
export function extentOf(values: Numbers): [least: number, most: number] {
  let least = Infinity;
  let most = -Infinity;
  for (let index = 0; index < values.length; index++) {
    const value = values[index];
    if (value < least) least = value;
    if (value > most) most = value;
  }
  return [least, most];
}
