/// <reference path="./saxen.d.ts" />
// A sheet's cells, as the fields of CSV. SheetJS takes five times as long over them, and holds an object for each.

import { getBOMEncoding, TextDecoder } from "@exodus/bytes/encoding-browser.js";
import { LIMITS } from "../limits.ts";
import { UNSAVED_FORMULA } from "../table.ts";

/** What a cell may refer to, elsewhere in the workbook. */
export interface CellLookups {
  sharedText(index: number): string;
  /** Null unless the style shows the number as a date. */
  dateOf(days: number, style: number): string | null;
}

export interface SheetCells {
  /** Sparse, so that a cell that is only formatted takes no room. */
  rows: string[][];
  /** Such as "A2:A5". */
  merges: string[];
}

interface Cell {
  type?: string;
  style?: string;
  text: string;
  hasFormula: boolean;
}

/** Throws if the XML is damaged. */
export async function cellsOf(xml: Uint8Array, lookups: CellLookups): Promise<SheetCells> {
  const { Parser } = await import("saxen");
  const sheet: SheetCells = { rows: [], merges: [] };
  let [row, column] = [-1, -1];
  let cell: Cell = { text: "", hasFormula: false };
  let isValue = false;
  // Hints at how to say a text stand beside it.
  let isPhonetic = false;

  const parser = new Parser();
  parser.on("openTag", (tag, attributes) => {
    const name = withoutPrefix(tag);
    if (name === "c") {
      const { r: place, t: type, s: style } = attributes();
      if (place) ({ row, column } = placeOf(place));
      else column++;
      cell = { type, style, text: "", hasFormula: false };
    } else if (name === "v") isValue = cell.type !== "inlineStr";
    else if (name === "t") isValue = cell.type === "inlineStr" && !isPhonetic;
    else if (name === "f") cell.hasFormula = true;
    else if (name === "rPh") isPhonetic = true;
    else if (name === "row") [row, column] = [Number(attributes().r ?? row + 2) - 1, -1];
    else if (name === "mergeCell") sheet.merges.push(attributes().ref ?? "");
  });
  parser.on("text", (text, decode) => {
    if (isValue) cell.text += decode(text);
  });
  parser.on("cdata", (text) => {
    if (isValue) cell.text += text;
  });
  parser.on("closeTag", (tag) => {
    isValue = false;
    const name = withoutPrefix(tag);
    if (name === "rPh") isPhonetic = false;
    const field = name === "c" ? fieldOf(cell, lookups) : "";
    if (field === "") return;
    if (!(Math.min(row, column) >= 0 && Math.max(row, column) < LIMITS.workbookCells))
      throw new Error("A cell lies outside any sheet.");
    sheet.rows[row] ??= [];
    sheet.rows[row][column] = field;
  });
  parser.parse(new TextDecoder(getBOMEncoding(xml) ?? "utf-8").decode(xml));
  return sheet;
}

function withoutPrefix(tag: string): string {
  return tag.length > 2 ? tag.slice(tag.indexOf(":") + 1) : tag;
}

/** Of a name such as "AB12", counting from 0. */
function placeOf(name: string): { row: number; column: number } {
  let row = 0;
  let column = 0;
  for (let at = 0; at < name.length; at++) {
    const code = name.charCodeAt(at);
    if (code > 64) column = 26 * column + (code & 31);
    else if (code >= 48) row = 10 * row + code - 48;
  }
  return { row: row - 1, column: column - 1 };
}

function fieldOf({ type = "n", style, text, hasFormula }: Cell, lookups: CellLookups): string {
  if (type === "e") return "#VALUE!";
  if (type === "str" || type === "inlineStr") return textField(unescaped(text));
  if (text === "") return hasFormula ? UNSAVED_FORMULA : "";
  if (type === "s") return textField(lookups.sharedText(Number(text)));
  if (type === "b") return String(/1|true/i.test(text));
  if (type === "d") return textField(text.split("T")[0]);
  const value = Number.parseFloat(text);
  const date = style === undefined ? null : lookups.dateOf(value, Number(style));
  // Fifteen digits are all that a spreadsheet shows. The rest would turn level 4.8 into 4.7999999999999998.
  return date ?? String(Number.isInteger(value) ? value : Number(value.toPrecision(15)));
}

/** What XML cannot hold is written like "_x000D_". */
function unescaped(text: string): string {
  return text.replace(/_x([\da-f]{4})_/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16)));
}

function textField(text: string): string {
  if (!/[",\r\n]/.test(text)) return text;
  const line = text.replace(/[\r\n]+/g, " ");
  return /[",]/.test(line) ? `"${line.replaceAll('"', '""')}"` : line;
}
