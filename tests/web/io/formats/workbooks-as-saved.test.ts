import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { expect, test } from "vitest";
import { unpackFiles } from "../../../../web/io/formats/packed/unpack.ts";
import { readCohort } from "../../../../web/io/rows/read-cohort.ts";
import { linesOf, loadCase, problemsOf, read, scoresOf } from "../helpers.ts";

const LINES = linesOf(loadCase("clean.csv"));
const clean = read(LINES).cohort;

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
