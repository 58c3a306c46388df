import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { expect, test } from "vitest";
import { unpackFiles } from "../../../../web/io/formats/packed/unpack.ts";
import { readCohort } from "../../../../web/io/rows/read-cohort.ts";
import { file, linesOf, loadCase, problemsOf, read, scoresOf } from "../helpers.ts";

const LINES = linesOf(loadCase("clean.csv"));
const clean = read(LINES).cohort;

const renamed = (text) => text.replaceAll("workbook.xml", "workbook2.xml");
const open = (name: string) => unpackFiles([loadCase(name)]);

test.each(["no-cell-references.xlsx", "merged-cells.xlsx", "hidden-sheet.xlsx"])(
  "%s gives the clean cohort",
  async (name) => {
    expect(readCohort((await open(name)).files).cohort).toEqual(clean);
  },
);

test("a hidden sheet is named as unused", async () => {
  expect((await open("hidden-sheet.xlsx")).skipped).toEqual([
    { name: "hidden-sheet.xlsx/old", reason: expect.stringContaining("hidden") },
  ]);
});

test.each(["dates-from-1904.xlsx", "chart-sheet.xlsx", "far-empty-cell.xlsx"])(
  "%s has two students of 2024",
  async (name) => {
    const { cohort } = readCohort((await open(name)).files);
    expect([cohort.studentNames, [...(cohort.year ?? [])], scoresOf(cohort)]).toEqual([
      ["Núñez", "Lê"],
      [2024, 2024],
      [540, 500],
    ]);
  },
);

test("dates from 1904 that have lost their format are still of 2024", async () => {
  const parts = unzipSync(loadCase("dates-from-1904.xlsx").bytes);
  const sheet = "xl/worksheets/sheet1.xml";
  parts[sheet] = strToU8(strFromU8(parts[sheet]).replaceAll(' s="1"', ""));
  const { files } = await unpackFiles([{ name: "book.xlsx", bytes: zipSync(parts) }]);
  expect([...(readCohort(files).cohort.year ?? [])]).toEqual([2024, 2024]);
});

test("formulas without saved values are refused once, and only in a column that is used", async () => {
  const { files } = await open("formulas-without-values.xlsx");
  expect(problemsOf(() => readCohort(files, { skipBadRows: true }))).toMatchObject([
    { row: 2, column: "exited", message: "The column has formulas without saved values." },
  ]);
  expect(scoresOf(readCohort(files, { columns: { exited: null } }).cohort)).toEqual(scoresOf(clean));
});

test("a zip file with a wrong checksum is refused as damaged", async () => {
  expect(await open("bad-checksum.zip")).toMatchObject({
    files: [],
    problems: [{ message: expect.stringContaining("damaged") }],
  });
});

test("two entries with one name are both read", async () => {
  expect(readCohort((await open("two-entries-one-name.zip")).files).cohort.studentIds).toEqual([
    "A1",
    "A2",
    "B1",
    "B2",
  ]);
});

test.for([
  ["backslashes", (path) => path.replaceAll("/", "\\"), (xml) => xml],
  ["leading slashes", (path) => `/${path}`, (xml) => xml],
  ["another name for the workbook", renamed, renamed],
])("a workbook with %s in its parts is read", async ([, pathOf, xmlOf]) => {
  const parts = Object.entries(unzipSync(loadCase("merged-cells.xlsx").bytes));
  const bytes = zipSync(
    Object.fromEntries(parts.map(([path, xml]) => [pathOf(path), strToU8(xmlOf(strFromU8(xml)))])),
  );
  expect(readCohort((await unpackFiles([{ name: "book.xlsx", bytes }])).files).cohort).toEqual(clean);
});

test("in a workbook of 1904, only a column that is read as dates is moved", async () => {
  const { files } = await open("ids-under-1904-title.xlsx");
  expect(readCohort(files).cohort.studentIds).toEqual(["10001", "10002"]);
});

test.for([
  '<html><head><meta charset="utf-8"></head><body>\n<table><tr><td>student</td><td>grade</td></tr>',
  '\n<table border="1">\n<tr><th>student</th></tr>',
  '<?xml version="1.0"?>\n<Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet">',
  "MIME-Version: 1.0\nX-Document-Type: Workbook",
])("markup that is named like a workbook is told for what it is: %j", (text) => {
  expect(() => readCohort([file(text, "tests.xls")])).toThrow(
    /^tests\.xls: This is a web page[^<]*\.xlsx\.$/,
  );
});

test.for([
  ["one-bad-byte.csv", 1],
  ["mac-roman.csv", 1],
  ["clean.csv", 0],
])("%s gets %i notes that it is not UTF-8", ([name, count]) => {
  const { notes } = readCohort([loadCase(name)]).account;
  expect(notes.filter((note) => note.includes(name) && note.includes("not UTF-8"))).toHaveLength(count);
});
