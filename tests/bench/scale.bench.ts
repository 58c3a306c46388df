// From files to forecasts in the built page. SIZES=100000,25000x4 chooses the students, and after an x their scores.
import assert from "node:assert";
import { statSync } from "node:fs";
import { join } from "node:path";
import type { Browser, Page } from "playwright-core";
import { formatCount } from "../../web/base/wording.ts";
import { loadEngine } from "../../web/engine/engine.ts";
import { button, chooseFiles, FINISHED_LIST, inNewBrowser, reach, startAnalysis } from "./page.ts";
import { buildRelease, RELEASE } from "./release.ts";
import { type StateFiles, writeStateFiles } from "./scale-files.ts";
import { takeWatched, watch, watchMemory } from "./scale-probes.ts";

const SIZES = (process.env.SIZES ?? "10000,100000,1000000,250000x4").split(",");
/** Between the share who are expected to exit next spring and the share who then did. */
const LARGEST_ERROR = 0.03;

const seconds = (milliseconds: number): string => `${(milliseconds / 1000).toFixed(1)} s`;
const numberIn = (text: string, pattern: RegExp): number =>
  Number(pattern.exec(text)?.[1].replaceAll(",", ""));

/** Sorts, searches and opens the views, and checks what they say. */
async function useResults(page: Page, { current, exitShare }: StateFiles): Promise<void> {
  const text = (): Promise<string> => page.getByRole("main").innerText();
  assert.equal(numberIn(await text(), /Showing 1 to \d+ of ([\d,]+)/), current);
  for (const heading of await page.locator(".roster thead button").all()) await heading.click();
  await page.getByLabel("Find a name or ID").pressSequentially("an ro", { delay: 100 });
  await page.locator(".roster tbody button").first().click();
  await page.getByText("All the numbers").waitFor();
  await button(page, "District").click();
  await reach(page, ".questions:not(:has(.working))");
  const district = await text();
  const expected =
    numberIn(district, /About ([\d,]+) should exit/) /
    numberIn(district, /of the ([\d,]+) students with a forecast/);
  console.log(`  ${expected.toFixed(3)} are expected to exit next spring, and ${exitShare.toFixed(3)} do`);
  assert(Math.abs(expected - exitShare) < LARGEST_ERROR);
}

async function measureRun(
  page: Page,
  browser: Browser,
  files: StateFiles,
): Promise<{ time: number; peak: number }> {
  await watch(page);
  const memoryNow = await watchMemory(browser);
  const start = performance.now();
  await startAnalysis(page, files.paths);
  await reach(page, FINISHED_LIST);
  const time = performance.now() - start;
  const { longestTask, longestGap, stages } = await takeWatched(page);
  const { peak } = memoryNow();
  console.log(
    `  files to forecasts: ${seconds(time)}, peak memory ${peak.toFixed(0)} MB, longest task ${longestTask} ms`,
  );
  for (const [stage, milliseconds] of Object.entries(stages))
    console.log(`    ${stage}: ${seconds(milliseconds)}`);
  console.log(`  longest gap in progress: ${seconds(longestGap.milliseconds)} (${longestGap.stage})`);

  await useResults(page, files);
  const [later, memory] = [await takeWatched(page), memoryNow()];
  console.log(
    `  sorting, searching and views: longest task ${later.longestTask} ms; peak memory ${memory.peak.toFixed(0)} MB, then ${memory.now.toFixed(0)} MB`,
  );

  await button(page, "Exitcast: back to the start").click();
  await startAnalysis(page, files.paths);
  await reach(page, FINISHED_LIST);
  console.log(`  after a second run: peak memory ${memoryNow().peak.toFixed(0)} MB`);
  return { time, peak };
}

/** In the middle of the fit. */
async function measureCancel(page: Page, files: StateFiles): Promise<void> {
  const cancelled = page.evaluate(
    () =>
      new Promise<number>((done) => {
        let pressed = 0;
        new MutationObserver(() => {
          const cancel = document.querySelector<HTMLElement>(
            'progress[aria-label="Fitting the model"] + button',
          );
          if (pressed && !cancel) requestAnimationFrame(() => done(performance.now() - pressed));
          if (pressed || !cancel) return;
          pressed = performance.now();
          cancel.click();
        }).observe(document.body, { subtree: true, childList: true, attributes: true });
      }),
  );
  await chooseFiles(page, files.paths);
  const ready = await cancelled;
  const start = performance.now();
  await Promise.all(page.workers().map((worker) => new Promise((closed) => worker.once("close", closed))));
  console.log(
    `  Cancel: the page is ready in ${ready.toFixed(0)} ms, and the worker gone ${seconds(performance.now() - start)} later`,
  );
}

async function compareWithRelease(
  page: Page,
  browser: Browser,
  files: StateFiles,
  time: number,
): Promise<void> {
  const memoryNow = await watchMemory(browser);
  const start = performance.now();
  await startAnalysis(page, files.paths);
  await reach(page, FINISHED_LIST);
  const before = performance.now() - start;
  console.log(
    `  ${RELEASE}: ${seconds(before)} and ${memoryNow().peak.toFixed(0)} MB; now ${(time / before).toFixed(2)} of its time`,
  );
}

const runs = new Map<string, { time: number; peak: number }>();
for (const size of SIZES) {
  const [students, scores = 1] = size.split("x").map(Number);
  const files = writeStateFiles(await loadEngine(), students, scores);
  const megabytes = (statSync(files.paths[0]).size / 1e6).toFixed(0);
  console.log(
    `${formatCount(students)} students with ${scores === 1 ? "one score" : "four scores"}: ${formatCount(files.tests)} tests, ${formatCount(files.current)} current, ${megabytes} MB`,
  );
  const run = await inNewBrowser((page, browser) => measureRun(page, browser, files));
  await inNewBrowser((page) => measureCancel(page, files));
  if (students >= 1e6) {
    const released = join(buildRelease(), "dist/index.html");
    await inNewBrowser((page, browser) => compareWithRelease(page, browser, files, run.time), released);
  }
  runs.set(`${students}x${scores}`, run);
  const tenth = runs.get(`${students / 10}x${scores}`);
  if (tenth)
    console.log(
      `  beside a tenth as many: time ${(run.time / tenth.time).toFixed(1)}x, memory ${(run.peak / tenth.peak).toFixed(1)}x`,
    );
}
