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

/** The records of all files, numbered end to end: reads a field across them, and knows where each came from. */
export class Source {
  readonly size: number;
  readonly sheets: Sheet[];
  readonly problems: ProblemList;
  readonly ledger: Ledger;
  private readonly starts: number[] = [];

  constructor(sheets: Sheet[], problems: ProblemList, ledger: Ledger) {
    this.sheets = sheets;
    this.problems = problems;
    this.ledger = ledger;
    this.size = 0;
    for (const sheet of sheets) {
      this.starts.push(this.size);
      this.size += sheet.rows.length;
    }
  }

  has(field: Field): boolean {
    return this.sheets.some((sheet) => sheet.columns.has(field));
  }

  /** Each file's distinct values. */
  values(field: Field): string[] {
    return this.sheets.flatMap((sheet) => sheet.columns.get(field)?.values ?? []);
  }

  /** A number per record: `absent` where a file has no such column, and NaN where the parser complained. */
  numbers(
    field: Field,
    parserFor: (column: TextColumn, sheet: Sheet) => CellParser,
    absent = Number.NaN,
  ): Float64Array {
    const numbers = new Float64Array(this.size).fill(absent);
    this.sheets.forEach((sheet, position) => {
      const column = sheet.columns.get(field);
      if (!column) return;
      const parsed = column.values.map(parserFor(column, sheet));
      const start = this.starts[position];
      for (let i = 0; i < column.codes.length; i++) {
        const value = parsed[column.codes[i]];
        numbers[start + i] = typeof value === "number" ? value : Number.NaN;
        if (typeof value !== "number") this.complain(start + i, field, value);
      }
    });
    return numbers;
  }

  /** Values with the same key are one label, spelled in the way that sorts first. */
  labels(field: Field, keyOf: (text: string) => string = (text) => text): Labels {
    const spellings = new Map<string, string>();
    for (const text of this.values(field)) {
      if (isMissing(text)) continue;
      const key = keyOf(text);
      const other = spellings.get(key);
      if (other === undefined || text < other) spellings.set(key, text);
    }
    const keys = [...spellings.keys()].sort();
    const codeOf = new Map<string, number>();
    for (const key of keys) codeOf.set(key, codeOf.size);
    const codes = this.numbers(field, () => (text) => codeOf.get(keyOf(text)) ?? NO_LABEL, NO_LABEL);
    return { labels: keys.map((key) => spellings.get(key) ?? key), codes: new Int32Array(codes) };
  }

  /** The cell as the user wrote it. */
  text(record: number, field: Field): string {
    const { sheet, index } = this.locate(record);
    const column = sheet.columns.get(field);
    return column ? column.values[column.codes[index]] : "";
  }

  complain(record: number, field: Field, { message, fix }: Complaint): void {
    const { sheet, index } = this.locate(record);
    const column = sheet.columns.get(field)?.header;
    this.problems.add({ file: sheet.table.file, row: sheet.rows[index], column, message, fix });
  }

  enter(rule: Rule, record: number): void {
    const { sheet, index } = this.locate(record);
    this.ledger.enter(rule, sheet.table, sheet.rows[index], this.text(record, "student"));
  }

  private locate(record: number): { sheet: Sheet; index: number } {
    const position = this.starts.findLastIndex((start) => start <= record);
    return { sheet: this.sheets[position], index: record - this.starts[position] };
  }
}

/** For schools and categories, where "Lincoln" and "LINCOLN" are the same. */
export function ignoringCase(text: string): string {
  return text.normalize("NFKC").toLowerCase().replace(/\s+/g, " ").replace(/\.$/, "");
}
