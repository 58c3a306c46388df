import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { workspace } from "../web/cli/run.ts";
import { browserForTests, FROM_DISK } from "./support/browser.ts";
import { rowsIn } from "./support/district.ts";
import {
  button,
  chooseFiles,
  download,
  openStudent,
  openView,
  STUDY,
  seeResults,
  studentRows,
} from "./support/steps.ts";

// Pages of 64 kB: room for the examples, and not for a state.
const open = browserForTests(["--js-flags=--wasm-max-mem-pages=384"]);

const { folder, run, write } = workspace();

function simulated(students: number, schools: number): string {
  write("state.csv", run(`simulate --students ${students} --schools ${schools}`).stdout);
  return join(folder, "state.csv");
}

test("running out of memory is explained, and the earlier results stay usable", async () => {
  const page = await open(FROM_DISK, { allowErrors: true });
  await chooseFiles(page, STUDY);
  await seeResults(page);

  await openView(page, "Start");
  await chooseFiles(page, simulated(120_000, 100));
  const notice = await page.getByRole("alert").innerText();
  expect(notice).toMatch(/not enough memory.*use fewer years or districts/);
  expect(notice).not.toContain("fault");

  await button(page, "Dismiss").click();
  await openView(page, "Students");
  expect(await download(page, "Download all forecasts")).toContain("exit_by");
  await openStudent(page);
});

test("one of hundreds of schools is found by typing", async () => {
  const page = await open();
  const file = simulated(1500, 400);
  const rows = rowsIn(readFileSync(file, "utf8")).filter(({ school }) => school === "School 395");
  expect(rows.length).toBeGreaterThan(0);
  await chooseFiles(page, file);
  await seeResults(page);
  await button(page, "Filter").click();
  await page.getByLabel("More lists").selectOption("all");
  await page.getByLabel(/School \(first 300 of \d+\)/).waitFor();

  await page.getByLabel("Find a school").fill("ool 39");
  await page.getByLabel("School", { exact: true }).selectOption("School 395");
  await expect
    .poll(async () => new Set(await studentRows(page).getByRole("button").allInnerTexts()))
    .toEqual(new Set(rows.map(({ student }) => student)));
});
