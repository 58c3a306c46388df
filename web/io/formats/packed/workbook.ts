// This build leaves out the older and binary formats, which never reach it.
import {
  type CellObject,
  read,
  utils,
  type WorkBook,
  type WorkSheet,
} from "@e965/xlsx/dist/xlsx.mini.min.js";
import { utf8fromStringLoose } from "@exodus/bytes/utf8.js";
import { zipSync } from "fflate";
import Papa from "papaparse";
import type { InputFile, SkippedFile } from "../../../base/input-file.ts";
import { InputError } from "../../../base/problem.ts";
import { formatCount } from "../../../base/wording.ts";
import { LIMITS } from "../limits.ts";
import { UNSAVED_FORMULA } from "../table.ts";
import type { ZipEntry } from "./zip.ts";

const SAVE_AS_CSV = 'Save each sheet as CSV ("CSV UTF-8" in Excel).';
const DAYS_FROM_1900_TO_1904 = 1_462;
const HIDDEN = "The sheet is hidden. To use it, unhide it and save the workbook again.";

// Stubs are what show a formula without a value.
const SETTINGS = {
  dense: true,
  sheetStubs: true,
  cellDates: true,
  UTC: true,
  cellText: false,
  cellHTML: false,
} as const;

export function isWorkbook(entries: ZipEntry[]): boolean {
  return entries.some(({ name }) => name === "xl/workbook.xml");
}

/** Each visible sheet that holds anything, as CSV with the same row numbers, so that one reader serves every format. */
export async function sheetsOf(
  file: InputFile,
  entries: ZipEntry[],
): Promise<{ sheets: InputFile[]; skipped: SkippedFile[] }> {
  const book = await parseWorkbook(file, entries);
  const sheets: InputFile[] = [];
  const skipped: SkippedFile[] = [];
  let area = 0;
  for (const [index, title] of book.SheetNames.entries()) {
    const name = book.SheetNames.length === 1 ? file.name : `${file.name}/${title}`;
    const sheet = book.Sheets[title];
    if (book.Workbook?.Sheets?.[index]?.Hidden) {
      skipped.push({ name, reason: HIDDEN });
      continue;
    }
    if (!sheet) throw refusal(file, "The workbook could not be read.");
    const rows = sheet["!type"] === "chart" ? [] : textsOf(sheet);
    const width = rows.reduce((widest, row) => Math.max(widest, row.length), 0);
    area += rows.length * width;
    if (area > LIMITS.workbookCells) {
      throw refusal(
        file,
        `The workbook spans more than ${formatCount(LIMITS.workbookCells)} cells.`,
        `Delete any stray cell far below or to the right of the data. Or: ${SAVE_AS_CSV}`,
      );
    }
    if (width === 0) continue;
    fillMergedCells(rows, sheet);
    if (book.Workbook?.WBProps?.date1904) countDaysFrom1900(rows);
    const full = Array.from(rows, (row = []) => Array.from({ length: width }, (_, at) => row[at] ?? ""));
    sheets.push({ name, bytes: utf8fromStringLoose(`${Papa.unparse(full, { newline: "\n" })}\n`) });
  }
  if (sheets.length > 0) return { sheets, skipped };
  throw skipped.length > 0
    ? refusal(
        file,
        "Only hidden sheets hold anything.",
        "Unhide those that you mean, and save the workbook again.",
      )
    : refusal(file, "The workbook is empty.", "Choose a file with rows of data.");
}

function refusal({ name }: InputFile, message: string, fix = SAVE_AS_CSV): InputError {
  return new InputError({ file: name, message, fix });
}

async function parseWorkbook(file: InputFile, entries: ZipEntry[]): Promise<WorkBook> {
  const needed = entries.filter(({ name }) => /\.(xml|rels|vml)$/.test(name));
  if (needed.reduce((sum, { size }) => sum + size, 0) > LIMITS.workbookBytes) {
    throw refusal(file, `The workbook unpacks to more than ${LIMITS.workbookBytes / 1e6} MB.`);
  }
  // Unpacked here and handed over uncompressed, because the library checks neither sizes nor checksums.
  const contents: Record<string, Uint8Array> = {};
  for (const { name, unpack } of needed) contents[name] = await unpack();
  try {
    return read(zipSync(contents, { level: 0 }), SETTINGS);
  } catch {
    throw refusal(file, "The workbook could not be read.");
  }
}

/** Sparse, so that a cell that is only formatted takes no room. */
function textsOf(sheet: WorkSheet): string[][] {
  const rows: string[][] = [];
  (sheet["!data"] as CellObject[][] | undefined)?.forEach((cells, row) => {
    cells.forEach((cell, column) => {
      const text = cellText(cell);
      if (text === "") return;
      rows[row] ??= [];
      rows[row][column] = text;
    });
  });
  return rows;
}

/** A cell that is merged down several rows holds for each of them. One merged across is a title or a remark. */
function fillMergedCells(rows: string[][], sheet: WorkSheet): void {
  for (const { s: first, e: last } of sheet["!merges"] ?? []) {
    for (let row = first.r + 1; row <= last.r && row < rows.length; row++) {
      if (rows[row]) rows[row][first.c] ??= rows[first.r]?.[first.c];
    }
  }
}

/** A date that has lost its format is a day number, which the reader of dates takes to count from 1900. */
function countDaysFrom1900(rows: string[][]): void {
  const isBelowDateHeader: boolean[] = [];
  rows.forEach((cells) => {
    cells.forEach((text, column) => {
      isBelowDateHeader[column] ||= /date|entry|exit/i.test(text) && !/candidate/i.test(text);
      if (!isBelowDateHeader[column] || !/^\d{5}(\.\d+)?$/.test(text)) return;
      cells[column] = String(Number.parseInt(text, 10) + DAYS_FROM_1900_TO_1904);
    });
  });
}

function cellText(cell: CellObject): string {
  const { t: type, v: value, f: formula } = cell;
  if (type === "z") return formula ? UNSAVED_FORMULA : "";
  if (type === "e") return value === undefined ? "#VALUE!" : utils.format_cell(cell);
  if (value instanceof Date) return value.toJSON()?.slice(0, 10) ?? "not a date";
  // Fifteen digits are all that a spreadsheet shows. The rest would turn level 4.8 into 4.7999999999999998.
  if (typeof value === "number" && !Number.isInteger(value)) return String(Number(value.toPrecision(15)));
  return String(value ?? "").replace(/[\r\n]+/g, " ");
}
