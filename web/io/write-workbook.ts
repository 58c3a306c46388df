// The smallest .xlsx that Excel opens. Text is written as text, so no cell can run as a formula or lose its zeros.
import { strToU8, zipSync } from "fflate";
import type { Cell, NamedTable } from "./write-csv.ts";

const SCHEMAS = "http://schemas.openxmlformats.org";
const SPREADSHEET = `${SCHEMAS}/spreadsheetml/2006/main`;
const RELATIONS = `${SCHEMAS}/officeDocument/2006/relationships`;
const TYPES = "application/vnd.openxmlformats";
const COLUMN_WIDTH = 18;

/** Control characters are not allowed in XML at all. */
function escaped(text: string): string {
  return text
    .replace(/(?![\t\n])[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, "\uFFFD")
    .replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

function columnName(index: number): string {
  return (index < 26 ? "" : columnName(Math.floor(index / 26) - 1)) + String.fromCharCode(65 + (index % 26));
}

function cellXml(cell: Cell, address: string): string {
  if (cell === null) return "";
  if (typeof cell === "number") return `<c r="${address}"><v>${cell}</v></c>`;
  return `<c r="${address}" t="inlineStr"><is><t xml:space="preserve">${escaped(cell)}</t></is></c>`;
}

function sheetXml({ header, rows }: NamedTable): string {
  const columns = header.map((_, index) => columnName(index));
  const lines = [header, ...rows].map(
    (cells, row) =>
      `<row r="${row + 1}">${cells.map((cell, at) => cellXml(cell, columns[at] + (row + 1))).join("")}</row>`,
  );
  const frozen = '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>';
  return `<worksheet xmlns="${SPREADSHEET}"><sheetViews><sheetView workbookViewId="0">${frozen}</sheetView></sheetViews><cols><col min="1" max="${header.length}" width="${COLUMN_WIDTH}" customWidth="1"/></cols><sheetData>${lines.join("")}</sheetData></worksheet>`;
}

function relationsXml(type: string, targets: string[]): string {
  const links = targets.map(
    (target, at) => `<Relationship Id="rId${at + 1}" Type="${RELATIONS}/${type}" Target="${target}"/>`,
  );
  return `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${links.join("")}</Relationships>`;
}

/** A sheet for each table. */
export function writeWorkbook(tables: NamedTable[]): Uint8Array {
  const paths = tables.map((_, at) => `worksheets/sheet${at + 1}.xml`);
  const sheets = tables.map(
    ({ name }, at) => `<sheet name="${escaped(name)}" sheetId="${at + 1}" r:id="rId${at + 1}"/>`,
  );
  const typeOf = (path: string, kind: string) =>
    `<Override PartName="/xl/${path}" ContentType="${TYPES}-officedocument.spreadsheetml.${kind}+xml"/>`;
  const types = [
    `<Default Extension="rels" ContentType="${TYPES}-package.relationships+xml"/>`,
    typeOf("workbook.xml", "sheet.main"),
    ...paths.map((path) => typeOf(path, "worksheet")),
  ];
  const parts = [
    ["[Content_Types].xml", `<Types xmlns="${SCHEMAS}/package/2006/content-types">${types.join("")}</Types>`],
    ["_rels/.rels", relationsXml("officeDocument", ["xl/workbook.xml"])],
    [
      "xl/workbook.xml",
      `<workbook xmlns="${SPREADSHEET}" xmlns:r="${RELATIONS}"><sheets>${sheets.join("")}</sheets></workbook>`,
    ],
    ["xl/_rels/workbook.xml.rels", relationsXml("worksheet", paths)],
    ...tables.map((table, at) => [`xl/${paths[at]}`, sheetXml(table)]),
  ];
  const prolog = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
  return zipSync(Object.fromEntries(parts.map(([path, xml]) => [path, strToU8(prolog + xml)])), { level: 3 });
}
