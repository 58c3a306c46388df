import type { InputFile } from "../../base/input-file.ts";
import type { Problem } from "../../base/problem.ts";

/** Stands in a workbook's cell whose formula was never worked out. It matters only in a column that is used. */
export const UNSAVED_FORMULA = "(formula with no saved value)";

/** Anything longer is rows that quotation marks have run into one cell. Patterns would take seconds over it. */
export const LONGEST_HEADER = 500;
// V8 copies any shorter part of a string.
const SHORTEST_SLICE = 13;

/** `row` is the number that a spreadsheet shows. `isOpenEnded` marks a last row with no line end after it. */
export type RowVisitor = (cells: string[], row: number, isOpenEnded: boolean) => void;

/** Is told of the rows that cannot be split into cells. */
export interface RowProblems {
  add(problem: Problem): void;
}

/** A header and rows of text, whatever kind of file they came from. */
export interface Table extends Pick<InputFile, "isTyped" | "countsDaysFrom1904"> {
  file: string;
  headers: string[];
  headerRow: number;
  /** A line above the header looks more like a row of results than a title. */
  hasRowsAbove: boolean;
  /** No fewer than the rows that `eachRow` visits. Asking for it first takes a pass over the file. */
  readonly mostRows: number;
  /** Dots may group thousands: the file comes from a place that writes decimal commas. */
  mayUseDecimalComma: boolean;
  /** False where letters with accents may have been misread. Asking for it takes a pass over the file. */
  isUnicode(): boolean;
  /** Visits the rows below the header that are not empty. */
  eachRow(visit: RowVisitor, problems: RowProblems, limit?: number): void;
}

/** Headers match whatever their case, spacing and punctuation. */
export function headerKey(header: string): string {
  // The pattern for every alphabet is slow to compile and to run.
  if (/^[ -~]*$/.test(header)) return header.toLowerCase().replace(/[^a-z0-9]+/g, "");
  return header
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
}

/** In lower case, with a space between each two. */
export function headerWords(header: string): string {
  return header
    .normalize("NFKC")
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .replace(/[^a-z0-9]+/gi, " ")
    .trim()
    .toLowerCase();
}

export function isFilled(cell: string): boolean {
  return cell.trim() !== "";
}

/** A cell without its padding, and without the `="007"` that exports use to keep leading zeros. */
export function cleanCell(cell: string): string {
  const text = cell.trim();
  return text.startsWith('="') && text.endsWith('"') ? text.slice(2, -1).trim() : text;
}

/** For a cell that outlives its row. A slice of a string would keep the text around it in memory. */
export function keptCopy(cell: string): string {
  return cell.length < SHORTEST_SLICE ? cell : [cell[0], cell.slice(1)].join("");
}

/** The columns with this header: those spelled exactly so if there are any, else those spelled like it. */
export function findColumns(headers: string[], header: string): number[] {
  const where = (matches: (other: string) => boolean) =>
    headers.flatMap((other, index) => (matches(other) ? [index] : []));
  const exact = where((other) => other === header);
  const key = headerKey(header);
  return exact.length > 0 || key === "" ? exact : where((other) => headerKey(other) === key);
}
