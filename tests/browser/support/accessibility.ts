import type { Page } from "playwright-core";
import { expect } from "vitest";
import { AXE_VIOLATIONS } from "./axe.ts";

const WIDTHS = [320, 1200];

export async function expectAccessible(page: Page, view: string): Promise<void> {
  await page.evaluate(() => {
    for (const details of document.querySelectorAll("details")) details.open = true;
  });
  for (const width of WIDTHS) {
    await page.setViewportSize({ width, height: 800 });
    const where = `${view} at ${width} px`;
    expect.soft(await page.evaluate(AXE_VIOLATIONS), where).toEqual([]);
    expect
      .soft(await page.evaluate(() => document.documentElement.scrollWidth), where)
      .toBeLessThanOrEqual(width);
  }
}
