import axe from "axe-core";
import { expect, test } from "vitest";
import { expectAccessible } from "./support/accessibility.ts";
import { browserForTests, FROM_DISK } from "./support/browser.ts";
import { chooseFiles, csv, example, heading, mainText, openView, tour } from "./support/steps.ts";

const open = browserForTests();

test("every view passes axe, fits 320 px, and is marked as an example", async () => {
  const page = await open(FROM_DISK);
  await page.evaluate(axe.source);
  await expectAccessible(page, "Start");

  await tour(page, [example("example-elpa21.csv")], async (view) => {
    await expectAccessible(page, view);
    const text = await mainText(page);
    expect.soft(text, view).toContain("These students are simulated.");
    expect.soft(text, view).not.toMatch(/NaN|undefined|Infinity|at.risk/);
    expect
      .soft(await page.getByRole("contentinfo").innerText())
      .toContain("does not decide reclassification");
    expect.soft(await page.evaluate(() => document.querySelectorAll("[style]").length), view).toBe(0);
  });

  await openView(page, "Start");
  await chooseFiles(page, [csv("class.csv", "pupil,grade\nA1,3\n")]);
  await heading(page, "Something needs fixing");
  await expectAccessible(page, "Problems");
});
