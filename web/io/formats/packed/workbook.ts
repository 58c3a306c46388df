import type { CellObject, ParsingOptions, WorkBook, WorkSheet } from "@e965/xlsx/dist/xlsx.mini.min.js";
import { utf8fromStringLoose } from "@exodus/bytes/utf8.js";
import type { InputFile, SkippedFile } from "../../../base/input-file.ts";
import { InputError } from "../../../base/problem.ts";
import { formatCount } from "../../../base/wording.ts";
import { LIMITS } from "../limits.ts";
import { UNSAVED_FORMULA } from "../table.ts";
import type { ZipEntry } from "./zip.ts";

const SAVE_AS_CSV = 'Save each sheet as CSV ("CSV UTF-8" in Excel).';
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

/** What the library exports, and its declarations leave out. */
interface Untyped {
  parse_zip(parts: unknown, settings: ParsingOptions): WorkBook;
}

/** An office document that is no letter and no slides. Programs differ in what they call its parts. */
export function isWorkbook(entries: ZipEntry[]): boolean {
  const has = (pattern: RegExp): boolean => entries.some(({ name }) => pattern.test(name));
  return has(/^\[content_types]\.xml$/i) && !has(/^(word|ppt)\//);
}

/** Each visible sheet that holds anything, as CSV with the same row numbers, so that one reader serves every format. */
export async function sheetsOf(
  file: InputFile,
  entries: ZipEntry[],
): Promise<{ sheets: InputFile[]; skipped: SkippedFile[] }> {
  const book = await parseWorkbook(file, entries);
  const dayNumbers = book.Workbook?.WBProps?.date1904 ? { countsDaysFrom1904: true } : {};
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
    const rows = sheet["!type"] === "chart" ? [] : fieldsOf(sheet);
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
    const lines = Array.from(rows, (row = [""]) => `${row.join(",")}${",".repeat(width - row.length)}\n`);
    sheets.push({ name, bytes: utf8fromStringLoose(lines.join("")), ...dayNumbers });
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
  const needed = entries.filter(({ name }) => /\.(xml|rels|vml)$/i.test(name));
  if (needed.reduce((sum, { size }) => sum + size, 0) > LIMITS.workbookBytes) {
    throw refusal(file, `The workbook unpacks to more than ${LIMITS.workbookBytes / 1e6} MB.`);
  }
  // This build leaves out the older and binary formats, which never reach it.
  const library = await import("@e965/xlsx/dist/xlsx.mini.min.js");
  const { CFB } = library;
  const { parse_zip } = library as unknown as Untyped;
  // The parts are unpacked here, because the library checks neither sizes nor checksums.
  const parts = CFB.utils.cfb_new();
  for (const { name, unpack } of needed) CFB.utils.cfb_add(parts, name, await unpack(), { unsafe: true });
  try {
    return parse_zip(parts, { ...SETTINGS });
  } catch {
    throw refusal(file, "The workbook could not be read.");
  }
}

/** Sparse, so that a cell that is only formatted takes no room. */
function fieldsOf(sheet: WorkSheet): string[][] {
  const rows: string[][] = [];
  (sheet["!data"] as CellObject[][] | undefined)?.forEach((cells, row) => {
    cells.forEach((cell, column) => {
      const field = csvField(cell);
      if (field === "") return;
      rows[row] ??= [];
      rows[row][column] = field;
    });
  });
  return rows;
}

/** A cell that is merged down several rows holds for each of them. One merged across is a title or a remark. */
function fillMergedCells(rows: string[][], sheet: WorkSheet): void {
  for (const { s: first, e: last } of sheet["!merges"] ?? []) {
    for (let row = first.r + 1; row <= last.r && row < rows.length; row++) {
      if (rows[row] && rows[first.r]?.[first.c]) rows[row][first.c] ??= rows[first.r][first.c];
    }
  }
}

function csvField({ t: type, v: value, f: formula }: CellObject): string {
  if (type === "z") return formula ? UNSAVED_FORMULA : "";
  if (type === "e") return "#VALUE!";
  // Fifteen digits are all that a spreadsheet shows. The rest would turn level 4.8 into 4.7999999999999998.
  if (typeof value === "number")
    return String(Number.isInteger(value) ? value : Number(value.toPrecision(15)));
  if (value instanceof Date) return value.toJSON()?.slice(0, 10) ?? "not a date";
  const text = String(value ?? "").replace(/[\r\n]+/g, " ");
  return /[",]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
