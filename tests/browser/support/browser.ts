import { pathToFileURL } from "node:url";
import type { Browser, Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { BUILT_PAGE, launchChromium } from "./chromium.js";

export const FROM_DISK = pathToFileURL(BUILT_PAGE).href;

const PATIENCE_MILLISECONDS = 60_000;

/** A test's page is gone before optimizing its code would pay. */
const SHORT_LIVED = "--js-flags=--max-opt=1 --wasm-tiering-budget=200000000 --single-threaded-gc";

interface OpenOptions {
  width?: number;
  /** For a test that provokes the browser into logging errors. */
  allowErrors?: boolean;
}

/** One browser for the file. Each page that it opens is fresh, and fails its test by logging an error. */
export function browserForTests(
  flags = [SHORT_LIVED],
): (url?: string, options?: OpenOptions) => Promise<Page> {
  let browser: Browser;
  const errors: string[] = [];
  beforeAll(async () => {
    browser = await launchChromium(flags);
  });
  afterEach(async () => {
    for (const context of browser.contexts()) await context.close();
    expect(errors.splice(0)).toEqual([]);
  });
  afterAll(() => browser?.close());

  return async (url = FROM_DISK, { width = 1200, allowErrors = false } = {}) => {
    const page = await browser.newPage({ viewport: { width, height: 800 } });
    page.setDefaultTimeout(PATIENCE_MILLISECONDS);
    page.on("pageerror", (error) => errors.push(error.message));
    // A violation of the content security policy is logged as an error too.
    page.on("console", (message) => {
      if (message.type() === "error" && !allowErrors) errors.push(message.text());
    });
    await page.goto(url);
    return page;
  };
}
