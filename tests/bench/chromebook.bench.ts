// From choosing a WIDA district's files, or typing a class, to the list and its chances,
// on a computer that is four times slower than this one.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { indices } from "../../web/base/arrays.ts";
import { exportsOf, widaDistrict } from "../worlds/wida.js";
import { median, scratch } from "./measure.ts";
import { button, inNewBrowser } from "./page.ts";
import { tabProcesses } from "./scale-probes.ts";

const SLOWDOWN = 4;
const RUNNING_MILLISECONDS = 5;
const ROUNDS = Number(process.env.ROUNDS ?? 5);
const CLASS_SIZE = 25;
/** What a user takes to choose files or to type. The page starts and warms its worker meanwhile. */
const USER_MILLISECONDS = 1000 * Number(process.env.USER_SECONDS ?? 10);

/** Chromium's own throttling leaves workers at full speed, so the tab's whole process is paused instead. */
function slowDown(processes: number[]): () => void {
  const send = (signal: NodeJS.Signals): void => {
    for (const id of processes) process.kill(id, signal);
  };
  let timer: NodeJS.Timeout;
  const resume = (): void => {
    const since = performance.now();
    send("SIGCONT");
    timer = setTimeout(() => {
      send("SIGSTOP");
      timer = setTimeout(resume, (SLOWDOWN - 1) * (performance.now() - since));
    }, RUNNING_MILLISECONDS);
  };
  resume();
  return () => {
    clearTimeout(timer);
    send("SIGCONT");
  };
}

interface Seconds {
  list: number;
  chances: number;
}

/** By the page's own clock, from the next event of this type to the frame that shows each. Playwright would look too seldom. */
async function stopwatch(page: Page, type: string): Promise<() => Promise<Seconds>> {
  const running = await page.evaluateHandle((type) => {
    const started = new Promise<number>((start) =>
      addEventListener(type, ({ timeStamp }) => start(timeStamp), { capture: true }),
    );
    const shown = async (selector: string): Promise<number> => {
      await new Promise<void>((found) =>
        new MutationObserver(() => document.querySelector(selector) && found()).observe(document.body, {
          subtree: true,
          childList: true,
        }),
      );
      await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
      return (performance.now() - (await started)) / 1000;
    };
    return { times: Promise.all([shown(".roster"), shown(".roster .chance")]) };
  }, type);
  return async () => {
    const [list, chances] = await running.evaluate(({ times }) => times);
    return { list, chances };
  };
}

const district = widaDistrict(1, { entrants: Number(process.env.ENTRANTS ?? 360) });
const paths = Object.entries(exportsOf(district)).map(([name, text]) => {
  writeFileSync(join(scratch, name), text);
  return join(scratch, name);
});

async function openDistrict(page: Page): Promise<Seconds> {
  const read = await stopwatch(page, "change");
  await page.waitForTimeout(USER_MILLISECONDS);
  await page.locator("input[type=file]").first().setInputFiles(paths);
  return read();
}

async function openClass(page: Page): Promise<Seconds> {
  await button(page, "Add your class").click();
  await page.getByLabel("Which state?").selectOption("Illinois");
  const rows = indices(CLASS_SIZE).map((at) => `Child ${at}\t${2 + (at % 4)}\t${(2 + at / 10).toFixed(1)}`);
  await page.getByLabel("Name, student 1", { exact: true }).evaluate((input, cells) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", cells);
    input.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  }, rows.join("\n"));
  const read = await stopwatch(page, "click");
  await page.waitForTimeout(USER_MILLISECONDS);
  await button(page, "See my class").click();
  return read();
}

for (const [work, open] of [
  [`A district of ${district.students.length} students`, openDistrict],
  [`A class of ${CLASS_SIZE}`, openClass],
] as const) {
  for (const slowed of [false, true]) {
    const rounds: Seconds[] = [];
    for (let round = 0; round < ROUNDS; round++) {
      await inNewBrowser(async (page, browser) => {
        const restore = slowed ? slowDown(await tabProcesses(browser)) : undefined;
        rounds.push(await open(page).finally(restore));
        if (!slowed && round === 0)
          console.log(`${work}. ${await page.locator(".class-sentence").innerText()}`);
      });
    }
    const [list, chances] = (["list", "chances"] as const).map((part) => {
      const times = rounds.map((round) => round[part]);
      return `${median(times).toFixed(2)} s (${Math.min(...times).toFixed(2)} to ${Math.max(...times).toFixed(2)})`;
    });
    console.log(
      `  ${slowed ? `${SLOWDOWN} times slower` : "At full speed"}: the list in ${list}, its chances in ${chances}`,
    );
  }
}
