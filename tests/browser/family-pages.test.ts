import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, expect, test } from "vitest";
import { phraseTable } from "../../web/analysis/families/phrase-table.ts";
import { writeCsv } from "../../web/io/formats/write-csv.ts";
import { MOCK_ARABIC, MOCK_WORDY } from "../web/mock-phrases.ts";
import { browserForTests } from "./support/browser.ts";
import { DISTRICT, pagesIn, textOf } from "./support/district.ts";
import {
  button,
  chooseFiles,
  csv,
  download,
  mainText,
  openView,
  seeResults,
  shows,
} from "./support/steps.ts";

const open = browserForTests();
const folder = mkdtempSync(join(tmpdir(), "exitcast-"));
afterAll(() => rmSync(folder, { recursive: true }));

const LONG = "María de los Ángeles Guadalupe Fernández de Córdoba y Hernández-Villaseñor ".repeat(2);
const HOMES = ["SPA", "Arabic", "Somali", "Karen"];
const ROWS = DISTRICT.map((row) => {
  const number = Number(row.student.slice(-3));
  const name = [row.name, `${LONG}${row.name}`, ""][number % 3];
  return { ...row, name, school: row.school.replace("School ", "040"), "Home language": HOMES[number % 4] };
});

function phrases(translations) {
  const { header, rows } = phraseTable(translations, []);
  return [csv("phrases.csv", writeCsv(header, rows))];
}

test("over 200 children get a page each in the home language, of any length or direction, and a saved page keeps the choices", async () => {
  const page = await open();
  await chooseFiles(page, [csv("district.csv", textOf(ROWS))]);
  await seeResults(page);
  await button(page, "Print a page for each").click();
  await page.getByLabel("Version").selectOption("home");
  await page
    .getByLabel("District's name")
    .fill("The Consolidated Unified School District of the Upper and Lower Elm River Valleys, Number 214");
  await page
    .getByLabel("Whom families can ask")
    .fill("The Office of Multilingual Learners, (555) 010-0142, multilingual.learners@elm-valley.example");
  await page.getByText("Languages and translations").click();

  await chooseFiles(page, phrases({ Arabic: { ...MOCK_ARABIC, about: "نحو {عدد}" } }), "Load phrases");
  expect(await page.getByRole("alert").innerText()).toMatch(
    /column "Arabic": The phrase about lacks \{count\}/,
  );
  await chooseFiles(
    page,
    phrases({ Arabic: MOCK_ARABIC, Somali: MOCK_WORDY, Karen: { title: "Begun" } }),
    "Load phrases",
  );
  await shows(page, /Karen lacks \d+ of the \d+ phrases/);

  const sheets = await page.locator(".sheet").evaluateAll((all) =>
    all.map((sheet) => ({
      language: `${sheet.getAttribute("lang")} ${getComputedStyle(sheet).direction}`,
      title: sheet.querySelector("h2")?.textContent ?? "",
      text: sheet.textContent ?? "",
    })),
  );
  expect(sheets.length).toBeGreaterThan(200);
  for (const { language, title, text } of sheets) {
    const children = [...new Set(text.match(/(?<=S)\d{3}/g))];
    expect(children).toHaveLength(1);
    expect(language).toBe(["es ltr", "ar rtl", "so ltr", "en ltr"][Number(children[0]) % 4]);
    expect(title).not.toMatch(/ID-S/);
    expect(text.replaceAll("\u200e", "")).toMatch(/Number 214.*010-0142/);
    expect(text).not.toMatch(/[{}]|undefined|NaN|Begun/);
  }

  // A phone number reads from the left, also after Arabic words and in Arabic digits.
  const contact = page.getByLabel("Whom families can ask");
  const typed = await contact.inputValue();
  await contact.fill("مكتب اللغة (123) 456-7890 أو ١٢٣ ٤٥٦");
  await contact.blur();
  await page.locator(".contact", { hasText: "مكتب" }).first().waitFor();
  for (const language of ["ar", "es"]) {
    const lefts = await page
      .locator(`.sheet[lang=${language}] .contact`)
      .first()
      .evaluate(({ firstChild: text }) =>
        [..."147١٤"].map((digit) => {
          const range = document.createRange();
          range.setStart(text, text.textContent.indexOf(digit));
          range.setEnd(text, text.textContent.indexOf(digit) + 1);
          return range.getBoundingClientRect().left;
        }),
      );
    expect([lefts[0] < lefts[1], lefts[1] < lefts[2], lefts[3] < lefts[4]]).toEqual([true, true, true]);
  }
  await contact.fill(typed);
  await contact.blur();

  // Making a PDF is slow, so it has a part of them. Every sheet starts a page, so equal counts mean that none runs over.
  await button(page, "Back to students").click();
  await page.getByLabel("Find a name or ID").fill("S4");
  await button(page, "Print a page for each").click();
  await page.locator(".sheet[lang=so] .long").first().waitFor();
  await page.locator(".sheet[lang=ar] .long").first().waitFor();
  const children = await page.locator(".sheet").count();
  for (const format of ["Letter", "A4"]) expect(pagesIn(await page.pdf({ format })), format).toBe(children);

  expect(await mainText(page)).toContain("Of 100 students");
  await page.getByLabel("Show the long-range forecast").uncheck();
  await page.locator(".icon-array").first().waitFor({ state: "detached" });
  expect(await mainText(page)).not.toContain("Of 100 students");
  await page.getByLabel("Version").selectOption("homeAndEnglish");
  await page.locator(".sheet.blank").first().waitFor();
  expect(pagesIn(await page.pdf({ format: "Letter" }))).toBe(2 * children);

  await openView(page, "For teachers");
  const saved = join(folder, "teachers.html");
  writeFileSync(saved, await download(page, "Save the page for teachers"));
  const teacher = await open(pathToFileURL(saved).href);
  await shows(teacher, "A saved model is loaded");
  const { student } = ROWS.findLast(
    (row) =>
      row["Home language"] === "Arabic" && row.year === "2026" && row.exited === "0" && row.grade === "2",
  );
  await chooseFiles(teacher, [csv("class.csv", textOf(ROWS.filter((row) => row.student === student)))]);
  await seeResults(teacher);
  await button(teacher, "Print a page for each").click();
  await teacher.getByLabel("Version").selectOption("home");
  expect(await teacher.locator(".sheet[dir=rtl]").textContent()).toMatch(/Number 214.*010\D+0142/);
  expect(await teacher.locator(".icon-array").count()).toBe(0);
});
