import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Page } from "playwright-core";
import { afterAll, expect, test } from "vitest";
import { workbook, zip } from "../web/io/formats/workbook-file.ts";
import { exportOf, portalExport, portalRow, widaRow } from "../web/io/vendor-files.ts";
import { browserForTests } from "./support/browser.ts";
import {
  button,
  chooseFiles,
  csv,
  download,
  heading,
  mainText,
  openFiles,
  openStudent,
  seeResults,
  shows,
  upload,
} from "./support/steps.ts";

const open = browserForTests();
const scratch = mkdtempSync(join(tmpdir(), "exitcast-"));
afterAll(() => rmSync(scratch, { recursive: true }));

async function type(page: Page, label: string, text: string): Promise<void> {
  await page.getByLabel(label, { exact: true }).fill(text);
  await page.getByLabel(label, { exact: true }).press("Enter");
}

/** As the operating system does it. A script cannot put a folder into a drag event. */
async function dropFolder(page: Page, folder: string): Promise<void> {
  const { x = 0, y = 0 } = (await page.getByRole("main").boundingBox()) ?? {};
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [folder], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"] as const) {
    await session.send("Input.dispatchDragEvent", { type, x: x + 20, y: y + 20, data });
  }
}

test("a folder is read at any depth, dropped or chosen, and its subfolders give years", async () => {
  const folder = join(scratch, "scores");
  const contents = {
    "2022-23/tests.csv": "student,grade,score\nA1,3,500\n",
    "2023-24/tests.csv": "student,grade,score\nA1,4,520\n",
    "guide.pdf": "%PDF",
    ".DS_Store": "\0",
  };
  for (const [name, text] of Object.entries(contents)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  for (const give of [dropFolder, (page: Page) => chooseFiles(page, folder, "Choose a folder")]) {
    const page = await open();
    await give(page, folder);
    await openFiles(page);
    expect(await mainText(page)).toMatch(/springs 2023 to 2024.*1 file not opened/s);
  }
});

test("zip files, workbooks, pasted cells and rosters add up, and a bad file loses none of them", async () => {
  const page = await open();
  await chooseFiles(page, [
    upload(zip([portalExport([portalRow("1"), portalRow("2", { "Test Reason": "Screener" })])])),
  ]);
  await openFiles(page);
  await shows(page, "Recognized: ELPA21 portal export (1 file).");

  const header = ["student", "grade", "listening", "speaking", "reading", "writing"];
  await chooseFiles(
    page,
    [upload(workbook({ Tests: [header, ["1", "K", 500, 500, 500, 500]] }))],
    "Add files",
  );
  await heading(page, "Something needs fixing");
  await type(page, "Spring of the tests in book.xlsx", "2022-23");
  await shows(page, /springs 2023 to 2024/);

  await chooseFiles(
    page,
    [upload(workbook({ Tests: [header, ["1", "K", 510, 500, 500, 500]] }))],
    "Add files",
  );
  await shows(page, /book\.xlsx was replaced by the copy/);

  await chooseFiles(page, [csv("broken.xlsx", "PK\x03\x04 and no more")], "Add files");
  await shows(page, /could not be unpacked/);
  await button(page, "Leave out all of broken.xlsx").click();
  await openFiles(page);

  await page.getByText("Paste cells from a spreadsheet").click();
  await page.getByLabel("Cells, with their header row").fill("Student ID\tEL Exit Date\n1\t6/15/2024\n9\t\n");
  await button(page, "Read these cells").click();
  await shows(page, "Roster, 1 of 2 rows used");
  expect(await download(page, "Download the list of these rows")).toMatch(
    /export\.csv,3,2,left out,"A screener.*\nPasted cells,3,9,left out/,
  );
});

test("a corrected mapping is saved, and reads the next file", async () => {
  const odd = csv("odd.csv", "pupil,grade,points\nA1,3,510\n");
  const page = await open();
  await chooseFiles(page, [odd]);
  await page.getByLabel("Student ID", { exact: true }).selectOption("pupil");
  await page.getByLabel("Score", { exact: true }).selectOption("points");
  await openFiles(page);
  const saved = await download(page, "Save this choice of columns");

  const later = await open();
  await chooseFiles(later, [odd, csv("columns.csv", saved)]);
  await openFiles(later);
  expect(await later.getByLabel("Score", { exact: true }).inputValue()).toBe("points");
});

test("WIDA's two scales are read together, and the user picks an exit rule, edits a cut and picks another test", async () => {
  const page = await open();
  const rows = [
    widaRow("1", 2024, 3, 340, "4.0"),
    widaRow("1", 2025, 4, 360, "4.3"),
    widaRow("1", 2026, 5, 350, "3.9"),
  ];
  await chooseFiles(page, [upload(exportOf("wida_access_2021_to_2025", rows))]);
  await openFiles(page);
  await shows(page, "WIDA ACCESS, grades 3 to 5, springs 2024 to 2026");
  await shows(page, /scale changed in spring 2026. All years are used/);
  await page.getByLabel("Which state?").selectOption("Georgia");
  await shows(page, /overall level 5.0, as in Georgia \(source/);
  await page.getByText("See or edit the cut scores by grade").click();
  await type(page, "Grade 4, lowest score that exits", "380");
  await shows(page, /Sources: .*Typed in/);
  // Grade 3's level 5 is WIDA's published 371 on the old scale, and 403 from 2027.
  expect(await download(page, "Download these cut scores")).toMatch(
    /\n3,371,.*\n3,403,[^\n]*,2027\n4,380,[^\n]*,2027\n/s,
  );

  await chooseFiles(page, [upload(portalExport([portalRow("2")], "portal.csv"))], "Add files");
  await page.getByLabel("Scores to use").selectOption("ELPA21");
  await shows(page, /Four ELPA21 domain scores/);
});

const EXPORTS = fileURLToPath(new URL("../reference/district/exports", import.meta.url));

test("a district's 54 exports give forecasts untouched", { tags: ["long"] }, async () => {
  const page = await open();
  await dropFolder(page, EXPORTS);
  await openFiles(page);
  expect(await mainText(page)).toMatch(/Used\s+7,717 students\s+22,178 rows/);
  await seeResults(page);
  await button(page, "Filter").click();
  await page.getByLabel("Grade at latest test").selectOption("Grade 3");
  await openStudent(page);
  expect(await mainText(page)).toMatch(/of 100 such students exit/);
});
