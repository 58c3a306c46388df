// The smallest .xlsx that holds the kinds of cell that spreadsheets write.
import { strToU8, zipSync } from "fflate";
import type { InputFile } from "../../../../web/base/input-file.ts";

export type WorkbookCell = string | number | Date | null;

const SPREADSHEET = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
const RELATIONSHIPS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
const TYPES = "application/vnd.openxmlformats-officedocument.spreadsheetml";
const DAYS_BEFORE_1970 = 25_569;

function columnName(index: number): string {
  return (index >= 26 ? columnName(Math.floor(index / 26) - 1) : "") + String.fromCharCode(65 + (index % 26));
}

function cellXml(cell: WorkbookCell, place: string): string {
  if (cell === null || cell === "") return "";
  if (cell instanceof Date) return `<c r="${place}" s="1"><v>${+cell / 864e5 + DAYS_BEFORE_1970}</v></c>`;
  if (typeof cell === "number") return `<c r="${place}"><v>${cell.toPrecision(17)}</v></c>`;
  const text = cell.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
  return `<c r="${place}" t="inlineStr"><is><t>${text}</t></is></c>`;
}

/** Rows and cells may be sparse. */
export function workbook(sheets: Record<string, WorkbookCell[][]>, name = "book.xlsx"): InputFile {
  const names = Object.keys(sheets);
  const each = (xml: (sheet: string, number: number) => string) =>
    names.map((sheet, at) => xml(sheet, at + 1)).join("");
  const rowXml = (cells: WorkbookCell[], at: number) =>
    `<row r="${at + 1}">${cells.map((cell, column) => cellXml(cell, columnName(column) + (at + 1))).join("")}</row>`;
  const parts: Record<string, string> = {
    "[Content_Types].xml": `<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types"><Override PartName="/xl/workbook.xml" ContentType="${TYPES}.sheet.main+xml"/><Override PartName="/xl/styles.xml" ContentType="${TYPES}.styles+xml"/></Types>`,
    "xl/workbook.xml": `<workbook xmlns="${SPREADSHEET}" xmlns:r="${RELATIONSHIPS}"><sheets>${each((sheet, n) => `<sheet name="${sheet}" sheetId="${n}" r:id="rId${n}"/>`)}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">${each((_, n) => `<Relationship Id="rId${n}" Type="${RELATIONSHIPS}/worksheet" Target="worksheets/sheet${n}.xml"/>`)}<Relationship Id="styles" Type="${RELATIONSHIPS}/styles" Target="styles.xml"/></Relationships>`,
    "xl/styles.xml": `<styleSheet xmlns="${SPREADSHEET}"><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>`,
  };
  names.forEach((sheet, at) => {
    parts[`xl/worksheets/sheet${at + 1}.xml`] =
      `<worksheet xmlns="${SPREADSHEET}"><sheetData>${sheets[sheet].map(rowXml).join("")}</sheetData></worksheet>`;
  });
  return zip(
    Object.entries(parts).map(([path, xml]) => ({ name: path, bytes: strToU8(xml) })),
    name,
  );
}

export function zip(files: InputFile[], name = "files.zip"): InputFile {
  return { name, bytes: zipSync(Object.fromEntries(files.map((file) => [file.name, file.bytes]))) };
}
