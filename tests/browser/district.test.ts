import { expect, test } from "vitest";
import { expectAccessible } from "./support/accessibility.ts";
import { AXE_SOURCE } from "./support/axe.ts";
import { browserForTests } from "./support/browser.ts";
import { DISTRICT, pagesIn, textOf } from "./support/district.ts";
import {
  button,
  chooseFiles,
  csv,
  download,
  heading,
  mainText,
  openDistrict,
  seeResults,
  shows,
} from "./support/steps.ts";

const open = browserForTests();

test("the caseload follows the user's rates into its table and the district report, which prints on three pages", async () => {
  const page = await open();
  await page.evaluate(AXE_SOURCE);
  const rows = DISTRICT.map((row) => ({ ...row, IEP: /[05]$/.test(row.student) ? "Y" : "" }));
  await chooseFiles(page, [csv("district.csv", textOf(rows))]);
  await seeResults(page);
  await openDistrict(page);
  for (const [label, typed] of [
    ["Arrivals a year, all schools", "2,000"],
    ["Percent who leave a year", "100"],
    ["Students per teacher", "40"],
  ]) {
    await page.getByRole("textbox", { name: label }).fill(typed);
    await page.keyboard.press("Enter");
  }
  await shows(page, "That is 50.0 teachers.");
  await expectAccessible(page, "District");
  expect(await download(page, "Caseload as CSV")).toMatch(/\nAll,All,\d{4},2000,\d+,\d+,50,/);

  await button(page, "District report").click();
  await page.getByLabel("District's name").fill("Maple <b>Valley");
  await heading(page, "Maple <b>Valley");
  await shows(page, "With a disability");
  await shows(page, /2000, as set by the district/);
  await expectAccessible(page, "District report");
  expect(pagesIn(await page.pdf({ format: "Letter" }))).toBe(3);

  const saved = await open("about:blank");
  await saved.setContent(await download(page, "Save as a web page"));
  expect(await saved.title()).toMatch(/^English learners in Maple <b>Valley/);
  for (const format of ["Letter", "A4"]) expect(pagesIn(await saved.pdf({ format }))).toBe(3);
});

test("the district's four questions are answered in under 600 words, each by a sentence and a chart", async () => {
  const page = await open();
  await page.setViewportSize({ width: 1366, height: 768 });
  await button(page, "Try the WIDA example").click();
  await seeResults(page);
  await openDistrict(page, false);
  await page.locator(".questions svg[role=img]").nth(3).waitFor();
  expect(await page.locator(".questions .answer").allInnerTexts()).toEqual([
    expect.stringMatching(/median growth percentile was \d+ \(range/),
    expect.stringMatching(/^About \d+ should exit in spring/),
    expect.stringMatching(/^Expect to test about \d+/),
    expect.stringMatching(/half exit within \d+ years/),
  ]);
  expect((await mainText(page)).split(/\s+/).length).toBeLessThan(600);

  await button(page, "See who is near exit").click();
  await page.getByRole("button", { name: /^Near exit/, pressed: true }).waitFor();
});

test("a what-if weight that cannot be used is explained where it was typed", async () => {
  const page = await open();
  await button(page, "Try the ELPA21 example").click();
  await seeResults(page);
  await openDistrict(page);
  for (const typed of ["-1", "much", ""]) {
    await page.getByLabel("Reading weight").fill("25");
    await shows(page, "Exit under both");
    await page.getByLabel("Reading weight").fill(typed);
    await button(page, "Forecast with this composite").press("Enter");
    await page.locator("[aria-live]", { hasText: /weight/i }).waitFor();
  }
  await page.getByLabel("Reading weight").fill("40");
  await shows(page, "Exit under both");
  await button(page, "Forecast with this composite").click();
  await shows(page, /reading 40/);
});
