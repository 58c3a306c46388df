import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Page } from "playwright-core";
import { afterAll, beforeAll, expect, test } from "vitest";
import { browserForTests } from "./support/browser.ts";
import { chancesOfClass, DISTRICT, HISTORIES, pagesIn, THIS_YEAR, textOf } from "./support/district.ts";
import {
  button,
  chooseFiles,
  csv,
  download,
  example,
  heading,
  mainText,
  openDistrict,
  openFiles,
  openStudent,
  openView,
  STUDY,
  seeResults,
  shows,
  storedInBrowser,
  studentRows,
  typeClass,
} from "./support/steps.ts";

const open = browserForTests();
const folder = mkdtempSync(join(tmpdir(), "exitcast-"));
afterAll(() => rmSync(folder, { recursive: true }));

const PATIENCE = { timeout: 60_000 };
const ANY_STUDENT = /ID-S\d|Pupil S\d/;
const coordinator = { chances: [] as number[], model: "", page: "", stored: [] as unknown[] };

beforeAll(async () => {
  const page = await open();
  await chooseFiles(page, [csv("district.csv", textOf(DISTRICT))]);
  await seeResults(page);
  coordinator.chances = chancesOfClass(await download(page, "This list as CSV"));
  await openView(page, "For teachers");
  coordinator.model = await download(page, "Save the model");
  coordinator.page = await download(page, "Save the page for teachers");
  coordinator.stored = await storedInBrowser(page);
  writeFileSync(join(folder, "teachers.html"), coordinator.page);
});

async function openTeachersPage(): Promise<Page> {
  const page = await open("about:blank");
  await page.context().setOffline(true);
  await page.goto(pathToFileURL(join(folder, "teachers.html")).href);
  await page.getByText("A saved model is loaded").waitFor();
  return page;
}

async function teach(rows): Promise<Page> {
  const page = await openTeachersPage();
  await chooseFiles(page, [csv("class.csv", textOf(rows))]);
  await seeResults(page);
  return page;
}

test("what the coordinator saves names no student and no file, and the browser keeps nothing", () => {
  expect(textOf(DISTRICT)).toMatch(ANY_STUDENT);
  for (const saved of [coordinator.model, coordinator.page]) {
    expect([ANY_STUDENT.test(saved), saved.includes("district.csv")]).toEqual([false, false]);
  }
  expect(coordinator.stored).toEqual([]);
});

test("offline from disk, a teacher gets the coordinator's forecasts, and prints a page for each child", async () => {
  const page = await teach(HISTORIES);
  const chances = chancesOfClass(await download(page, "This list as CSV"));
  expect(chances.length).toBeGreaterThan(100);
  expect(chances).toEqual(coordinator.chances.map((chance) => expect.closeTo(chance, 9)));

  await button(page, "Print a page for each").click();
  for (const [version, format, pagesEach] of [
    ["staff", "Letter", 1],
    ["staff", "A4", 1],
    ["both", "Letter", 2],
  ] as const) {
    await page.getByLabel("Version").selectOption(version);
    await expect
      .poll(() => page.locator(".sheet").count(), { timeout: 60_000 })
      .toBe(pagesEach * THIS_YEAR.length);
    expect(pagesIn(await page.pdf({ format })), `${version} on ${format}`).toBe(pagesEach * THIS_YEAR.length);
    const named = (await page.locator(".sheet").allInnerTexts()).map((text) => [
      ...new Set(text.match(/S\d{3}/g)),
    ]);
    expect(named.map(({ length }) => length)).toEqual(named.map(() => 1));
    expect(new Set(named.flat()).size).toBe(THIS_YEAR.length);
  }
  expect(await page.locator(".sheet[lang=es]").first().innerText()).toContain("De cada 100 estudiantes");

  await page.evaluate(() => addEventListener("beforeprint", () => console.info("printing")));
  await Promise.all([
    page.waitForEvent("console", (message) => message.text() === "printing"),
    button(page, "Print").click(),
  ]);
  expect(await storedInBrowser(page)).toEqual([]);
});

