import type { ProgressMessage } from "./messages.ts";

/** Each report has the page drawn again, which a slow computer feels. */
const MILLISECONDS_BETWEEN_REPORTS = 200;

let last = { stage: "", time: 0 };

/** A plain message, because a Comlink callback would wait for replies that a busy worker cannot read. */
export function reportProgress(stage: string, fraction: number): void {
  const time = performance.now();
  if (stage === last.stage && time - last.time < MILLISECONDS_BETWEEN_REPORTS) return;
  last = { stage, time };
  postMessage({ stage, fraction } satisfies ProgressMessage);
}
