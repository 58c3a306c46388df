import type { Problem } from "../../base/problem.ts";
import type { ProblemList } from "../../base/problem-list.ts";
import { quote } from "../../base/wording.ts";
import type { OtherResult } from "../../cohort/other-results.ts";
import { type Complaint, isMissing } from "../cells/cells.ts";
import type { Rule } from "../columns/account.ts";
import type { Field } from "../columns/mapping.ts";
import { UNSAVED_FORMULA } from "../formats/table.ts";
import type { Ledger } from "./ledger.ts";
import type { Sheet } from "./sheet.ts";
import type { TextColumn } from "./text-column.ts";

type PerRecord = Float64Array | Float32Array | Int32Array | Uint8Array;

/** Makes the function that reads a column's cells, since a cell's meaning may depend on the others. */
type ParserFor<Value> = (column: TextColumn, sheet: Sheet) => (text: string, code: number) => Value;

/** A sheet with the numbers of its records, from `start` up to `end`. */
export interface PlacedSheet extends Sheet {
  start: number;
  end: number;
  /** Its columns before any were forgotten as of no use to the test in use. */
  written: Sheet["columns"];
}

/** The records of all files, numbered end to end: reads a field across them, and knows where each came from. */
export class Source {
  readonly size: number;
  readonly sheets: PlacedSheet[];
  readonly problems: ProblemList;
  readonly ledger: Ledger;
  /** Each record's spring, once it is known, for the account. */
  years: Float32Array | null = null;
  /** The records that are left out of the cohort, but stay on their students' pages. */
  readonly others = new Map<number, OtherResult["kind"]>();
  private readonly dropped: Uint8Array;

  constructor(sheets: Sheet[], problems: ProblemList, ledger: Ledger) {
    this.problems = problems;
    this.ledger = ledger;
    let end = 0;
    this.sheets = sheets.map((sheet) => {
      end += sheet.rows.length;
      return { ...sheet, written: new Map(sheet.columns), start: end - sheet.rows.length, end };
    });
    this.size = end;
    this.dropped = new Uint8Array(end);
  }

  /** Leaves a record out. Its cells are no longer read, so they raise no complaints. */
  drop(rule: Rule, record: number): void {
    this.enter(rule, record);
    this.dropped[record] = 1;
  }

