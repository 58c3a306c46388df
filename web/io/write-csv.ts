import Papa from "papaparse";

export type Cell = string | number | null;

export interface NamedTable {
  name: string;
  header: string[];
  rows: Cell[][];
}

// Papa Parse's own pattern misses a formula in a cell that holds a line break.
const FORMULA = /^[=+\-@\t\r]/;

/** Text that a spreadsheet would run as a formula gets a leading apostrophe. Numbers are left as they are. */
export function writeCsv(header: string[], rows: Cell[][]): string {
  return `${Papa.unparse([header, ...rows], { newline: "\n", escapeFormulae: FORMULA })}\n`;
}
