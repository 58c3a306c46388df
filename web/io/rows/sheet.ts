import type { Field } from "../columns/mapping.ts";
import type { Part } from "../columns/parts.ts";
import type { TextColumn } from "./text-column.ts";

/** The mapped columns of one part of a table, still as text. */
export interface Sheet extends Part {
  /** The row number of each record. */
  rows: Int32Array;
  columns: Map<Field, TextColumn>;
  /** The last cell of a file that has no line end after it, and so may have been cut short. */
  openEnd: { row: number; column: number } | null;
}
