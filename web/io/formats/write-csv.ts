import Papa from "papaparse";
import { inBatches, type Sequence } from "../../base/sequence.ts";

export type Cell = string | number | null;

/** For a workbook. `width` is in characters. */
export interface ColumnLook {
  width: number;
  format?: "tenths" | "chance" | "sentences";
}

export interface NamedTable {
  /** For the first columns of a sheet that people read. It also gets a bold header, with filters. */
  looks?: ColumnLook[];
  name: string;
  header: string[];
  rows: Sequence<Cell[]>;
}

// Papa Parse's own pattern misses a formula in a cell that holds a line break.
const FORMULA = /^[=+\-@\t\r]/;

export const ROWS_IN_A_PIECE = 2000;

/** Text that a spreadsheet would run as a formula gets a leading apostrophe. Numbers are left as they are. */
export function* csvPieces(header: string[], rows: Iterable<Cell[]>): Generator<string> {
  const linesOf = (batch: Cell[][]): string =>
    `${Papa.unparse(batch, { newline: "\n", escapeFormulae: FORMULA })}\n`;
  yield linesOf([header]);
  for (const batch of inBatches(rows, ROWS_IN_A_PIECE)) yield linesOf(batch);
}

/** For a table that does not grow with the number of students. */
export function writeCsv(header: string[], rows: Iterable<Cell[]>): string {
  return [...csvPieces(header, rows)].join("");
}
