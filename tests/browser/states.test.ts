import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { browserForTests, FROM_DISK } from "./support/browser.ts";
import {
  button,
  chooseFiles,
  csv,
  mainText,
  openDistrict,
  openFiles,
  openView,
  seeResults,
  shows,
} from "./support/steps.ts";

const open = browserForTests();

test("the state is the one question, and a level is asked for only where its rule is not known", async () => {
  const page = await open(FROM_DISK);
  await chooseFiles(page, [csv("tests.csv", "student,year,grade,score\na,2026,3,340\nb,2026,4,390\n")]);
  await page.getByLabel("Which state?").selectOption("Delaware");
  await shows(page, /No firm source was found for Delaware's exit rule/);
  await page.getByLabel("Exit rule", { exact: true }).selectOption("4.7");
  await shows(page, /The exit rule is overall level 4.7\./);

  await page.getByLabel("Which state?").selectOption("Alaska");
  await shows(page, /overall level 4.5, as in Alaska/);
  await page.getByText("Where the rules for Alaska come from").click();
  await seeResults(page);
  expect(await mainText(page)).toMatch(/equal steps from last spring's level to level 4.5/);
});

test("a what-if is named on a saved chart, and leaves the real rule under Files", async () => {
  const page = await open(FROM_DISK);
  const real = readFileSync("public/example-wida.csv", "utf8").replace(/,(1|simulated)(\r?)$/gm, "$2");
  await chooseFiles(page, [csv("access.csv", real)]);
  await seeResults(page);
  await openDistrict(page);
  await page.getByLabel("Rule to suppose").selectOption("4.2");
  await button(page, "Forecast with this rule").click();
  await shows(page, /exit in coming springs goes by overall level 4.2/);
  await openDistrict(page);
  const [saved] = await Promise.all([
    page.waitForEvent("download"),
    button(page, "Save as SVG").first().click(),
  ]);
  const chart = readFileSync(await saved.path(), "utf8");
  expect([saved.suggestedFilename(), chart]).toEqual([
    expect.stringMatching(/^exitcast-what-if-/),
    expect.stringMatching(/What if.*level 4\.2/),
  ]);
  expect(chart).not.toMatch(/simulated/);

  await openView(page, "Files");
  await openFiles(page);
  await page.getByText("See or edit the cut scores by grade").click();
  // Level 4.8 in grade 4 is four fifths of the way from 381 to 425.
  expect(await page.getByLabel("Grade 4, lowest score that exits").inputValue()).toBe("416");
  await page.getByLabel("Which state?").selectOption("Washington");
  await shows(page, /as in Washington/);
  await page.getByLabel("Exit rule", { exact: true }).selectOption("own");
  await shows(page, "Staff may exit a student with");
});
