import type { ProgressMessage } from "./messages.ts";

const SMALLEST_STEP = 0.01;

/** After so long, a smaller step is reported too. */
const LONGEST_MILLISECONDS = 250;

let last: (ProgressMessage & { time: number }) | null = null;

/** A plain message, because a Comlink callback would wait for replies that a busy worker cannot read. */
export function reportProgress(stage: string, fraction: number): void {
  const time = performance.now();
  const isSlight = last?.stage === stage && Math.abs(fraction - last.fraction) < SMALLEST_STEP;
  if (isSlight && time - Number(last?.time) < LONGEST_MILLISECONDS) return;
  last = { stage, fraction, time };
  postMessage({ stage, fraction } satisfies ProgressMessage);
}
