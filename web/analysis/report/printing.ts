// A shared table's rows, as the report's pages write them.

import { formatCount } from "../../base/wording.ts";
import type { Cell, NamedTable } from "../../io/formats/write-csv.ts";
import { HIDDEN } from "../planning/blur.ts";
import { type Markup, markup } from "./markup.ts";

export type Row = Record<string, Cell>;
export type Column = [heading: string, cell: (row: Row) => Cell];

const NONE = "–";
/** From here, a band of five is too narrow to be worth reading. */
const LARGE_COUNT = 100;

export function rowsOf({ header, rows }: NamedTable): Row[] {
  return Array.from(rows, (row) => Object.fromEntries(header.map((key, at) => [key, row[at]])));
}

export const isShown = (cell: Cell | undefined): boolean =>
  cell !== null && cell !== undefined && cell !== HIDDEN;

export function printed(cell: Cell | undefined): string {
  if (cell === null || cell === undefined) return NONE;
  return String(cell)
    .replace(/^about (?=\d+%)/, "")
    .replace(/^(\d+) to \d+$/, (band, low) => (Number(low) >= LARGE_COUNT ? `about ${low}` : band))
    .replace(" to ", "–")
    .replace(/\d{4,}/g, (digits) => formatCount(Number(digits)));
}

/** The number that a band or an approximate share stands for. Null for a mere limit, such as "under 5". */
export function valueIn(cell: Cell): number | null {
  const [, low, high = low] = /^(?:about )?(\d+)(?: to (\d+)|%)?$/.exec(String(cell)) ?? [];
  return low ? (Number(low) + Number(high)) / 2 : null;
}

export function withRange(row: Row | undefined, figure: string): Cell {
  if (!row || !isShown(row[figure])) return row?.[figure] ?? null;
  return `${row[figure]} (${row[`${figure}_low`]} to ${row[`${figure}_high`]})`;
}

/** A column with no figure in it is left out. */
export function table(caption: string, rows: Row[], [[first, nameOf], ...others]: Column[]): Markup {
  const columns = others.filter(([, cell]) => rows.some((row) => isShown(cell(row))));
  const line = (row: Row): Markup =>
    markup`<tr class="${row.isTotal ? "total" : ""}"><th scope="row">${nameOf(row)}</th>${columns.map(([, cell]) => markup`<td>${printed(cell(row))}</td>`)}</tr>\n`;
  return markup`<div class="scroll" role="group" aria-label="${caption}" tabindex="0"><table>
<thead><tr><th scope="col">${first}</th>${columns.map(([name]) => markup`<th scope="col">${name}</th>`)}</tr></thead>
<tbody>${rows.map(line)}</tbody></table></div>`;
}

export const heading = (text: string): Markup => markup`<h2 class="heading">${text}</h2>`;
