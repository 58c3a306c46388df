import type { Rule } from "./account.ts";
import { type CellParser, type Complaint, isMissing } from "./cells.ts";
import type { Ledger } from "./ledger.ts";
import type { Field } from "./mapping.ts";
import type { ProblemList } from "./problem-list.ts";
import type { Sheet, TextColumn } from "./sheet.ts";

export const NO_LABEL = -1;

export interface Labels {
  /** Sorted. */
  labels: string[];
  /** Per record: an index into `labels`, or `NO_LABEL`. */
  codes: Int32Array;
}

/** A sheet with the numbers of its records, from `start` up to `end`. */
export interface PlacedSheet extends Sheet {
  start: number;
  end: number;
}

/** The records of all files, numbered end to end: reads a field across them, and knows where each came from. */
export class Source {
  readonly size: number;
  readonly sheets: PlacedSheet[];
  readonly problems: ProblemList;
  readonly ledger: Ledger;
  /** Each record's spring, once it is known, for the account. */
  years: Float64Array | null = null;
  private readonly dropped: Uint8Array;

  constructor(sheets: Sheet[], problems: ProblemList, ledger: Ledger) {
    this.problems = problems;
    this.ledger = ledger;
    let end = 0;
    this.sheets = sheets.map((sheet) => {
      end += sheet.rows.length;
      return { ...sheet, start: end - sheet.rows.length, end };
    });
    this.size = end;
    this.dropped = new Uint8Array(end);
  }

  /** Leaves a record out. Its cells are no longer read, so they raise no complaints. */
  drop(rule: Rule, record: number): void {
    this.enter(rule, record);
    this.dropped[record] = 1;
  }

  isKept(record: number): boolean {
    return this.dropped[record] === 0;
  }

  /** The sheets that still have a record. */
  get keptSheets(): PlacedSheet[] {
    return this.sheets.filter(({ start, end }) => this.dropped.subarray(start, end).includes(0));
  }

  eachKept(visit: (record: number, sheet: PlacedSheet) => void, sheets = this.sheets): void {
    for (const sheet of sheets) {
      for (let record = sheet.start; record < sheet.end; record++) {
        if (this.isKept(record)) visit(record, sheet);
      }
    }
  }

  has(field: Field): boolean {
    return this.keptSheets.some((sheet) => sheet.columns.has(field));
  }

  /** Each file's distinct values. */
  values(field: Field): string[] {
    return this.keptSheets.flatMap((sheet) => sheet.columns.get(field)?.values ?? []);
  }

  /** Visits each kept record that has the field, with its cell as parsed. Each distinct cell is parsed once. */
  eachValue<Value>(
    field: Field,
    parserFor: (column: TextColumn, sheet: Sheet) => (text: string) => Value,
    visit: (value: Value, record: number) => void,
  ): void {
    for (const sheet of this.keptSheets) {
      const column = sheet.columns.get(field);
      if (!column) continue;
      const parse = parserFor(column, sheet);
      const parsed = column.values.map((text) => parse(text));
      for (let record = sheet.start; record < sheet.end; record++) {
        if (this.isKept(record)) visit(parsed[column.codes[record - sheet.start]], record);
      }
    }
  }

  /** A number per record: `absent` where there is no cell to read, and NaN where the parser complained. */
  numbers(
    field: Field,
    parserFor: (column: TextColumn, sheet: Sheet) => CellParser,
    absent = Number.NaN,
  ): Float64Array {
    const numbers = new Float64Array(this.size).fill(absent);
    this.eachValue(field, parserFor, (value, record) => {
      numbers[record] = typeof value === "number" ? value : Number.NaN;
      if (typeof value !== "number") this.complain(record, field, value);
    });
    return numbers;
  }

  /** For a field that results can do without: a cell that the parser returns null for is listed, not refused. */
  optionalNumbers(
    field: Field,
    parserFor: (column: TextColumn, sheet: Sheet) => (text: string) => number | null,
  ): Float64Array | null {
    if (!this.has(field)) return null;
    const numbers = new Float64Array(this.size).fill(Number.NaN);
    this.eachValue(field, parserFor, (value, record) => {
      if (value === null) this.enter("unreadDetail", record);
      else numbers[record] = value;
    });
    return numbers;
  }

  /** Values with the same key are one label, spelled in the way that sorts first. */
  labels(field: Field, keyOf: (text: string) => string = (text) => text): Labels {
    // Labels are numbered as they come, and renumbered once sorted, so that each value is looked up once.
    const codeOf = new Map<string, number>();
    const spellings: string[] = [];
    const number = (text: string) => {
      if (isMissing(text)) return NO_LABEL;
      const key = keyOf(text);
      const code = codeOf.get(key) ?? spellings.length;
      if (code === spellings.length) codeOf.set(key, code);
      if (code === spellings.length || text < spellings[code]) spellings[code] = text;
      return code;
    };
    const codes = new Int32Array(this.size).fill(NO_LABEL);
    this.eachValue(
      field,
      () => number,
      (code, record) => {
        codes[record] = code;
      },
    );
    const keys = [...codeOf.keys()];
    const order = keys.map((_, code) => code).sort((a, b) => (keys[a] < keys[b] ? -1 : 1));
    const rank = new Int32Array(order.length);
    for (let position = 0; position < order.length; position++) rank[order[position]] = position;
    return {
      labels: order.map((code) => spellings[code]),
      codes: codes.map((code) => (code === NO_LABEL ? NO_LABEL : rank[code])),
    };
  }

  /** The cell as the user wrote it. */
  text(record: number, field: Field): string {
    const { columns, start } = this.sheetOf(record);
    const column = columns.get(field);
    return column ? column.values[column.codes[record - start]] : "";
  }

  complain(record: number, field: Field, { message, fix }: Complaint): void {
    const { table, rows, columns, start } = this.sheetOf(record);
    const column = columns.get(field)?.header;
    this.problems.add({ file: table.file, row: rows[record - start], column, message, fix });
  }

  enter(rule: Rule, record: number): void {
    const { table, rows, start } = this.sheetOf(record);
    const year = this.years?.[record] || null;
    this.ledger.enter(rule, table, rows[record - start], this.text(record, "student"), year);
  }

  private sheetOf(record: number): PlacedSheet {
    let [low, high] = [0, this.sheets.length - 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (record < this.sheets[middle].end) high = middle;
      else low = middle + 1;
    }
    return this.sheets[low];
  }
}

/** For schools and categories, where "Lincoln" and "LINCOLN" are the same. */
export function ignoringCase(text: string): string {
  return text.normalize("NFKC").toLowerCase().replace(/\s+/g, " ").replace(/\.$/, "");
}
