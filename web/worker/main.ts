import { expose } from "comlink";
import { serveTasks } from "../analysis/parallel/threads.ts";
import { portOf } from "./helpers.ts";
import type { ProgressMessage } from "./messages.ts";
import { Service } from "./service.ts";

const SMALLEST_STEP = 0.01;

let last: ProgressMessage | null = null;

// A plain message, because a Comlink callback would wait for replies that a busy worker cannot read.
function reportProgress(stage: string, fraction: number): void {
  if (last?.stage === stage && Math.abs(fraction - last.fraction) < SMALLEST_STEP) return;
  last = { stage, fraction };
  postMessage(last);
}

expose(new Service(reportProgress));
// The same code also serves as a helper to another worker.
addEventListener("message", ({ data }) => data.helperPort && serveTasks(portOf(data.helperPort)));
