import type { Matrix } from "../../engine/values.ts";
import { indices } from "../arrays.ts";

export function matrixOf(rows: number[][]): Matrix {
  return { rows: rows.length, columns: rows[0]?.length ?? 0, values: Float64Array.from(rows.flat()) };
}

/** The row's first `count` entries. */
export function rowOf(
  { columns, values }: Matrix<ArrayLike<number>>,
  row: number,
  count = columns,
): number[] {
  // Scoring calls this a dozen times a student, and a plain loop is several times faster than `map`.
  const result = new Array<number>(count);
  for (let column = 0; column < count; column++) result[column] = values[row * columns + column];
  return result;
}

export function rowsOfMatrix(matrix: Matrix<ArrayLike<number>>): number[][] {
  return indices(matrix.rows).map((row) => rowOf(matrix, row));
}

/** With `offDiagonal` everywhere but the diagonal. */
export function unitDiagonal(size: number, offDiagonal = 0): number[][] {
  return indices(size).map((row) => indices(size).map((column) => (row === column ? 1 : offDiagonal)));
}
