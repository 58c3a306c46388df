import type { ProgressMessage } from "./messages.ts";

const SMALLEST_STEP = 0.01;

let last: ProgressMessage | null = null;

/** A plain message, because a Comlink callback would wait for replies that a busy worker cannot read. */
export function reportProgress(stage: string, fraction: number): void {
  if (last?.stage === stage && Math.abs(fraction - last.fraction) < SMALLEST_STEP) return;
  last = { stage, fraction };
  postMessage(last);
}
