import type { ParsingOptions, Range, WorkBook } from "@e965/xlsx/dist/xlsx.mini.min.js";
import { utf8fromStringLoose } from "@exodus/bytes/utf8.js";
import type { InputFile, SkippedFile } from "../../../base/input-file.ts";
import { InputError } from "../../../base/problem.ts";
import { formatCount } from "../../../base/wording.ts";
import { firstBytes, textOf } from "../decode.ts";
import { LIMITS } from "../limits.ts";
import { type CellLookups, cellsOf } from "./sheet-cells.ts";
import type { ZipEntry } from "./zip.ts";

const SAVE_AS_CSV = 'Save each sheet as CSV ("CSV UTF-8" in Excel).';
const HIDDEN = "The sheet is hidden. To use it, unhide it and save the workbook again.";

const UNREADABLE = "The workbook could not be read.";
const DAYS_BEFORE_1970 = { from1900: 25_569, from1904: 24_107 };

/** These two add what the library's declarations leave out. */
interface Book extends WorkBook {
  Strings: { t?: string }[];
  Styles: { CellXf?: { numFmtId?: number }[] };
  SSF: Record<number, string | undefined>;
}

type Library = typeof import("@e965/xlsx/dist/xlsx.mini.min.js") & {
  parse_zip(parts: unknown, settings: ParsingOptions): Book;
};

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
  const { book, rowsOf } = await parseWorkbook(file, entries);
  const dayNumbers = book.Workbook?.WBProps?.date1904 ? { countsDaysFrom1904: true } : {};
  const sheets: InputFile[] = [];
  const skipped: SkippedFile[] = [];
  let area = 0;
  for (const [index, title] of book.SheetNames.entries()) {
    const name = book.SheetNames.length === 1 ? file.name : `${file.name}/${title}`;
    if (book.Workbook?.Sheets?.[index]?.Hidden) {
      skipped.push({ name, reason: HIDDEN });
      continue;
    }
    const rows = await rowsOf(title).catch(() => Promise.reject(refusal(file, UNREADABLE)));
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

/** The library reads all but the cells. In place of each sheet it gets a single cell, which tells which that was. */
async function parseWorkbook(file: InputFile, entries: ZipEntry[]) {
  const needed = entries.filter(({ name }) => /\.(xml|rels|vml)$/i.test(name));
  if (needed.reduce((sum, { size }) => sum + size, 0) > LIMITS.workbookBytes) {
    throw refusal(file, `The workbook unpacks to more than ${LIMITS.workbookBytes / 1e6} MB.`);
  }
  // This build leaves out the older and binary formats, which never reach it.
  const library = (await import("@e965/xlsx/dist/xlsx.mini.min.js")) as unknown as Library;
  const { CFB, utils } = library;
  // The parts are unpacked here, because the library checks neither sizes nor checksums.
  const parts = CFB.utils.cfb_new();
  const sheets: Uint8Array[] = [];
  for (const { name, unpack } of needed) {
    const xml = await unpack();
    CFB.utils.cfb_add(parts, name, isSheet(xml) ? sheetOfOneCell(sheets.push(xml) - 1) : xml, {
      unsafe: true,
    });
  }
  let book: Book;
  try {
    book = library.parse_zip(parts, { cellText: false, cellHTML: false });
  } catch {
    throw refusal(file, UNREADABLE);
  }
  const rowsOf = async (title: string): Promise<string[][]> => {
    const sheet = book.Sheets[title];
    // A chart, a dialog or macros.
    if (sheet["!type"]) return [];
    const { rows, merges } = await cellsOf(sheets[sheet.A1.v], lookupsOf(book, library));
    fillMergedCells(rows, merges.map(utils.decode_range));
    return rows;
  };
  return { book, rowsOf };
}

function isSheet(xml: Uint8Array): boolean {
  return /<(\w+:)?worksheet[\s>/]/.test(textOf(firstBytes(xml, 4000)));
}

function sheetOfOneCell(value: number): Uint8Array {
  const row = `<row r="1"><c r="A1"><v>${value}</v></c></row>`;
  return utf8fromStringLoose(`<worksheet><sheetData>${row}</sheetData></worksheet>`);
}

function lookupsOf({ Strings, Styles, SSF: formats, Workbook }: Book, { SSF }: Library): CellLookups {
  const showsDate = (Styles.CellXf ?? []).map(({ numFmtId = 0 }) => SSF.is_date(formats[numFmtId] ?? ""));
  const before1970 = DAYS_BEFORE_1970[Workbook?.WBProps?.date1904 ? "from1904" : "from1900"];
  return {
    sharedText: (index) => Strings[index].t ?? "",
    dateOf: (days, style) =>
      showsDate[style]
        ? (new Date((days - before1970) * 864e5).toJSON()?.slice(0, 10) ?? "not a date")
        : null,
  };
}

/** A cell that is merged down several rows holds for each of them. One merged across is a title or a remark. */
function fillMergedCells(rows: string[][], merges: Range[]): void {
  for (const { s: first, e: last } of merges) {
    for (let row = first.r + 1; row <= last.r && row < rows.length; row++) {
      if (rows[row] && rows[first.r]?.[first.c]) rows[row][first.c] ??= rows[first.r][first.c];
    }
  }
}
