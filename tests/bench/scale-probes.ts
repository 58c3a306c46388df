// Watches a page in Chromium, on Linux.
import { readFileSync } from "node:fs";
import type { Browser, Page } from "playwright-core";

export interface Watched {
  /** In milliseconds. The browser reports none under 50. */
  longestTask: number;
  /** The longest time for which the progress bar was there and did not change. */
  longestGap: { stage: string; milliseconds: number };
  /** Milliseconds in each stage. */
  stages: Record<string, number>;
}

type Watching = typeof globalThis & { watched: Watched };

export function watch(page: Page): Promise<void> {
  return page.evaluate(() => {
    const here = globalThis as Watching;
    here.watched = { longestTask: 0, longestGap: { stage: "", milliseconds: 0 }, stages: {} };
    new PerformanceObserver((tasks) => {
      for (const { duration } of tasks.getEntries())
        here.watched.longestTask = Math.max(here.watched.longestTask, duration);
    }).observe({ type: "longtask" });

    const bars = document.querySelector(".floating") as Element;
    let shown: { stage: string; since: number } | null = null;
    new MutationObserver(() => {
      const now = performance.now();
      if (shown) {
        const { stage, since } = shown;
        const { stages, longestGap } = here.watched;
        stages[stage] = (stages[stage] ?? 0) + now - since;
        if (now - since > longestGap.milliseconds)
          here.watched.longestGap = { stage, milliseconds: now - since };
      }
      const stage = bars.querySelector("progress")?.ariaLabel;
      shown = stage ? { stage, since: now } : null;
    }).observe(bars, { subtree: true, childList: true, attributes: true });
  });
}

/** What has been seen since the last call. */
export function takeWatched(page: Page): Promise<Watched> {
  return page.evaluate(async () => {
    const here = globalThis as Watching;
    // The last task is reported after it has been painted.
    await new Promise((resolve) => setTimeout(resolve, 200));
    const { watched } = here;
    here.watched = { longestTask: 0, longestGap: { stage: "", milliseconds: 0 }, stages: {} };
    return watched;
  });
}

export async function tabProcesses(browser: Browser): Promise<number[]> {
  const session = await browser.newBrowserCDPSession();
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  return processInfo.filter(({ type }) => type === "renderer").map(({ id }) => id);
}

const MILLISECONDS_BETWEEN_LOOKS = 100;

/**
 * In megabytes, of the tab's whole process: the page, its workers and their engines. Chromium resets the
 * kernel's high-water mark now and then, so it is read throughout.
 */
export async function watchMemory(browser: Browser): Promise<() => { peak: number; now: number }> {
  const statuses = (await tabProcesses(browser)).map((id) => `/proc/${id}/status`);
  const most = (field: RegExp): number =>
    Math.max(...statuses.map((path) => (Number(field.exec(textOf(path))?.[1] ?? 0) * 1024) / 1e6));
  let peak = 0;
  const look = (): { peak: number; now: number } => {
    peak = Math.max(peak, most(/VmHWM:\s*(\d+)/));
    return { peak, now: most(/VmRSS:\s*(\d+)/) };
  };
  const timer = setInterval(look, MILLISECONDS_BETWEEN_LOOKS);
  browser.once("disconnected", () => clearInterval(timer));
  return look;
}

/** Empty for a process that has ended. */
function textOf(path: string): string {
  try {
    return readFileSync(path, "utf8");
  } catch {
    return "";
  }
}
