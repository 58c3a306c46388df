import axe from "axe-core";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { expectAccessible } from "./support/accessibility.ts";
import { browserForTests } from "./support/browser.ts";
import { button, chooseFiles, csv, download, example, heading, mainText, openView } from "./support/steps.ts";

const open = browserForTests();

async function openScoring(): Promise<Page> {
  const page = await open();
  await openView(page, "Test scoring");
  return page;
}

test("each example gives accessible results, marked as simulated", async () => {
  const page = await openScoring();
  await page.evaluate(axe.source);
  expect(await mainText(page)).toContain("item parameters are not public");
  for (const [task, result] of [
    ["Score a test", "Scores"],
    ["Growth from item responses", "Growth percentiles"],
    ["Growth from scale scores", "Growth percentiles"],
  ]) {
    await page.getByLabel(task).check();
    await button(page, "Try a simulated example").click();
    await heading(page, result);
    await expectAccessible(page, task);
    expect(await mainText(page)).toContain("These students are simulated.");
    expect(await mainText(page)).not.toMatch(/NaN|undefined|Infinity/);
  }
  await page.getByLabel("Correlation a year apart").selectOption("0.9");
  expect(await mainText(page)).toContain("Reliability is 0.48, which is low");
});

test("a bad file is explained, a run can be cancelled, and a saved calibration scores alike", async () => {
  const page = await openScoring();
  await chooseFiles(page, [example("example-item-design.csv")], "Choose a design");
  await chooseFiles(page, [csv("marks.csv", "student,listening1\na,B\n")], "Choose responses");
  await page.getByText("marks.csv").waitFor();
  await button(page, "Score the test").click();
  await heading(page, "What to fix");
  expect(await mainText(page)).toContain('marks.csv, row 2, column "listening1"');

  const responses = example("example-item-responses.csv");
  const [header, ...rows] = String(responses.buffer).trim().split("\n");
  await chooseFiles(
    page,
    [csv("many.csv", [header, ...Array(200).fill(rows.join("\n"))].join("\n"))],
    "Choose responses",
  );
  await page.getByText("many.csv").waitFor();
  await button(page, "Score the test").click();
  await button(page, "Cancel").click();
  expect(await page.getByRole("progressbar").count()).toBe(0);

  await chooseFiles(page, [responses], "Choose responses");
  await page.getByText(responses.name).waitFor();
  await button(page, "Score the test").click();
  const scores = await download(page, "Download the scores");
  const saved = await download(page, "Save the calibration");
  await page.getByRole("combobox", { name: "Item parameters" }).selectOption("supplied");
  await chooseFiles(page, [csv("calibration.json", saved)], "Choose item parameters");
  await page.getByText("calibration.json").waitFor();
  await button(page, "Score the test").click();
  expect(await download(page, "Download the scores")).toBe(scores);
});
