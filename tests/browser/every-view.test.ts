import axe from "axe-core";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { browserForTests, FROM_DISK } from "./support/browser.ts";
import { chooseFiles, csv, example, heading, mainText, openView, tour } from "./support/steps.ts";

const open = browserForTests();

const WIDTHS = [320, 1200];
const STANDARDS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"];

async function axeViolations(page: Page): Promise<string[]> {
  return page.evaluate(async (runOnly) => {
    const { violations } = await (globalThis as unknown as { axe: typeof axe }).axe.run({
      runOnly,
      resultTypes: ["violations"],
    });
    return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
  }, STANDARDS);
}

async function expectAccessible(page: Page, view: string): Promise<void> {
  await page.evaluate(() => {
    for (const details of document.querySelectorAll("details")) details.open = true;
  });
  for (const width of WIDTHS) {
    await page.setViewportSize({ width, height: 800 });
    const where = `${view} at ${width} px`;
    expect.soft(await axeViolations(page), where).toEqual([]);
    expect
      .soft(await page.evaluate(() => document.documentElement.scrollWidth), where)
      .toBeLessThanOrEqual(width);
  }
}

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
