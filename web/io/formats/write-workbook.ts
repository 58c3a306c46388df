// The smallest .xlsx that Excel opens. Text is written as text, so no cell can run as a formula or lose its zeros.
import { strToU8, Zip, ZipDeflate } from "fflate";
import { InputError } from "../../base/problem.ts";
import { inBatches } from "../../base/sequence.ts";
import { formatCount } from "../../base/wording.ts";
import { type Cell, type NamedTable, ROWS_IN_A_PIECE } from "./write-csv.ts";

const SCHEMAS = "http://schemas.openxmlformats.org";
const SPREADSHEET = `${SCHEMAS}/spreadsheetml/2006/main`;
const RELATIONS = `${SCHEMAS}/officeDocument/2006/relationships`;
const TYPES = "application/vnd.openxmlformats";
const COLUMN_WIDTH = 18;
/** Under the header. */
const MOST_ROWS = 2 ** 20 - 1;
const PROLOG = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';

/** The styles of cells, in order. */
const STYLES = {
  plain: '<xf numFmtId="0" fontId="0" fillId="0" borderId="0"/>',
  header:
    '<xf numFmtId="0" fontId="1" fillId="0" borderId="0" applyFont="1" applyAlignment="1"><alignment vertical="top" wrapText="1"/></xf>',
  left: leftAligned(0),
  tenths: leftAligned(164),
  chance: leftAligned(165),
  sentences:
    '<xf numFmtId="0" fontId="0" fillId="0" borderId="0" applyAlignment="1"><alignment vertical="top" wrapText="1"/></xf>',
};
const NUMBER_FORMATS = { 164: "0.0", 165: '[<0.025]"under 5%";[>=0.975]"over 95%";0%' };

function leftAligned(format: number): string {
  return `<xf numFmtId="${format}" fontId="0" fillId="0" borderId="0" applyNumberFormat="1" applyAlignment="1"><alignment horizontal="left"/></xf>`;
}

function stylesXml(): string {
  const formats = Object.entries(NUMBER_FORMATS).map(
    ([id, code]) => `<numFmt numFmtId="${id}" formatCode="${escaped(code)}"/>`,
  );
  const font = '<sz val="11"/><name val="Calibri"/>';
  const fills = ["none", "gray125"].map((pattern) => `<fill><patternFill patternType="${pattern}"/></fill>`);
  return `<styleSheet xmlns="${SPREADSHEET}"><numFmts>${formats.join("")}</numFmts><fonts><font>${font}</font><font><b/>${font}</font></fonts><fills>${fills.join("")}</fills><borders><border/></borders><cellStyleXfs>${STYLES.plain}</cellStyleXfs><cellXfs>${Object.values(STYLES).join("")}</cellXfs></styleSheet>`;
}

const styleOf = (style: keyof typeof STYLES): string => ` s="${Object.keys(STYLES).indexOf(style)}"`;

