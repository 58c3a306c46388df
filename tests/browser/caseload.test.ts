// A coordinator sets up one year, and next year goes from a folder, a roster and the settings to a teacher's printed list.
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { read, utils } from "@e965/xlsx";
import { expect, onTestFinished, test } from "vitest";
import { exportsOf, widaDistrict } from "../worlds/wida.js";
import { browserForTests } from "./support/browser.ts";
import { pagesIn } from "./support/district.ts";
import {
  button,
  chooseFiles,
  csv,
  download,
  heading,
  mainText,
  openFiles,
  openView,
  seeResults,
  shows,
  studentRows,
} from "./support/steps.ts";

const open = browserForTests();
const district = widaDistrict(2, { entrants: 60 });
const exports = Object.entries(exportsOf(district));
const teacherOf = ({ school }) => (school === 0 ? "Rivera" : "Okafor");
const nameOf = ({ id }) => `Student${Number(id)},`;
const enrolledIn = (year) =>
  district.students.filter(({ tests }) => tests.some((one) => one.year === year) && tests[0].year < year);

function rosterFor(year) {
  const rows = enrolledIn(year).map((one) => [
    Number(one.id),
    "",
    one.tests.find((own) => own.year === year).grade,
    teacherOf(one),
    "",
    "555",
  ]);
  return ["Student ID,Name,Grade,Teacher,Date Exited,Phone", ...rows, "777777,New Comer,K,Rivera,,555"].join(
    "\n",
  );
}

test("a folder, a roster and last year's settings give one teacher's printed list", async () => {
  const first = await open();
  await chooseFiles(first, [
    ...exports.slice(0, -1).map(([name, text]) => csv(name, text)),
    csv("fall.csv", rosterFor(2026)),
  ]);
  await first.getByLabel("Yes, everyone").check();
  await shows(first, `"Grade" as this year's grade`);
  expect(await mainText(first)).toMatch(
    /"Date Exited" as the date of exit[\s\S]*group by: "Teacher"[\s\S]*in no export: "Phone"/,
  );
  await openFiles(first);
  await first.getByLabel("District's name").fill("Elm Valley");
  await seeResults(first);
  await button(first, "Confirm or change").click();
  await first.getByLabel("From first test to exit").selectOption("6 years");
  await shows(first, "to level 4.8 in 6 years.");
  const settings = await download(first, "Save the settings");
  expect(settings).not.toMatch(/Student\d|Rivera|777777/);

  const folder = mkdtempSync(join(tmpdir(), "exitcast-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  mkdirSync(join(folder, "exports"));
  for (const [name, text] of exports) writeFileSync(join(folder, "exports", name), text);
  writeFileSync(join(folder, "roster.csv"), rosterFor(2027));
  writeFileSync(join(folder, "exitcast-settings.json"), settings);
  const page = await open();
  await chooseFiles(page, folder, "Choose a folder");
  await heading(page, "Students");
  await shows(page, `of ${enrolledIn(2027).length + 1} students`);

  await page.getByLabel("Teacher", { exact: true }).selectOption("Rivera");
  const own = enrolledIn(2027).filter((one) => teacherOf(one) === "Rivera");
  await shows(page, `Of these ${own.length + 1} students`);
  const onScreen = await studentRows(page)
    .filter({ hasText: nameOf(own[0]) })
    .locator(".of-target .chance")
    .innerText();
  const [saved] = await Promise.all([page.waitForEvent("download"), button(page, "Save for Excel").click()]);
  const { Sheets } = read(readFileSync(await saved.path()));
  const inExcel = utils.sheet_to_json(Sheets.List, { raw: false }).find((row) => row.ID === own[0].id);
  expect(inExcel["Chance of meeting it"]).toBe(onScreen.trim());
  expect(inExcel.Target).toMatch(/^\d\.\d$/);
  expect(utils.sheet_to_json(Sheets.Students).find((row) => row.student === own[0].id)).toHaveProperty(
    "exit_by_1",
  );

  await button(page, "Print the list").click();
  await heading(page, "Teacher: Rivera");
  await page.emulateMedia({ media: "print" });
  const printed = await mainText(page);
  expect(printed.match(/Student\d+,/g)?.sort()).toEqual(own.map(nameOf).sort());
  expect(printed).toMatch(/Elm Valley[\s\S]*New Comer[\s\S]*No test yet[\s\S]*in 6 years\. For staff/);
  expect(pagesIn(await page.pdf({ format: "Letter" }))).toBeLessThanOrEqual(2);

  await page.emulateMedia({ media: "screen" });
  await openView(page, "Students");
  await page.getByLabel("Teacher", { exact: true }).selectOption("All teachers");
  await page.getByLabel("More lists").selectOption("long-term");
  await button(page, "Print the list").click();
  await heading(page, "Teacher: Okafor");
  expect(await page.locator(".sheet tbody tr").count()).toBe(
    enrolledIn(2027).filter(({ entry }) => entry <= 2022).length,
  );
});
