import type { Matrix } from "../../engine/values.ts";
import { indices } from "../arrays.ts";

export function matrixOf(rows: number[][]): Matrix {
  return { rows: rows.length, columns: rows[0]?.length ?? 0, values: Float64Array.from(rows.flat()) };
}

export function rowOf({ columns, values }: Matrix<ArrayLike<number>>, row: number): number[] {
  return indices(columns).map((column) => values[row * columns + column]);
}

export function rowsOfMatrix(matrix: Matrix<ArrayLike<number>>): number[][] {
  return indices(matrix.rows).map((row) => rowOf(matrix, row));
}

/** With `offDiagonal` everywhere but the diagonal. */
export function unitDiagonal(size: number, offDiagonal = 0): number[][] {
  return indices(size).map((row) => indices(size).map((column) => (row === column ? 1 : offDiagonal)));
}
