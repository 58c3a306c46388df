import { utf8fromStringLoose, utf8toStringLoose } from "@exodus/bytes/utf8.js";
import { zipSync } from "fflate";
import Papa from "papaparse";
import readWorkbook from "read-excel-file/universal";
import type { InputFile } from "../../../base/input-file.ts";
import { InputError } from "../../../base/problem.ts";
import { formatCount } from "../../../base/wording.ts";
import { LIMITS } from "../limits.ts";
import { extractZip, type ZipEntry } from "./zip.ts";

const SAVE_AS_CSV = 'Save each sheet as CSV ("CSV UTF-8" in Excel).';

export function isWorkbook(entries: ZipEntry[]): boolean {
  return entries.some(({ name }) => name === "xl/workbook.xml");
}

/** Each sheet that holds anything, as CSV with the same row numbers, so that one reader serves every format. */
export async function sheetsOf(file: InputFile, entries: ZipEntry[]): Promise<InputFile[]> {
  const refuse = (message: string, fix = SAVE_AS_CSV) => new InputError({ file: file.name, message, fix });
  const needed = entries.filter(({ name }) => /\.(xml|rels)$/.test(name));
  if (needed.reduce((sum, { size }) => sum + size, 0) > LIMITS.workbookBytes) {
    throw refuse(`The workbook unpacks to more than ${LIMITS.workbookBytes / 1e6} MB.`);
  }
  const contents = extractZip(file, needed);
  const area = Object.values(contents).reduce((sum, xml) => sum + areaOf(utf8toStringLoose(xml)), 0);
  if (area > LIMITS.workbookCells) {
    throw refuse(
      `The workbook spans more than ${formatCount(LIMITS.workbookCells)} cells.`,
      `Delete any stray cell far below or to the right of the data. Or: ${SAVE_AS_CSV}`,
    );
  }
  // Repacked without compression, or the library would start workers of its own to inflate it.
  const sheets = await readWorkbook(new Blob([zipSync(contents, { level: 0 })])).catch(() => {
    throw refuse("The workbook could not be read.");
  });
  const filled = sheets.filter(({ data }) => data.length > 0);
  if (filled.length === 0) throw refuse("The workbook is empty.", "Choose a file with rows of data.");
  return filled.map(({ sheet, data }) => ({
    name: sheets.length === 1 ? file.name : `${file.name}/${sheet}`,
    bytes: utf8fromStringLoose(
      Papa.unparse(
        data.map((row) => row.map(cellText)),
        { newline: "\n" },
      ),
    ),
  }));
}

/** The library fills the whole rectangle up to the furthest cell that has a value, so that has to be bounded first. */
function areaOf(xml: string): number {
  let rows = 0;
  let columns = 0;
  for (const [, letters, row] of xml.matchAll(/\br=["']([A-Z]+)(\d+)["'][^<>]{0,200}(?<!\/)>/g)) {
    let column = 0;
    for (let at = 0; at < letters.length; at++) column = 26 * column + letters.charCodeAt(at) - 64;
    rows = Math.max(rows, Number(row));
    columns = Math.max(columns, column);
  }
  return rows * columns;
}

function cellText(cell: unknown): string {
  if (cell instanceof Date) return cell.toJSON()?.slice(0, 10) ?? "not a date";
  // Fifteen digits are all that a spreadsheet shows. The rest would turn level 4.8 into 4.7999999999999998.
  if (typeof cell === "number" && !Number.isInteger(cell)) return String(Number(cell.toPrecision(15)));
  return String(cell ?? "").replace(/[\r\n]+/g, " ");
}
