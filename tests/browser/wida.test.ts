import { expect, test } from "vitest";
import { browserForTests, FROM_DISK } from "./support/browser.ts";
import {
  button,
  mainText,
  openDistrict,
  openFiles,
  openStudent,
  seeResults,
  shows,
  studentRows,
} from "./support/steps.ts";

const open = browserForTests();

test("the WIDA example goes from a rule of one's own to levels, a student's page and a what-if", async () => {
  const page = await open(FROM_DISK);
  await button(page, "Try the WIDA example").click();
  await shows(page, /a rule from before the new levels/);
  await button(page, "Confirm or change the rule").click();
  await openFiles(page);
  await page.getByLabel("This is our state's rule").click();
  await page.getByLabel("This is our state's rule").and(page.locator(":checked")).waitFor();
  await seeResults(page);
  expect(await mainText(page)).not.toContain("Confirm or change the rule");

  await openFiles(page);
  await page.getByLabel("Exit rule", { exact: true }).selectOption("own");
  await button(page, "Add a condition").click();
  await page.getByLabel("And", { exact: true }).selectOption("3 of the four domains");
  await shows(page, /overall level 4.8 and level 4.8 in 3 of the four domains/);
  await page.getByLabel("Exit rule", { exact: true }).selectOption("illinois");
  await shows(page, /as in Illinois/);
  await seeResults(page);

  const row = studentRows(page).filter({ hasText: /year [3-9].*%/s });
  expect(await row.first().innerText()).toMatch(/[1-6]\.\d\s+\(to work on\)/);
  await openStudent(page, row);
  await shows(page, /^New scale →$/);
  expect(await mainText(page)).toMatch(/On the new standard: level \d\.\d.*score \d{3}/s);

  await openDistrict(page);
  await page.getByLabel("Rule to suppose").selectOption("4.5");
  await button(page, "Forecast with this rule").click();
  await shows(page, /exit in coming springs goes by overall level 4.5/);
});
