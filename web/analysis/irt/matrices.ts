import { indices } from "../../base/arrays.ts";
import { matrixRow } from "../../engine/matrices.ts";
import type { Matrix } from "../../engine/values.ts";

export function matrixOfRows(rows: number[][]): Matrix {
  return { rows: rows.length, columns: rows[0]?.length ?? 0, values: Float64Array.from(rows.flat()) };
}

export function rowsOfMatrix(matrix: Matrix<ArrayLike<number>>): number[][] {
  return indices(matrix.rows).map((row) => matrixRow(matrix, row));
}

/** With `offDiagonal` everywhere but the diagonal. */
export function unitDiagonal(size: number, offDiagonal = 0): number[][] {
  return indices(size).map((row) => indices(size).map((column) => (row === column ? 1 : offDiagonal)));
}
