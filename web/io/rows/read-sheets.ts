import { Dictionary } from "../../base/dictionary.ts";
import type { Problem } from "../../base/problem.ts";
import type { ProblemList } from "../../base/problem-list.ts";
import { quote } from "../../base/wording.ts";
import { isMissing, isTotal } from "../cells/cells.ts";
import { dayOf } from "../cells/dates.ts";
import { isFilterField } from "../columns/filter-columns.ts";
import type { Field } from "../columns/mapping.ts";
import type { Part, Parts } from "../columns/parts.ts";
import { cleanCell, isFilled, keptCopy, type Table, UNSAVED_FORMULA } from "../formats/table.ts";
import { joinDomainRows } from "./domain-rows.ts";
import type { Ledger } from "./ledger.ts";
import type { Sheet } from "./sheet.ts";
import { ColumnBuilder } from "./text-column.ts";

// Each year's file repeats these for the same students.
const SHARED_FIELDS: Field[] = ["student", "name", "first_name"];
const ROWS_PER_REPORT = 20_000;

/** A sheet per part, from one pass over each table. `progress` is told the share of the rows that has been read. */
export function readSheets(
  tables: Parts[],
  problems: ProblemList,
  ledger: Ledger,
  progress?: (share: number) => void,
): Sheet[] {
  const shared = new Map(SHARED_FIELDS.map((field) => [field, new Dictionary()]));
  const total = tables.reduce((sum, [{ table }]) => sum + table.mostRows, 0);
  let done = 0;
  return tables.flatMap((parts) => {
    const [{ table, mapping }] = parts;
    const builders = parts.map((part) => new SheetBuilder(part, shared));
    const [student] = mapping.get("student") ?? [0];
    const [grade] = mapping.get("grade") ?? [student];
    const width = table.headers.findLastIndex(isFilled) + 1;
    const idIn = (cells: string[]) => keptCopy(cleanCell(cells[student] ?? ""));
    let widest = 0;
    let rowsRead = 0;
    let openEnd: Sheet["openEnd"] = null;
    const refuseOrSkip = (problem: Problem) => {
      const skipped = ledger.skipRows(problem, table);
      if (skipped === 0) problems.add(problem);
      rowsRead += skipped;
    };

    table.eachRow(
      (cells, row, isOpenEnded) => {
        if (isOpenEnded) openEnd = { row, column: cells.length - 1 };
        if (++done % ROWS_PER_REPORT === 0) progress?.(done / total);
        if (!isRecord(cells, student, grade, table.headers[grade])) {
          rowsRead++;
          return ledger.enter("notARecord", table, row, null);
        }
        // A separator at the end of every row is a habit of some programs. In only some rows, cells may have shifted.
        widest ||= Math.max(cells.length, table.headers.length);
        if (cells.length < width || cells.length > widest) ledger.enter("unevenRow", table, row, idIn(cells));
        if (isOpenEnded && cells.length < width) {
          ledger.note(
            `${quote(table.file)} ends in the middle of row ${row}. If it was cut short, rows are missing: export or download it again.`,
          );
        }
        let tests = 0;
        for (const builder of builders) if (builder.add(cells, row)) tests++;
        if (tests === 0) ledger.enter("noTest", table, row, idIn(cells));
        rowsRead += Math.max(tests, 1);
      },
      { add: refuseOrSkip },
    );
    if (!table.isUnicode()) {
      ledger.note(
        `${quote(table.file)} is not UTF-8 text, so letters with accents may be wrong. If names look wrong, save it as "CSV UTF-8" or as .xlsx.`,
      );
    }
    if (table.hasRowsAbove) {
      ledger.note(
        `The header of ${quote(table.file)} is in row ${table.headerRow}, and the rows above it were not read. If they hold results, move the header to the top.`,
      );
    }
    const sheets = builders.map((builder) => {
      const sheet = builder.finish(openEnd);
      checkFormulasAreSaved(sheet, problems);
      const { joined, rowsJoined } = joinDomainRows(sheet, ledger);
      rowsRead -= rowsJoined;
      return joined;
    });
    ledger.count(table, rowsRead);
    return sheets;
  });
}

