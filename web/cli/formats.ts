import { inBatches, mapped } from "../base/sequence.ts";
import { type Cell, ROWS_IN_A_PIECE } from "../io/formats/write-csv.ts";
import { printable, printResult } from "./terminal.ts";

export const FORMATS = ["table", "csv", "json"] as const;
export type Format = (typeof FORMATS)[number];

export interface Renderers {
  table(): string;
  /** A text, or its pieces. */
  csv(): Iterable<string>;
  /** A field that is iterable is written as an array, an item at a time. */
  json(): object;
}

export function printAs(format: Format, renderers: Renderers): void {
  const text = format === "json" ? jsonPieces(renderers.json()) : renderers[format]();
  for (const piece of typeof text === "string" ? [text] : text) printResult(piece);
}

function* jsonPieces(fields: object): Generator<string> {
  yield "{";
  const entries = Object.entries(fields).filter(([, value]) => value !== undefined);
  for (const [index, [name, value]] of entries.entries()) {
    yield `${index > 0 ? "," : ""}${JSON.stringify(name)}:`;
    if (typeof value === "object" && value?.[Symbol.iterator] && !ArrayBuffer.isView(value))
      yield* jsonArray(value);
    else yield JSON.stringify(value);
  }
  yield "}\n";
}

function* jsonArray(items: Iterable<unknown>): Generator<string> {
  let separator = "";
  yield "[";
  for (const batch of inBatches(items, ROWS_IN_A_PIECE)) {
    yield separator + JSON.stringify(batch).slice(1, -1);
    separator = ",";
  }
  yield "]";
}

// One long id must not widen every line.
const WIDEST_PADDING = 40;

/** Columns padded to line up. Those in `rightAligned` hold numbers. */
export function textTable(header: string[], rows: string[][], rightAligned: string[] = []): string {
  const lines = [header, ...rows].map((cells) => cells.map(printable));
  const columns = header.map((title, index) => {
    const longest = lines.reduce((most, cells) => Math.max(most, cells[index].length), 0);
    return { width: Math.min(longest, WIDEST_PADDING), right: rightAligned.includes(title) };
  });
  const pad = (cell: string, index: number) => {
    const { width, right } = columns[index];
    return right ? cell.padStart(width) : cell.padEnd(width);
  };
  return lines.map((cells) => `${cells.map(pad).join("  ").trimEnd()}\n`).join("");
}

export function textLines(lines: string[]): string {
  return lines.map((line) => `${printable(line)}\n`).join("");
}

/** Such as "1.25 (0.08)". */
export function withError(
  value: number | null | undefined,
  error: number | null | undefined,
  digits: number,
): string {
  if (value === null || value === undefined) return "";
  return value.toFixed(digits) + (error === null || error === undefined ? "" : ` (${error.toFixed(digits)})`);
}

export function asObjects(header: string[], rows: Iterable<Cell[]>): Iterable<Record<string, Cell>> {
  return mapped(rows, (row) => Object.fromEntries(header.map((key, index) => [key, row[index]])));
}
