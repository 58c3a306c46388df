// Every chart of every example, beside the stored one. `npm run golden` stores them afresh.
import { expect, test } from "vitest";
import { browserForTests } from "../browser/support/browser.ts";
import {
  chooseFiles,
  example,
  openDistrict,
  openStudent,
  STUDY,
  seeResults,
} from "../browser/support/steps.ts";

const open = browserForTests();

/** An element to a line, in whole pixels. */
async function chartsOf(page) {
  await page.locator("main svg[role=img]").first().waitFor();
  const charts = await page
    .locator("main svg[role=img]")
    .evaluateAll((all) => all.map((svg) => svg.outerHTML));
  const inWholePixels = (attribute) =>
    attribute.replace(/-?\d+\.\d+(e-\d+)?/g, (number) => Math.round(number));
  return `${charts
    .join("\n")
    .replace(/(?<!aria-label)="[^"]*"/g, inWholePixels)
    .replaceAll("><", ">\n<")}\n`;
}

test.each([
  ["study", STUDY],
  ["elpa21", [example("example-elpa21.csv")]],
])("%s", async (name, files) => {
  const page = await open();
  await chooseFiles(page, files);
  await seeResults(page);
  await openStudent(page);
  await expect(await chartsOf(page)).toMatchFileSnapshot(`stored/${name}-student-charts.txt`);
  await openDistrict(page);
  await page.getByRole("img", { name: /^The share who exit in each grade/ }).waitFor();
  await expect(await chartsOf(page)).toMatchFileSnapshot(`stored/${name}-district-charts.txt`);
});
