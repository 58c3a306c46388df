import type { Ledger } from "./ledger.ts";
import type { Field, MappedTable } from "./mapping.ts";
import type { ProblemList } from "./problem-list.ts";
import { cleanCell, isFilled } from "./table.ts";

const TOTAL = /^\s*((grand |sub)?totals?|average):?\s*$/i;

/** Cell `i` is `values[codes[i]]`, so each distinct value is stored and parsed once. */
export interface TextColumn {
  header: string;
  values: string[];
  codes: Int32Array;
}

/** The mapped columns of one table, still as text. */
export interface Sheet extends MappedTable {
  /** The row number of each record. */
  rows: Int32Array;
  /** The records, and the rows that were not records. */
  rowsRead: number;
  columns: Map<Field, TextColumn>;
}

export function readSheet({ table, mapping }: MappedTable, problems: ProblemList, ledger: Ledger): Sheet {
  const rows = new Int32Array(table.mostRows);
  const builders = [...mapping].map(([field, index]) => ({
    field,
    index,
    codeOf: new Map<string, number>(),
    codes: new Int32Array(table.mostRows),
  }));
  const student = mapping.get("student") ?? 0;
  const grade = mapping.get("grade") ?? 0;
  const width = table.headers.findLastIndex(isFilled) + 1;
  let widest = 0;
  let rowsRead = 0;
  let count = 0;

  const isText = (cells: string[]) => !isFilled(cells[grade] ?? "") && cells.filter(isFilled).length === 1;
  const isHeader = (cells: string[]) => cells[grade]?.trim() === table.headers[grade];
  const isTotal = (cells: string[]) => TOTAL.test(cells[0]) || TOTAL.test(cells[student] ?? "");

  table.eachRow((cells, row) => {
    rowsRead++;
    if (isText(cells) || isHeader(cells) || isTotal(cells))
      return ledger.enter("notARecord", table, row, null);
    // A separator at the end of every row is a habit of some programs. In only some rows, cells may have shifted.
    widest ||= Math.max(cells.length, table.headers.length);
    if (cells.length < width || cells.length > widest) {
      ledger.enter("unevenRow", table, row, cleanCell(cells[student] ?? ""));
    }
    for (const { index, codeOf, codes } of builders) {
      const cell = cells[index] ?? "";
      let code = codeOf.get(cell);
      if (code === undefined) {
        code = codeOf.size;
        codeOf.set(cell, code);
      }
      codes[count] = code;
    }
    rows[count++] = row;
  }, problems);

  const columns = new Map<Field, TextColumn>();
  for (const { field, index, codeOf, codes } of builders) {
    const values = Array.from(codeOf.keys(), cleanCell);
    columns.set(field, { header: table.headers[index], values, codes: codes.subarray(0, count) });
  }
  return { table, mapping, rows: rows.subarray(0, count), rowsRead, columns };
}
