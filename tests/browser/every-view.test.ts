import { expect, test } from "vitest";
import { expectAccessible } from "./support/accessibility.ts";
import { AXE_SOURCE } from "./support/axe.ts";
import { browserForTests, FROM_DISK } from "./support/browser.ts";
import { rowsIn, textOf } from "./support/district.ts";
import { button, chooseFiles, csv, example, heading, mainText, openView, tour } from "./support/steps.ts";

const open = browserForTests();

// Axe's time grows with the rows of each table.
const TWO_SCHOOLS = textOf(
  rowsIn(String(example("example-elpa21.csv").buffer)).filter(({ school }) => /^School [12]$/.test(school)),
);

test("every view passes axe, fits 320 px, and is marked as an example", async () => {
  const page = await open(FROM_DISK);
  await page.evaluate(AXE_SOURCE);
  await expectAccessible(page, "Start");

  await tour(page, [csv("example.csv", TWO_SCHOOLS)], async (view) => {
    await expectAccessible(page, view);
    const text = await mainText(page);
    expect.soft(await page.getByRole("banner").innerText(), view).toContain("Simulated students");
    expect.soft(text, view).not.toMatch(/NaN|undefined|Infinity|at.risk/);
    expect
      .soft(await page.getByRole("contentinfo").innerText())
      .toContain("does not decide reclassification");
    expect.soft(await page.evaluate(() => document.querySelectorAll("[style]").length), view).toBe(0);
  });

  await openView(page, "Students");
  await page.getByLabel("Find a name or ID").fill("S02");
  await button(page, "Print a page for each").click();
  await page.getByLabel("Version").selectOption("both");
  await page.locator(".sheet[lang=es]").first().waitFor();
  await expectAccessible(page, "Family pages");

  await openView(page, "Start");
  await chooseFiles(page, [csv("class.csv", "pupil,grade\nA1,3\n")]);
  await heading(page, "Something needs fixing");
  await expectAccessible(page, "Problems");
});