function checkFormulasAreSaved({ table, rows, columns }: Sheet, problems: ProblemList): void {
  for (const [field, { header, values, codes }] of columns) {
    if (isFilterField(field)) continue;
    const code = values.indexOf(UNSAVED_FORMULA);
    const record = code < 0 ? code : codes.indexOf(code);
    if (record < 0) continue;
    problems.add({
      file: table.file,
      row: rows[record],
      column: header,
      message: "The column has formulas without saved values.",
      fix: "Open the workbook in a spreadsheet program and save it, which works them out.",
    });
  }
}

/** False for a line of text, a repeated header, a row of units and a total. A roster's `grade` is its `student`. */
function isRecord(cells: string[], student: number, grade: number, gradeHeader: string): boolean {
  const id = cells[student] ?? "";
  const mayBeText = grade === student ? /\p{L}\s+\p{L}/u.test(id) : !isFilled(cells[grade] ?? "");
  if (mayBeText && cells.filter(isFilled).length === 1) return false;
  if (cells[grade]?.trim() === gradeHeader) return false;
  if (!isFilled(id) && !/\d/.test(cells.join(""))) return false;
  return !isTotal(id) && (student === 0 || !isTotal(cells[0]));
}

class SheetBuilder {
  private readonly part: Part;
  private readonly rows: Int32Array;
  private readonly fields: {
    field: Field;
    column: number;
    read: CellReader | null;
    builder: ColumnBuilder;
  }[];
  private count = 0;

  constructor(part: Part, shared: Map<Field, Dictionary>) {
    const { mostRows } = part.table;
    this.part = part;
    this.rows = new Int32Array(mostRows);
    this.fields = [...part.mapping].map(([field, columns]) => ({
      field,
      column: columns[0],
      read: part.derived?.get(field)?.read ?? cellReader(field, columns, part.table),
      builder: new ColumnBuilder(shared.get(field) ?? new Dictionary(), mostRows),
    }));
  }

  /** False if the row has no test in this part. */
  add(cells: string[], row: number): boolean {
    if (this.part.evidence && !hasAny(cells, this.part.evidence)) return false;
    for (let index = 0; index < this.fields.length; index++) {
      const { column, read, builder } = this.fields[index];
      builder.add(read ? read(cells) : (cells[column] ?? ""));
    }
    this.rows[this.count++] = row;
    return true;
  }

  finish(openEnd: Sheet["openEnd"]): Sheet {
    const { headers } = this.part.table;
    const columns = new Map(
      this.fields.map(({ field, column, builder }) => [
        field,
        builder.finish(this.part.derived?.get(field)?.header ?? headers[column]),
      ]),
    );
    return { ...this.part, rows: this.rows.subarray(0, this.count), columns, openEnd };
  }
}

function hasAny(cells: string[], columns: number[]): boolean {
  return columns.some((column) => !isMissing(cleanCell(cells[column] ?? "")));
}

type CellReader = (cells: string[]) => string;

/** Null where the field is one column's cell as it stands. */
function cellReader(field: Field, columns: number[], table: Table): CellReader | null {
  // Any of the columns that name a test may be the one that shows it to be a screener.
  if (field === "test") return (cells) => columns.map((column) => cells[column] ?? "").join(" ");
  const firstFilled: CellReader = (cells) => {
    for (const column of columns) if (isFilled(cells[column] ?? "")) return cells[column];
    return "";
  };
  if (/^(\w*date|(school_)?entry|school_exit)$/.test(field))
    return (cells) => dayOf(firstFilled(cells).trim(), table.countsDaysFrom1904);
  return columns.length > 1 ? firstFilled : null;
}
