import type { Matrix, Ranges } from "../engine/values.ts";
import type { Range } from "./results.ts";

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

export function rangeAt(ranges: Ranges, index: number): Range {
  return { estimate: ranges.estimate[index], low: ranges.low[index], high: ranges.high[index] };
}

export function rangeOrNull(ranges: Ranges, index: number): Range | null {
  return Number.isNaN(ranges.estimate[index]) ? null : rangeAt(ranges, index);
}

export function matrixOf(
  rows: number,
  columns: number,
  entry: (row: number, column: number) => number,
): Matrix {
  const values = new Float64Array(rows * columns);
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) values[row * columns + column] = entry(row, column);
  }
  return { rows, columns, values };
}

export function besideEachOther(columns: Float64Array[]): Matrix {
  if (columns.length === 1) return { rows: columns[0].length, columns: 1, values: columns[0] };
  return matrixOf(columns[0]?.length ?? 0, columns.length, (row, column) => columns[column][row]);
}

/** The row's first `count` entries. */
export function matrixRow(
  { columns, values }: Matrix<ArrayLike<number>>,
  row: number,
  count = columns,
): number[] {
  // Scoring calls this a dozen times a student, and a plain loop is several times faster than `map`.
  const result = new Array<number>(count);
  for (let column = 0; column < count; column++) result[column] = values[row * columns + column];
  return result;
}
