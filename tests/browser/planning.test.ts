import { expect, test } from "vitest";
import { expectAccessible } from "./support/accessibility.ts";
import { AXE_SOURCE } from "./support/axe.ts";
import { browserForTests } from "./support/browser.ts";
import { DISTRICT, pagesIn, textOf } from "./support/district.ts";
import { button, chooseFiles, csv, download, heading, openView, seeResults, shows } from "./support/steps.ts";

const open = browserForTests();

test("the caseload follows the user's rates into its table and the district report, which prints on three pages", async () => {
  const page = await open();
  await page.evaluate(AXE_SOURCE);
  const rows = DISTRICT.map((row) => ({ ...row, IEP: /[05]$/.test(row.student) ? "Y" : "" }));
  await chooseFiles(page, [csv("district.csv", textOf(rows))]);
  await seeResults(page);
  await openView(page, "District");
  for (const [label, typed] of [
    ["Arrivals a year, all schools", "2,000"],
    ["Percent who leave a year", "100"],
    ["Students per teacher", "40"],
  ]) {
    await page.getByRole("textbox", { name: label }).fill(typed);
    await page.keyboard.press("Enter");
  }
  await page.getByText("That is 50.0 teachers.").first().waitFor();
  await expectAccessible(page, "Planning");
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
