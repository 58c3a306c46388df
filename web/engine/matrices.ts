import type { Matrix, Range, Ranges } from "./values.ts";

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

export function columnBind(columns: Float64Array[]): Matrix {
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