/** Control characters are not allowed in XML at all. */
function escaped(text: string): string {
  return text
    .replace(/(?![\t\n])[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, "\uFFFD")
    .replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

function columnName(index: number): string {
  return (index < 26 ? "" : columnName(Math.floor(index / 26) - 1)) + String.fromCharCode(65 + (index % 26));
}

function cellXml(cell: Cell, address: string, style: string): string {
  if (cell === null) return "";
  if (typeof cell === "number") return `<c r="${address}"${style}><v>${cell}</v></c>`;
  return `<c r="${address}"${style} t="inlineStr"><is><t xml:space="preserve">${escaped(cell)}</t></is></c>`;
}

function* sheetXml({ header, rows, looks }: NamedTable): Generator<string> {
  const columns = header.map((_, index) => columnName(index));
  const styles = header.map((_, at) => (looks ? styleOf(looks[at]?.format ?? "left") : ""));
  const widths = header.map(
    (_, at) =>
      `<col min="${at + 1}" max="${at + 1}" width="${looks?.[at]?.width ?? COLUMN_WIDTH}" customWidth="1"/>`,
  );
  let row = 0;
  const rowXml = (cells: Cell[]): string => {
    row++;
    return `<row r="${row}">${cells.map((cell, at) => cellXml(cell, columns[at] + row, row === 1 && looks ? styleOf("header") : styles[at])).join("")}</row>`;
  };
  const frozen = '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>';
  yield `<worksheet xmlns="${SPREADSHEET}"><sheetViews><sheetView workbookViewId="0">${frozen}</sheetView></sheetViews><cols>${widths.join("")}</cols><sheetData>${rowXml(header)}`;
  for (const batch of inBatches(rows, ROWS_IN_A_PIECE)) yield batch.map(rowXml).join("");
  yield `</sheetData>${looks ? `<autoFilter ref="A1:${columns.at(-1)}${row}"/>` : ""}</worksheet>`;
}

function relationsXml(targets: [type: string, path: string][]): string {
  const links = targets.map(
    ([type, target], at) =>
      `<Relationship Id="rId${at + 1}" Type="${RELATIONS}/${type}" Target="${target}"/>`,
  );
  return `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${links.join("")}</Relationships>`;
}

function checkRowsFit({ rows }: NamedTable): void {
  if (rows.length <= MOST_ROWS) return;
  throw new InputError({
    message: `The table has ${formatCount(rows.length)} rows, and an Excel sheet holds ${formatCount(MOST_ROWS)}.`,
    fix: "Save it as CSV, or choose fewer students.",
  });
}

function* zipped(parts: [path: string, xml: Iterable<string>][]): Generator<Uint8Array> {
  const ready: Uint8Array[] = [];
  const zip = new Zip((error, bytes) => {
    if (error) throw error;
    ready.push(bytes);
  });
  for (const [path, xml] of parts) {
    const entry = new ZipDeflate(path, { level: 3 });
    zip.add(entry);
    entry.push(strToU8(PROLOG));
    for (const piece of xml) {
      entry.push(strToU8(piece));
      yield* ready.splice(0);
    }
    entry.push(new Uint8Array(), true);
  }
  zip.end();
  yield* ready;
}

/** A sheet for each table. One that Excel could not hold is refused before anything is written. */
export function workbookPieces(tables: NamedTable[]): Iterable<Uint8Array> {
  tables.forEach(checkRowsFit);
  const paths = tables.map((_, at) => `worksheets/sheet${at + 1}.xml`);
  const sheets = tables.map(
    ({ name }, at) => `<sheet name="${escaped(name)}" sheetId="${at + 1}" r:id="rId${at + 1}"/>`,
  );
  const typeOf = (path: string, kind: string) =>
    `<Override PartName="/xl/${path}" ContentType="${TYPES}-officedocument.spreadsheetml.${kind}+xml"/>`;
  const types = [
    `<Default Extension="rels" ContentType="${TYPES}-package.relationships+xml"/>`,
    typeOf("workbook.xml", "sheet.main"),
    typeOf("styles.xml", "styles"),
    ...paths.map((path) => typeOf(path, "worksheet")),
  ];
  const parts = [
    ["[Content_Types].xml", `<Types xmlns="${SCHEMAS}/package/2006/content-types">${types.join("")}</Types>`],
    ["_rels/.rels", relationsXml([["officeDocument", "xl/workbook.xml"]])],
    [
      "xl/workbook.xml",
      `<workbook xmlns="${SPREADSHEET}" xmlns:r="${RELATIONS}"><sheets>${sheets.join("")}</sheets></workbook>`,
    ],
    [
      "xl/_rels/workbook.xml.rels",
      relationsXml([...paths.map((path): [string, string] => ["worksheet", path]), ["styles", "styles.xml"]]),
    ],
    ["xl/styles.xml", stylesXml()],
  ];
  return zipped([
    ...parts.map(([path, xml]): [string, string[]] => [path, [xml]]),
    ...tables.map((table, at): [string, Iterable<string>] => [`xl/${paths[at]}`, sheetXml(table)]),
  ]);
}
