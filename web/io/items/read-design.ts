import type { InputFile } from "../../base/input-file.ts";
import { quote } from "../../base/wording.ts";
import { isMissing, yesOrNo } from "../cells/cells.ts";
import { headerKey } from "../formats/table.ts";
import { type ItemRow, ItemTable } from "./item-table.ts";

export interface DesignItem {
  name: string;
  row: number;
  /** 1 for each dimension that the item measures, and 0 for the rest. */
  loadings: number[];
  /** Items with the same label are one item given on several occasions. */
  anchor: string | null;
  /** Null leaves it to the options. */
  guessing: boolean | null;
}

export interface TestDesign {
  file: string;
  dimensions: string[];
  items: DesignItem[];
}

const OTHER_COLUMNS = ["anchor", "guessing", "simulated"];

export function readDesign(file: InputFile): TestDesign {
  const table = new ItemTable(file);
  const columns = table.dimensionColumns((header) => OTHER_COLUMNS.includes(headerKey(header)));
  const items = table.rows.map((row) => readItem(table, row, columns));
  table.problems.throwIfAny();
  checkDimensions(table, items, columns);
  checkAnchors(table, items);
  table.problems.throwIfAny();
  return { file: table.file, dimensions: columns.map((column) => table.headers[column]), items };
}

function readItem(table: ItemTable, { name, row, cells }: ItemRow, columns: number[]): DesignItem {
  const flag = (column: number, fix: string): number | null => {
    const text = cells[column] ?? "";
    if (isMissing(text)) return null;
    const value = /^x$/i.test(text) ? 1 : yesOrNo(text);
    if (value === null) table.complain(row, column, `${quote(text)} is neither 1 nor 0.`, fix);
    return value ?? 1;
  };
  const loadings = columns.map(
    (column) =>
      flag(column, "Write 1 if the item measures this dimension and 0 if not, or delete the column.") ?? 0,
  );
  if (!loadings.includes(1)) {
    table.complain(
      row,
      table.nameColumn,
      `${quote(name)} measures no dimension.`,
      "Put 1 under one, or delete the row.",
    );
  }
  const guessing = flag(
    table.column("guessing"),
    "Write 1 to estimate the chance of guessing, and 0 not to.",
  );
  const anchor = cells[table.column("anchor")] ?? "";
  return {
    name,
    row,
    loadings,
    anchor: isMissing(anchor) ? null : anchor,
    guessing: guessing === null ? null : guessing === 1,
  };
}

function checkDimensions(table: ItemTable, items: DesignItem[], columns: number[]): void {
  const patterns = columns.map((_, index) => items.map(({ loadings }) => loadings[index]).join(""));
  for (const [index, pattern] of patterns.entries()) {
    const twin = patterns.indexOf(pattern);
    if (!pattern.includes("1")) {
      table.complain(
        undefined,
        columns[index],
        "No item measures this dimension.",
        "Put 1 beside its items, or delete the column.",
      );
    } else if (twin < index) {
      table.complain(
        undefined,
        columns[index],
        `This dimension has the same items as ${quote(table.headers[columns[twin]])}, so nothing can tell them apart.`,
        "Give one of them items of its own, or delete it.",
      );
    }
  }
}

function checkAnchors(table: ItemTable, items: DesignItem[]): void {
  const column = table.column("anchor");
  const breadth = ({ loadings }: DesignItem) => loadings.filter(Boolean).length;
  for (const item of items) {
    if (item.anchor === null) continue;
    const [first, second] = items.filter(({ anchor }) => anchor === item.anchor);
    if (!second) {
      const fix = "Give the same label to this item on each occasion, or leave the cell empty.";
      table.complain(item.row, column, `No other item has the label ${quote(item.anchor)}.`, fix);
    } else if (breadth(item) !== breadth(first) || item.guessing !== first.guessing) {
      const message = `${quote(item.name)} is held equal to ${quote(first.name)}, but differs in its number of dimensions or in guessing.`;
      table.complain(item.row, column, message, "Make them alike, or give them different labels.");
    }
  }
}
