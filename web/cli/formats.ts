import { type Cell, type FitSummary, isList, type Output, ROWS_IN_A_PIECE, type Rows } from "../app/index.ts";
import { inBatches } from "../base/sequence.ts";
import { printable, printResult, tell } from "./terminal.ts";

export const FORMATS = ["table", "csv", "json"] as const;
export type Format = (typeof FORMATS)[number];

/** `table` is the text for people to read. */
export function print<Table extends string = never>(
  flags: { format: Format; table?: NoInfer<Table> },
  { data, csv }: Output<object, Table>,
  table: () => string,
): void {
  const text = { json: () => jsonPieces(data), csv: () => csv(flags.table), table }[flags.format]();
  for (const piece of typeof text === "string" ? [text] : text) printResult(piece);
}

/** A list is written an item at a time. */
function* jsonPieces(fields: object): Generator<string> {
  yield "{";
  const entries = Object.entries(fields).filter(([, value]) => value !== undefined);
  for (const [index, [name, value]] of entries.entries()) {
    yield `${index > 0 ? "," : ""}${JSON.stringify(name)}:`;
    if (isList(value)) yield* jsonArray(value);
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

export function plainTable({ header, rows }: Rows, shown = (cell: Cell) => String(cell ?? "")): string {
  return textTable(
    header,
    Array.from(rows, (row) => row.map(shown)),
  );
}

export function modelLines({ model, method, priors, link, growth, hazard }: FitSummary["model"]): string[] {
  return [
    `Model: ${model} (method ${method}, priors ${priors})`,
    `Growth: ${growth}`,
    ...(hazard === null ? [] : [`Hazard: ${hazard} (link ${link})`]),
  ];
}

/** A CSV file has no place for the model that was used. */
export function tellModelBesideCsv({ format }: { format: Format }, model: FitSummary["model"]): void {
  if (format === "csv") for (const line of modelLines(model)) tell(line);
}

/** Nothing is certain, so it never says 0 or 100. */
export function percent(chance: number): string {
  if (chance < 0.01) return "<1";
  return chance > 0.99 ? ">99" : String(Math.round(100 * chance));
}
