import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import type { Page } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";
import { browserForTests } from "./support/browser.ts";
import { servePage } from "./support/site.ts";
import {
  button,
  chooseFiles,
  download,
  heading,
  mainText,
  openEvidence,
  openFiles,
  openStudent,
  openView,
  STUDY,
  seeResults,
  studentRows,
} from "./support/steps.ts";

const open = browserForTests();

const PANEL = fileURLToPath(new URL("../../../shared/data/english_learner_panel.csv", import.meta.url));

/** Called an exit and exited, called an exit and stayed, then the same for those called a stay. */
async function twoByTwo(page: Page): Promise<number[]> {
  const cells = page.getByRole("table", { name: "Calls and outcomes, held-out forecasts" }).getByRole("cell");
  return (await cells.allInnerTexts()).map((text) => Number(text.replaceAll(",", "")));
}

/** Presses Cancel on the worker's first report of progress, so that the test cannot lose a race with the fit. */
function cancelOnceUnderWay(page: Page): Promise<void> {
  return page.evaluate(
    () =>
      new Promise<void>((resolve) => {
        new MutationObserver((_, observer) => {
          const cancel = document.querySelector<HTMLElement>("progress[value] + button");
          if (!cancel) return;
          observer.disconnect();
          cancel.click();
          resolve();
        }).observe(document.body, { subtree: true, childList: true });
      }),
  );
}

test("goes from a file to a student to the ROC curve, served from a sub-path", async () => {
  const site = await servePage();
  onTestFinished(site.close);
  const page = await open(site.url);

  await chooseFiles(page, STUDY);
  await openFiles(page);
  expect(await page.getByLabel("Student ID").inputValue()).toBe("student");
  expect(await mainText(page)).toContain("The cut scores in example-study-cuts.csv are used.");

  await seeResults(page);
  const exported = await download(page, "Download all forecasts");
  const row = studentRows(page)
    .filter({ hasText: /\d%/ })
    .filter({ hasNotText: /under|over|[<>]/ })
    .first();
  const id = await row.getByRole("button").innerText();
  const listed = Number(/(\d+)%/.exec(await row.innerText())?.[1]);
  const exact = Number(
    exported
      .split("\n")
      .find((line) => line.startsWith(`${id},1,`))
      ?.split(",")[4],
  );
  expect(listed % 5).toBe(0);
  expect(Math.abs(listed - exact * 100)).toBeLessThanOrEqual(2.5);

  await openStudent(page, row);
  await heading(page, `Student ${id}`);
  expect(await mainText(page)).toContain(`About ${listed} of 100 such students exit`);
  const heads = await page
    .locator(".icon-array > svg .person")
    .evaluateAll((paths) => paths.map((path) => path.getAttribute("d")?.match(/a4,4/g)?.length));
  expect(heads).toEqual([listed, 100 - listed]);
  expect(await page.locator(".plot .today").count()).toBe(1);

  await page.goBack();
  await heading(page, "Students");

  await openEvidence(page);
  const [hits, falseAlarms, misses, stays] = await twoByTwo(page);
  expect(await mainText(page)).toContain(`${(hits + stays).toLocaleString("en-US")} were right`);
  await page.getByRole("slider", { name: "held-out forecasts" }).press("Home");
  await expect.poll(() => twoByTwo(page)).toEqual([hits + misses, falseAlarms + stays, 0, 0]);
});

test("runs the ELPA21 example from disk with the network off, and filters its students", async () => {
  const page = await open();
  await page.context().setOffline(true);
  await button(page, "Try the ELPA21 example").click();
  await seeResults(page);

  await button(page, "Filter").click();
  await page.getByLabel("Grade at latest test").selectOption("Grade 2");
  await expect
    .poll(async () => new Set(await page.locator(".roster td.of-grade").allInnerTexts()))
    .toEqual(new Set(["2"]));
  await openStudent(page);
  expect(await mainText(page)).toMatch(/Grade 2[\s\S]*\d+ points?/);

  await button(page, "Back to students").click();
  await page.getByRole("button", { name: /^Stop filtering by .*2/ }).waitFor();
  await page.getByLabel("More lists").selectOption("exited");
  await openStudent(page, studentRows(page).filter({ hasText: "Exited" }));
  const text = await mainText(page);
  expect(text).toMatch(/exited.*grade 2/is);
  expect(text).not.toContain("such students exit");
});

test("Cancel ends the worker, loses nothing, and the work can be run again", async () => {
  const page = await open();
  await chooseFiles(page, STUDY);
  await seeResults(page);
  await openView(page, "Models");
  await page.getByLabel("Method", { exact: true }).selectOption("laplace");
  await button(page, "Cancel").waitFor({ state: "detached" });

  await Promise.all([cancelOnceUnderWay(page), button(page, "Fit this model").click()]);
  // The earlier results keep theirs.
  await expect.poll(() => page.workers().length, { timeout: 10_000 }).toBe(1);
  await button(page, "Fit this model").click();
  await seeResults(page);

  await Promise.all([cancelOnceUnderWay(page), openView(page, "Evidence")]);
  await button(page, "Run the test").waitFor();
  await expect.poll(() => page.workers().length, { timeout: 10_000 }).toBe(1);
  await openView(page, "Students");
  await openStudent(page);
  await openEvidence(page);
});

test("forecasts a real panel of 9,366 students with no options", { tags: ["long"] }, async ({ skip }) => {
  skip(!existsSync(PANEL), "the real panel is not in ../shared/data");
  const page = await open();
  await chooseFiles(page, PANEL);
  await openFiles(page);
  expect(await mainText(page)).toContain("9,366 students");
  await seeResults(page);
  await openStudent(page);
  const text = await mainText(page);
  expect(text).toContain("such students exit");
  expect(text).not.toContain("simulated");
});