test("with this year's file alone, everyone has a forecast that is said to rest on one test", async () => {
  const page = await teach(THIS_YEAR);
  await page.getByText("How to read this list").click();
  expect(await mainText(page)).toContain("These forecasts rest on one test each");
  expect(await studentRows(page).filter({ hasText: "%" }).count()).toBe(THIS_YEAR.length);
  await openStudent(page);
  expect(await mainText(page)).toContain("This rests on one test");
});

test("a class that is too small to fit gets forecasts once the model is added to it", async () => {
  const page = await open();
  await chooseFiles(page, [csv("class.csv", textOf(THIS_YEAR))]);
  await seeResults(page);
  expect(await studentRows(page).filter({ hasText: "%" }).count()).toBe(0);
  await chooseFiles(page, [csv("model.json", coordinator.model)], "Load a saved model");
  await expect
    .poll(() => studentRows(page).filter({ hasText: "%" }).count(), PATIENCE)
    .toBe(THIS_YEAR.length);
});

test("a typed class gets levels alone, and chances once a model is loaded", async () => {
  const page = await open();
  await button(page, "Add your class").click();
  await page.getByLabel("Which state?").selectOption("Ohio");
  await typeClass(page, [
    ["Ana", "3", "520", "540", "480", "500"],
    ["Bao", "3", "4", "3", "3", "2"],
  ]);
  await button(page, "See my class").click();
  await shows(page, "There are no forecasts");

  await chooseFiles(page, [csv("broken.json", coordinator.model.slice(0, 999))], "Load a saved model");
  expect(await page.getByRole("alert").innerText()).toMatch(
    /broken\.json: This is not a saved Exitcast model/,
  );
  await chooseFiles(page, [csv("teachers.html", coordinator.page)], "Load a saved model");
  await expect.poll(() => studentRows(page).filter({ hasText: "%" }).count(), PATIENCE).toBe(2);
});

test("the teachers' copy opens on the district's name and Add your class, and asks nothing that is settled", async () => {
  const page = await open();
  const wida = example("example-wida.csv")
    .buffer.toString()
    .replace(/,(simulated|1)$/gm, "");
  await chooseFiles(page, [csv("district.csv", wida)]);
  await openFiles(page);
  await page.getByLabel("District's name").fill("Elm Unified");
  await openView(page, "For teachers");
  await shows(page, "Confirm your exit rule");
  writeFileSync(join(folder, "wida.html"), await download(page, "Save the page for teachers"));

  const teachers = await open(pathToFileURL(join(folder, "wida.html")).href);
  await heading(teachers, "Add your class");
  await shows(teachers, "Elm Unified");
  expect(await teachers.getByLabel("Which state?").count()).toBe(0);
  await typeClass(teachers, [["Amina", "3", "4.4"]]);
  await button(teachers, "See my class").click();
  await studentRows(teachers).filter({ hasText: "%" }).waitFor();
  expect(await mainText(teachers)).not.toMatch(/Confirm your exit rule|change the rule/);
});

test("scores of another test are refused by name, and the model can be put away", async () => {
  const page = await openTeachersPage();
  await chooseFiles(page, STUDY.slice(0, 1));
  expect(await page.getByRole("alert").innerText()).toContain("The saved model is for ELPA21");
  await button(page, "Do without it").click();
  await openFiles(page);
});

test("leaving asks first, also after a download", async () => {
  const page = await teach(THIS_YEAR);
  const warnings: string[] = [];
  page.on("dialog", (dialog) => {
    warnings.push(dialog.type());
    dialog.dismiss();
  });
  const leave = () => page.evaluate(() => void setTimeout(() => location.reload()));
  await Promise.all([page.waitForEvent("dialog"), leave()]);

  await openDistrict(page);
  expect(await download(page, "Expected exits as CSV")).toMatch(/\nAll,All,1,\d{4},20 to 24,/);
  await Promise.all([page.waitForEvent("dialog"), leave()]);
  expect(warnings).toEqual(["beforeunload", "beforeunload"]);
});
