import { describe, expect, test } from "vitest";
import type { InputFile } from "../../../../web/base/input-file.ts";
import { LIMITS } from "../../../../web/io/formats/limits.ts";
import { unpackFiles } from "../../../../web/io/formats/packed/unpack.ts";
import { readCohort } from "../../../../web/io/rows/read-cohort.ts";
import { file, problemsOf, read } from "../helpers.ts";
import { type WorkbookCell, workbook, zip } from "./workbook-file.ts";

const LINES = ["student,year,grade,score,level", "007,2023,K,60.5,4.8", "990694123456,2024,1,1.234,2.1"];
const HEADER = ["student", "date", "grade", "score", "level"];
const ROWS: WorkbookCell[][] = [
  ["007", new Date("2022-12-01"), "K", 60.5, 4.1 + 0.7],
  [990694123456, new Date("2024-03-08"), 1, 1.234, 2.1],
];

async function readPacked(...files: InputFile[]) {
  const unpacked = await unpackFiles(files);
  expect(unpacked.problems).toEqual([]);
  return { ...readCohort(unpacked.files), skipped: unpacked.skipped };
}

describe("a workbook", () => {
  test("gives the same cohort as CSV, from any number of sheets, and names those that it does not use", async () => {
    const book = workbook({
      Notes: [["Ask the office about these."]],
      Old: [["Scores"], [], HEADER, ROWS[0]],
      New: [HEADER, ROWS[1]],
      Empty: [],
    });
    const { cohort, account } = await readPacked(book);
    expect(cohort).toEqual(read(LINES).cohort);
    expect(account.skipped).toMatchObject([{ name: "book.xlsx/Notes" }]);
  });

  test("takes years from the names of its sheets", async () => {
    const sheet = (grade: number) => [
      ["student", "grade", "score"],
      ["a", grade, 500],
    ];
    const { cohort } = await readPacked(workbook({ "2022-23": sheet(3), "2023-24": sheet(4) }));
    expect([...(cohort.year ?? [])]).toEqual([2023, 2024]);
  });

  test("keeps its row numbers in messages", async () => {
    const { files } = await unpackFiles([
      workbook({ One: [["Two\nlines"], [], HEADER, [], ["a", "3/14/2024", 3, "5OO"]] }),
    ]);
    expect(problemsOf(() => readCohort(files))).toMatchObject([
      { file: "book.xlsx", row: 5, column: "score" },
    ]);
  });
});

test("a zip file gives its tables at any depth, and names the rest", async () => {
  const inner = zip([workbook({ One: [HEADER, ROWS[1]] })], "more/inner.zip");
  const packed = zip([
    file(LINES.slice(0, 2), "a.csv"),
    inner,
    file("%PDF", "guide.pdf"),
    file("\0", "__MACOSX/._a.csv"),
  ]);
  const { cohort, account, skipped } = await readPacked(packed);
  expect(cohort).toEqual(read(LINES).cohort);
  expect(account.files.map(({ name }) => name)).toEqual([
    "files.zip/a.csv",
    "files.zip/more/inner.zip/book.xlsx",
  ]);
  expect(skipped).toMatchObject([{ name: "files.zip/guide.pdf" }]);
});

/** The archive, with its directory stating this size for its last entry. */
function claiming(size: number, { name, bytes }: InputFile): InputFile {
  const copy = Buffer.from(bytes);
  copy.writeUInt32LE(size, copy.lastIndexOf("PK\x01\x02") + 24);
  return { name, bytes: copy };
}

// Digits that hardly compress, so that a large stated size is possible for them.
const NOISE = Array.from({ length: 200_000 }, (_, at) => Math.sin(at).toFixed(9).slice(-7)).join("");
const FAR_CELL: WorkbookCell[][] = Object.assign([HEADER], { 999999: Object.assign([], { 9999: "x" }) });

test.each<[string, () => InputFile, RegExp]>([
  [
    "a zip file that unpacks to too much",
    () => claiming(LIMITS.fileBytes + 1, zip([file(NOISE)])),
    /501 MB unpacked/,
  ],
  [
    "a workbook that unpacks to too much",
    () => claiming(LIMITS.workbookBytes + 1, workbook({ One: [[NOISE]] })),
    /more than 200 MB/,
  ],
  ["a workbook with a far cell", () => workbook({ One: FAR_CELL }), /spans more than 30,000,000 cells/],
  ["zip files nested without end", () => zip([zip([zip([zip([file(LINES)])])])]), /no CSV file or workbook/],
  [
    "half a workbook",
    () => ({ name: "book.xlsx", bytes: workbook({ One: [HEADER] }).bytes.slice(0, 300) }),
    /damaged/,
  ],
  [
    "a workbook with broken contents",
    () => zip([file("<", "[Content_Types].xml"), file("<", "xl/workbook.xml")], "book.xlsx"),
    /could not be read/,
  ],
  [
    "a word processor's file",
    () => zip([file("<a/>", "[Content_Types].xml"), file("<a/>", "word/document.xml")], "letter.docx"),
    /not an Excel workbook/,
  ],
])("%s is refused by name, and the file beside it is kept", async (_, make, message) => {
  const [bad, good] = [make(), file(LINES)];
  const { files, problems } = await unpackFiles([bad, good]);
  expect(files).toEqual([good]);
  expect(problems).toMatchObject([
    { file: expect.stringContaining(bad.name), message: expect.stringMatching(message) },
  ]);
});
