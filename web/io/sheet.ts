import { isMissing } from "./cells.ts";
import { dayOf } from "./dates.ts";
import type { Ledger } from "./ledger.ts";
import type { Field } from "./mapping.ts";
import type { Part, Parts } from "./parts.ts";
import type { ProblemList } from "./problem-list.ts";
import { cleanCell, isFilled } from "./table.ts";

const TOTAL = /^\s*((grand |sub)?totals?|average):?\s*$/i;

/** Cell `i` is `values[codes[i]]`, so each distinct value is stored and parsed once. */
export interface TextColumn {
  header: string;
  values: string[];
  codes: Int32Array | Uint16Array;
}

/** The mapped columns of one part of a table, still as text. */
export interface Sheet extends Part {
  /** The row number of each record. */
  rows: Int32Array;
  columns: Map<Field, TextColumn>;
}

/** A sheet per part, from one pass over their table. */
export function readSheets(parts: Parts, problems: ProblemList, ledger: Ledger): Sheet[] {
  const [{ table, mapping }] = parts;
  const builders = parts.map(sheetBuilder);
  const [student] = mapping.get("student") ?? [0];
  const [grade] = mapping.get("grade") ?? [student];
  const width = table.headers.findLastIndex(isFilled) + 1;
  let widest = 0;

  const isText = (cells: string[]) =>
    (grade === student ? /\p{L}\s+\p{L}/u.test(cells[student] ?? "") : !isFilled(cells[grade] ?? "")) &&
    cells.filter(isFilled).length === 1;
  const isHeader = (cells: string[]) => cells[grade]?.trim() === table.headers[grade];
  const isSubheader = (cells: string[]) => !isFilled(cells[student] ?? "") && !/\d/.test(cells.join(""));
  const isTotal = (cells: string[]) => TOTAL.test(cells[0]) || TOTAL.test(cells[student] ?? "");

  table.eachRow((cells, row) => {
    if (isText(cells) || isHeader(cells) || isSubheader(cells) || isTotal(cells)) {
      ledger.count(table, 1);
      return ledger.enter("notARecord", table, row, null);
    }
    // A separator at the end of every row is a habit of some programs. In only some rows, cells may have shifted.
    widest ||= Math.max(cells.length, table.headers.length);
    if (cells.length < width || cells.length > widest) {
      ledger.enter("unevenRow", table, row, cleanCell(cells[student] ?? ""));
    }
    let tests = 0;
    for (const builder of builders) if (builder.add(cells, row)) tests++;
    if (tests === 0) ledger.enter("noTest", table, row, cleanCell(cells[student] ?? ""));
    ledger.count(table, Math.max(tests, 1));
  }, problems);
  return builders.map((builder) => builder.finish());
}

function sheetBuilder(part: Part) {
  const { table, mapping, evidence } = part;
  const rows = new Int32Array(table.mostRows);
  const fields = [...mapping].map(([field, columns]) => ({
    field,
    header: table.headers[columns[0]],
    cellOf: cellReader(field, columns),
    codeOf: new Map<string, number>(),
    codes: new Int32Array(table.mostRows),
  }));
  let count = 0;
  return {
    add(cells: string[], row: number): boolean {
      if (evidence?.every((column) => isMissing(cleanCell(cells[column] ?? "")))) return false;
      for (const { cellOf, codeOf, codes } of fields) {
        const cell = cellOf(cells);
        let code = codeOf.get(cell);
        if (code === undefined) {
          code = codeOf.size;
          codeOf.set(cell, code);
        }
        codes[count] = code;
      }
      rows[count++] = row;
      return true;
    },
    finish(): Sheet {
      const columns = new Map<Field, TextColumn>();
      for (const { field, header, codeOf, codes } of fields) {
        // A copy, because a slice of a string keeps the text of the whole file in memory.
        const values: string[] = JSON.parse(JSON.stringify(Array.from(codeOf.keys(), cleanCell)));
        const used = codes.subarray(0, count);
        columns.set(field, { header, values, codes: values.length > 0xffff ? used : new Uint16Array(used) });
      }
      return { ...part, rows: rows.subarray(0, count), columns };
    },
  };
}

function cellReader(field: Field, columns: number[]): (cells: string[]) => string {
  const [first] = columns;
  // Any of the columns that name a test may be the one that shows it to be a screener.
  if (field === "test") return (cells) => columns.map((column) => cells[column] ?? "").join(" ");
  const read =
    columns.length === 1
      ? (cells: string[]) => cells[first] ?? ""
      : (cells: string[]) => cells[columns.find((column) => isFilled(cells[column] ?? "")) ?? first] ?? "";
  const isDate = field === "date" || field === "entry" || field === "exit_date";
  return isDate ? (cells) => dayOf(read(cells).trim()) : read;
}