  setAside(rule: Rule, record: number, kind: OtherResult["kind"]): void {
    this.drop(rule, record);
    this.others.set(record, kind);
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

  eachColumn(
    field: Field,
    visit: (column: TextColumn, sheet: PlacedSheet) => void,
    sheets = this.keptSheets,
  ): void {
    for (const sheet of sheets) {
      const column = sheet.columns.get(field);
      if (column) visit(column, sheet);
    }
  }

  /** Visits each kept record in whose cell something is found. Each distinct cell is looked at once. */
  eachFound<Found>(
    field: Field,
    finderFor: ParserFor<Found | null>,
    visit: (found: Found, record: number) => void,
    sheets?: PlacedSheet[],
  ): void {
    // Files that share their values need not each go through them.
    let last: { values: string[]; find: unknown; found: (Found | null)[] | null } | undefined;
    this.eachColumn(
      field,
      (column, sheet) => {
        const { values } = column;
        const find = finderFor(column, sheet);
        if (last?.values !== values || last.find !== find) {
          const isFoundIn = (text: string, code: number) => find(text, code) !== null;
          last = { values, find, found: values.some(isFoundIn) ? values.map(find) : null };
        }
        if (last.found) this.visitFound(last.found, column, sheet, visit);
      },
      sheets,
    );
  }

  /**
   * Writes each kept record's cell as a number, and leaves `numbers` as it is where there is no cell. One that the
   * parser complains of is NaN. So is one that it returns null for, which is listed and not refused.
   */
  readInto<Numbers extends PerRecord>(
    numbers: Numbers,
    field: Field,
    parserFor: ParserFor<number | Complaint | null>,
  ): Numbers {
    this.eachColumn(field, (column, sheet) => {
      const parse = parserFor(column, sheet);
      const parsed = column.values.map(parse);
      const byCode = new Float64Array(
        parsed.map((value) => (typeof value === "number" ? value : Number.NaN)),
      );
      this.spread(numbers, byCode, column, sheet);
      if (parsed.every((value) => typeof value === "number")) return;
      const faults = parsed.map((value) => (typeof value === "number" ? null : (value ?? "unreadDetail")));
      this.visitFound(faults, column, sheet, (fault, record) =>
        fault === "unreadDetail" ? this.passOver(record, field) : this.complain(record, field, fault),
      );
    });
    return numbers;
  }

  /** A number per record, NaN where there is no cell to read. */
  numbers(field: Field, parserFor: ParserFor<number | Complaint | null>): Float64Array {
    return this.readInto(new Float64Array(this.size).fill(Number.NaN), field, parserFor);
  }

  /** Gives each kept record of the sheet the number of its cell's code. */
  spread(numbers: PerRecord, byCode: ArrayLike<number>, { codes }: TextColumn, { start }: PlacedSheet): void {
    const { dropped } = this;
    for (let index = 0; index < codes.length; index++) {
      if (dropped[start + index] === 0) numbers[start + index] = byCode[codes[index]];
    }
  }

  /** How many kept records have each of the column's values. */
  countCodes({ values, codes }: TextColumn, { start }: PlacedSheet): Int32Array {
    const { dropped } = this;
    const counts = new Int32Array(values.length);
    for (let index = 0; index < codes.length; index++) counts[codes[index]] += 1 - dropped[start + index];
    return counts;
  }

  /** How often each number occurs, where `numbers` were read from the field. NaN is not counted. */
  tally(field: Field, numbers: Float64Array): Map<number, number> {
    const tally = new Map<number, number>();
    this.eachColumn(field, ({ values, codes }, { start }) => {
      const counts = new Int32Array(values.length);
      const byCode = new Float64Array(values.length);
      for (let index = 0; index < codes.length; index++) {
        if (Number.isNaN(numbers[start + index])) continue;
        counts[codes[index]]++;
        byCode[codes[index]] = numbers[start + index];
      }
      byCode.forEach((number, code) => {
        if (counts[code] > 0) tally.set(number, (tally.get(number) ?? 0) + counts[code]);
      });
    });
    return tally;
  }

  /** Empty where the cell says that there is nothing. */
  textIfAny(record: number, field: Field): string {
    const text = this.text(record, field);
    return isMissing(text) ? "" : text;
  }

  /** The cell as the user wrote it. */
  text(record: number, field: Field): string {
    const { columns, start } = this.sheetOf(record);
    const column = columns.get(field);
    return column ? column.values[column.codes[record - start]] : "";
  }

  /** Refuses the record, or leaves it out if the user chose to skip bad rows. */
  complain(record: number, field: Field, complaint: Complaint): void {
    // Such a column has been refused as a whole.
    if (!this.isKept(record) || this.text(record, field) === UNSAVED_FORMULA) return;
    const problem: Problem = { ...this.placeOf(record, field), ...complaint, isSkippable: true };
    const [student, year] = [this.textIfAny(record, "student") || null, this.years?.[record] || null];
    if (this.ledger.skipRows(problem, this.sheetOf(record).table, student, year) > 0)
      this.dropped[record] = 1;
    else this.problems.add(problem);
  }

  /** Lists a cell that is taken as empty. */
  private passOver(record: number, field: Field): void {
    const text = quote(this.text(record, field));
    if (this.sheetOf(record).table.isTyped) {
      const fix = "Type it as the score report has it, or leave it empty.";
      this.complain(record, field, { message: `${text} is not a result that this test gives.`, fix });
    } else this.enter("unreadDetail", record, `${this.placeOf(record, field).column}: ${text}`);
  }

  placeOf(record: number, field: Field): Pick<Problem, "file" | "row" | "column"> {
    const { table, rows, columns, start } = this.sheetOf(record);
    const column = columns.get(field);
    return {
      file: table.file,
      row: column?.rows?.[record - start] || rows[record - start],
      column: column?.header,
    };
  }

  enter(rule: Rule, record: number, detail?: string): void {
    const { table, rows, start } = this.sheetOf(record);
    const year = this.years?.[record] || null;
    this.ledger.enter(rule, table, rows[record - start], this.text(record, "student"), year, detail);
  }

  private visitFound<Found>(
    byCode: (Found | null)[],
    { codes }: TextColumn,
    { start }: PlacedSheet,
    visit: (found: Found, record: number) => void,
  ): void {
    for (let index = 0; index < codes.length; index++) {
      const found = byCode[codes[index]];
      if (found !== null && this.isKept(start + index)) visit(found, start + index);
    }
  }

  sheetOf(record: number): PlacedSheet {
    let low = 0;
    let high = this.sheets.length - 1;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (record < this.sheets[middle].end) high = middle;
      else low = middle + 1;
    }
    return this.sheets[low];
  }
}
