import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { browserForTests, FROM_DISK } from "./support/browser.ts";
import {
  button,
  chooseFiles,
  download,
  example,
  expectChartsNamedApart,
  heading,
  mainText,
  openEvidence,
  openView,
  STUDY,
  seeResults,
} from "./support/steps.ts";

const open = browserForTests();
const SLOW = { timeout: 150_000 };

async function studyResults(choices: Record<string, string>): Promise<Page> {
  const page = await open(FROM_DISK);
  page.setDefaultTimeout(SLOW.timeout);
  await chooseFiles(page, STUDY);
  await seeResults(page);
  await openView(page, "Models");
  for (const [label, value] of Object.entries(choices))
    await page.getByLabel(label, { exact: true }).selectOption(value);
  await button(page, "Fit this model").click();
  await seeResults(page);
  return page;
}

test("the first results are the last word, and the helpers that ran the chains have ended", {
  tags: ["long"],
}, async () => {
  const page = await studyResults({ Model: "m2" });
  await expect.poll(() => page.workers().length, SLOW).toBe(1);

  await openEvidence(page);
  expect(await mainText(page)).toMatch(/Method: MCMC: [\d,]+ draws in 4 chains/);
  await page.locator("summary", { hasText: "Coefficients" }).click();
  expect(await download(page, "Download draws")).toMatch(/^\.chain,\.iteration,\.draw,growth\.intercept/);
});

test("models and groups are compared on request, and tables and charts are saved", {
  tags: ["long"],
}, async () => {
  const page = await studyResults({ Method: "laplace" });
  await openEvidence(page);
  await button(page, "Compare the groups").click();
  await heading(page, /Association with exit within 3 years/);
  await button(page, "Compare the models").click();
  await heading(page, "Linear or quadratic growth");
  expect(await mainText(page)).not.toMatch(/NaN|undefined|Infinity/);
  expect((await download(page, "Download model comparison")).trimEnd().split("\n")).toHaveLength(6);

  const points = (await download(page, "Download the points, the models")).trimEnd().split("\n");
  expect(points).toHaveLength(1 + 5 * 101);
  expect(points[1]).toMatch(/^m1,0,(\d+),(\d+),\1,\2,1,1/);
  const strokes = await page
    .getByRole("img", { name: /^In-sample ROC curves/ })
    .locator(".line")
    .evaluateAll((lines) =>
      lines.map((line) => getComputedStyle(line)).map((own) => [own.strokeWidth, own.strokeDasharray].join()),
    );
  // Five models and the diagonal, told apart without color.
  expect(new Set(strokes).size).toBe(6);
  await expectChartsNamedApart(page);

  expect(await download(page, "Save as SVG")).toMatch(
    /^<svg xmlns=.*stroke="rgb.*Perfect agreement.*simulated/s,
  );
  const [saved] = await Promise.all([page.waitForEvent("download"), button(page, "Save as PNG").click()]);
  expect(readFileSync(await saved.path()).toString("latin1", 1, 4)).toBe("PNG");
});

test("the review lists students beside their ranges, hides names, and saves what is shown", async () => {
  const page = await open(FROM_DISK);
  await chooseFiles(page, [example("example-elpa21.csv")]);
  await seeResults(page);
  await openView(page, "Review");
  await heading(page, "Each student");
  expect(await mainText(page)).toContain("one score in five falls outside its range by chance");
  await page.getByLabel("Show", { exact: true }).selectOption("above");
  const rows = page.getByRole("table", { name: "Each student's score and range" }).locator("tbody tr");
  const [, ...saved] = (await download(page, "This list as CSV")).trimEnd().split("\n");
  expect(saved.map((line) => line.split(",")[9])).toEqual(saved.map(() => "above"));
  expect(await mainText(page)).toContain(`of ${saved.length} students`);

  const [id] = saved[0].split(",");
  expect(await rows.first().innerText()).toContain(id);
  await page.getByLabel("Hide names").check();
  await button(page, "This list as CSV, with names and IDs").waitFor();
  expect(await mainText(page)).not.toContain(id);
});
