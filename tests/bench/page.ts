// Drives the built page in Chromium.
import assert from "node:assert";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type { Browser, Locator, Page } from "playwright-core";

const PATIENCE_MILLISECONDS = 3_600_000;

// Playwright cannot be bundled.
const { BUILT_PAGE, launchChromium } = await import(
  /* @vite-ignore */ pathToFileURL(resolve("tests/browser/support/chromium.js")).href
);

export const FINISHED_LIST = ".roster:not([aria-busy])";
const ONWARD = 'button:text-is("See the results")';

export const button = (page: Page, name: string): Locator =>
  page.getByRole("button", { name, exact: true }).first();

/** A browser of its own, so that the peak of memory is this run's. */
export async function inNewBrowser<Result>(
  work: (page: Page, browser: Browser) => Promise<Result>,
  file: string = BUILT_PAGE,
): Promise<Result> {
  const browser: Browser = await launchChromium();
  try {
    const page = await browser.newPage();
    page.setDefaultTimeout(PATIENCE_MILLISECONDS);
    await page.goto(pathToFileURL(file).href);
    return await work(page, browser);
  } finally {
    await browser.close();
  }
}

export async function reach(page: Page, selector: string): Promise<void> {
  await page.locator(`${selector}, .trouble`).first().waitFor();
  assert.deepEqual(await page.locator(".trouble").allInnerTexts(), []);
}

export async function chooseFiles(page: Page, paths: string[]): Promise<void> {
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    button(page, "Choose files").click(),
  ]);
  await chooser.setFiles(paths);
}

export async function startAnalysis(page: Page, paths: string[]): Promise<void> {
  await chooseFiles(page, paths);
  await reach(page, `${ONWARD}, .roster`);
  if (await page.locator(ONWARD).first().isVisible()) await page.locator(ONWARD).first().click();
}
