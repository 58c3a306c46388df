// From choosing a WIDA district's files to its list, on a computer that is four times slower than this one.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { exportsOf, widaDistrict } from "../worlds/wida.js";
import { median, scratch } from "./measure.ts";
import { inNewBrowser, reach, startAnalysis } from "./page.ts";
import { tabProcesses } from "./scale-probes.ts";

const SLOWDOWN = 4;
const RUNNING_MILLISECONDS = 5;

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

const district = widaDistrict(1, { entrants: Number(process.env.ENTRANTS ?? 360) });
const paths = Object.entries(exportsOf(district)).map(([name, text]) => {
  writeFileSync(join(scratch, name), text);
  return join(scratch, name);
});

for (const slowed of [false, true]) {
  const times = [];
  for (let round = 0; round < 3; round++) {
    await inNewBrowser(async (page, browser) => {
      const restore = slowed ? slowDown(await tabProcesses(browser)) : undefined;
      const start = performance.now();
      try {
        await startAnalysis(page, paths);
        await reach(page, ".roster");
        times.push((performance.now() - start) / 1000);
      } finally {
        restore?.();
      }
      if (!slowed && round === 0)
        console.log(`${district.students.length} students. ${await page.getByText(/^Showing/).innerText()}`);
    });
  }
  console.log(`${slowed ? `${SLOWDOWN} times slower` : "At full speed"}: ${median(times).toFixed(1)} s`);
}
