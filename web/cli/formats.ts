import { printable, printResult } from "./terminal.ts";

export const FORMATS = ["table", "csv", "json"] as const;
export type Format = (typeof FORMATS)[number];

export interface Renderers {
  table(): string;
  csv(): string;
  json(): unknown;
}

export function printAs(format: Format, renderers: Renderers): void {
  printResult(format === "json" ? `${JSON.stringify(renderers.json())}\n` : renderers[format]());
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
