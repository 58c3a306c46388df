// What designs and item parameter files share: a row per item, named in one column.

import type { InputFile } from "../../base/input-file.ts";
import { InputError, type Problem } from "../../base/problem.ts";
import { ProblemList } from "../../base/problem-list.ts";
import { quote } from "../../base/wording.ts";
import { MOST_DIMENSIONS } from "../../engine/generated/constants.ts";
import { readCsvTable } from "../formats/csv-table.ts";
import { cleanCell, headerKey } from "../formats/table.ts";

const NAME_KEYS = ["item", "itemid", "itemname"];

export interface ItemRow {
  name: string;
  row: number;
  cells: string[];
}

export class ItemTable {
  readonly problems = new ProblemList();
  readonly file: string;
  readonly headers: string[];
  readonly rows: ItemRow[] = [];
  readonly mayUseDecimalComma: boolean;
  private readonly headerRow: number;
  /** The first, unless another is headed "item". */
  readonly nameColumn: number;

  constructor(file: InputFile) {
    const table = readCsvTable(file, new Set(NAME_KEYS));
    this.file = table.file;
    this.headers = table.headers;
    this.headerRow = table.headerRow;
    this.mayUseDecimalComma = table.mayUseDecimalComma;
    this.nameColumn = Math.max(
      0,
      this.headers.findIndex((header) => NAME_KEYS.includes(headerKey(header))),
    );
    const firstRows = new Map<string, number>();
    table.eachRow((raw, row) => {
      const cells = this.headers.map((_, column) => cleanCell(raw[column] ?? ""));
      const name = cells[this.nameColumn];
      const earlier = firstRows.get(name);
      if (name === "")
        this.complain(row, this.nameColumn, "The item has no name.", "Name it, or delete the row.");
      else if (earlier) {
        this.complain(
          row,
          this.nameColumn,
          `${quote(name)} is also in row ${earlier}.`,
          "List each item once.",
        );
      } else {
        firstRows.set(name, row);
        this.rows.push({ name, row, cells });
      }
    }, this.problems);
    this.problems.throwIfAny();
    if (this.rows.length === 0)
      this.refuse("There are no items below the header.", "Add a row for each item.");
  }

  /** -1 when there is none. */
  column(key: string): number {
    return this.headers.findIndex((header) => headerKey(header) === key);
  }

  /** Every column that has no other job is a dimension. */
  dimensionColumns(hasOtherJob: (header: string) => boolean): number[] {
    const columns = [...this.headers.keys()].filter((column) => {
      if (column === this.nameColumn || hasOtherJob(this.headers[column])) return false;
      return this.headers[column] !== "" || this.rows.some(({ cells }) => cells[column] !== "");
    });
    if (columns.length === 0 || columns.length > MOST_DIMENSIONS) {
      this.refuse(
        `There must be 1 to ${MOST_DIMENSIONS} dimensions, and the header has ${columns.length}.`,
        "After the item column, give one column to each dimension, such as item,listening,reading.",
      );
    }
    const keys = columns.map((column) => headerKey(this.headers[column]));
    for (const [index, column] of columns.entries()) {
      if (keys[index] !== "" && keys.indexOf(keys[index]) === index) continue;
      const message = `Column ${column + 1} has no name of its own.`;
      this.complain(this.headerRow, column, message, "Give each dimension a different name.");
    }
    this.problems.throwIfAny();
    return columns;
  }

  complain(row: number | undefined, column: number, message: string, fix: string): void {
    const problem: Problem = { file: this.file, row, column: this.headers[column], message, fix };
    this.problems.add(problem);
  }

  refuse(message: string, fix: string): never {
    throw new InputError({ file: this.file, row: this.headerRow, message, fix });
  }
}
