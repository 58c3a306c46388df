import XLSX from "@e965/xlsx";
import fc from "fast-check";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { unpackFiles } from "../../../../web/io/formats/packed/unpack.ts";
import { UNSAVED_FORMULA } from "../../../../web/io/formats/table.ts";
import { workbook } from "./workbook-file.ts";

const open = (bytes: Uint8Array) => unpackFiles([{ name: "book.xlsx", bytes }]);

async function rowsIn(bytes: Uint8Array): Promise<string[][]> {
  const { files } = await open(bytes);
  return Papa.parse<string[]>(strFromU8(files[0].bytes), { delimiter: "," }).data.slice(0, -1);
}

function withSheet(xml: string): Uint8Array {
  const parts = unzipSync(workbook({ tests: [] }).bytes);
  return zipSync({ ...parts, "xl/worksheets/sheet1.xml": strToU8(xml) });
}

const withRows = (xml: string) => withSheet(`<worksheet><sheetData>${xml}</sheetData></worksheet>`);

test("whatever SheetJS writes is read back, with shared texts or without, from 1900 or 1904", async () => {
  const cell = fc.oneof(
    fc.constant(null),
    fc.boolean(),
    fc.integer().map((number) => number / 100),
    fc.string({ unit: fc.constantFrom(..."aZ7 ,\"'<>&;#éñ李😀") }),
    fc.integer({ min: 0, max: 30_000 }).map((days) => new Date(days * 864e5)),
  );
  const table = fc.array(fc.array(cell, { minLength: 28, maxLength: 28 }), { maxLength: 4 });
  const shown = (value) => (value instanceof Date ? value.toJSON().slice(0, 10) : String(value ?? ""));
  const property = fc.asyncProperty(table, fc.boolean(), fc.boolean(), async (cells, bookSST, date1904) => {
    const rows = [...cells, Array(28).fill("end")];
    const book = XLSX.utils.book_new(XLSX.utils.aoa_to_sheet(rows, { UTC: true, cellDates: true }));
    book.Workbook = { WBProps: { date1904 } };
    const bytes = XLSX.write(book, { type: "buffer", bookSST });
    expect(await rowsIn(bytes)).toEqual(rows.map((row) => row.map(shown)));
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

test.for([
  ["a formula with its value", "<c><f>1+1</f><v>2</v></c>", "2"],
  ["a formula with neither a value nor a type", "<c><f>1+1</f><v></v></c>", UNSAVED_FORMULA],
  ["a formula that gives no text", '<c t="str"><f>""</f><v></v></c>', ""],
  ["an error", '<c t="e"><v>#N/A</v></c>', "#VALUE!"],
  ["a date as text", '<c t="d"><v>2024-02-15T08:30:00Z</v></c>', "2024-02-15"],
  ["a line break", '<c t="str"><v>a_x000D_\nb</v></c>', "a b"],
  ["character data", '<c t="inlineStr"><is><t><![CDATA[a<b]]></t></is></c>', "a<b"],
  [
    "text in parts, with a hint at how to say it",
    '<c t="inlineStr"><is> <r><t>An</t></r> <r><rPr><b/></rPr><t>a</t></r><rPh><t>ah</t></rPh></is></c>',
    "Ana",
  ],
])("%s", async ([, xml, field]) => {
  expect(await rowsIn(withRows(`<row>${xml}<c><v>1</v></c></row>`))).toEqual([[field, "1"]]);
});

test("tags may have a prefix, and a cell's own name places it", async () => {
  const rows = '<x:row><x:c r="B2"><x:v>7</x:v></x:c><x:c><x:v>8</x:v></x:c></x:row>';
  const xml = `<x:worksheet xmlns:x="main"><x:sheetData>${rows}</x:sheetData></x:worksheet>`;
  expect(await rowsIn(withSheet(xml))).toEqual([
    ["", "", ""],
    ["", "7", "8"],
  ]);
});

test.for([
  ["cut short", withSheet("<worksheet><sheetData><row><c><v>1</v></c></row><row><c><v>5")],
  ["with a text that the workbook lacks", withRows('<row><c t="s"><v>3</v></c></row>')],
  ["with a cell that is nowhere", withRows('<row><c r="A99999999999"><v>3</v></c></row>')],
] as const)("a sheet %s is refused", async ([, bytes]) => {
  expect((await open(bytes)).problems).toMatchObject([{ message: "The workbook could not be read." }]);
});
