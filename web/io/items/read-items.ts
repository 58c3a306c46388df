import type { InputFile } from "../../base/input-file.ts";
import { quote } from "../../base/wording.ts";
import { isMissing, yesOrNo } from "../cells/cells.ts";
import { numberParser } from "../cells/numbers.ts";
import { textOf } from "../formats/decode.ts";
import { headerKey } from "../formats/table.ts";
import { checkItem, countedFromZero, type ItemParameters, type ItemSet } from "./item-set.ts";
import { type ItemRow, ItemTable } from "./item-table.ts";
import { readItemsJson } from "./read-items-json.ts";

const INTERCEPT = /^d(\d*)$/;
const GUESSING = ["guessing", "g"];
const OTHER_COLUMNS = [...GUESSING, "categories", "note", "simulated"];
// Another parameterisation, which would pass for dimensions and give wrong scores.
const FOREIGN = /^(b\d*|u|difficulty)$/;

/** A saved calibration, or a table of slopes and intercepts. */
export function readItems(file: InputFile): ItemSet {
  const text = textOf(file.bytes);
  return /^\s*[{[]/.test(text) ? readItemsJson(file.name, text) : readItemsCsv(new ItemTable(file));
}

function readItemsCsv(table: ItemTable): ItemSet {
  const intercepts = interceptColumns(table);
  const slopes = table.dimensionColumns(
    (header) =>
      INTERCEPT.test(headerKey(header)) || OTHER_COLUMNS.includes(headerKey(header)) || /_se$/i.test(header),
  );
  for (const column of slopes.filter((index) => FOREIGN.test(headerKey(table.headers[index])))) {
    table.complain(
      undefined,
      column,
      "This looks like an item parameter, and not a dimension.",
      "Delete the column, or rename the dimension.",
    );
  }
  const guessing = Math.max(...GUESSING.map((key) => table.column(key)));
  const categories = table.column("categories");
  const numeric = table.rows.flatMap(({ cells }) =>
    [...slopes, ...intercepts].map((column) => cells[column]),
  );
  const parse = numberParser(numeric, table.mayUseDecimalComma, "Write a number, or delete the column.");
  const blamed = {
    item: table.nameColumn,
    slopes: slopes[0],
    intercepts: intercepts[1] ?? intercepts[0],
    guessing,
    categories,
  };

  const readItem = ({ name, row, cells }: ItemRow): ItemParameters => {
    const number = (column: number): number => {
      const value = isMissing(cells[column] ?? "") ? 0 : parse(cells[column]);
      if (typeof value === "number") return value;
      table.complain(row, column, value.message, value.fix);
      return Number.NaN;
    };
    const given = intercepts.filter((column) => !isMissing(cells[column]));
    const item = {
      item: name,
      slopes: slopes.map(number),
      intercepts: given.map(number),
      guessing: number(guessing),
    };
    const gap = intercepts.find((column, index) => index < given.length && column !== given[index]);
    if (gap !== undefined || (given.length === 0 && item.slopes.some(Boolean))) {
      table.complain(
        row,
        gap ?? intercepts[0],
        `${quote(name)} lacks this intercept.`,
        "Fill in intercepts from d1 on, without gaps.",
      );
    }
    const labels = cells[categories] ?? "";
    const whole = {
      ...item,
      categories: isMissing(labels) ? countedFromZero(item.intercepts) : labels.split(/\s+/).map(Number),
    };
    const complaint = checkItem(whole);
    if (complaint) table.complain(row, blamed[complaint.part], complaint.message, complaint.fix);
    return whole;
  };

  const items = table.rows.map(readItem);
  table.problems.throwIfAny();
  return {
    dimensions: slopes.map((column) => table.headers[column]),
    items,
    means: slopes.map(() => 0),
    sds: slopes.map(() => 1),
    correlations: null,
    simulated: table.rows.some(({ cells }) => yesOrNo(cells[table.column("simulated")] ?? "") === 1),
  };
}

/** In order of their numbers. A plain `d` comes first. */
function interceptColumns(table: ItemTable): number[] {
  const numbered = table.headers.flatMap((header, column) => {
    const match = INTERCEPT.exec(headerKey(header));
    return match ? [{ column, number: Number(match[1]) }] : [];
  });
  if (numbered.length === 0) {
    table.refuse(
      "There is no column of intercepts.",
      "Use the header item, a slope column per dimension, then d1, d2 and so on. To estimate them from a design, calibrate first.",
    );
  }
  numbered.sort((a, b) => a.number - b.number);
  // mirt writes d for right/wrong items and d1, d2 for graded ones, in the same table.
  if (numbered[0].number === 0 && numbered.length > 1) {
    const [plain, first] = numbered;
    numbered.shift();
    for (const { cells } of table.rows)
      if (isMissing(cells[first.column])) cells[first.column] = cells[plain.column];
  }
  return numbered.map(({ column }) => column);
}
