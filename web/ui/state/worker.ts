import { type Remote, wrap } from "comlink";
import type { InputFile } from "../../base/input-file.ts";
// Inline, because a worker loaded from a URL would escape the page's content security policy.
import InlineWorker from "../../worker/main.ts?worker&inline";
import type { ProgressMessage } from "../../worker/messages.ts";
import type * as Service from "../../worker/service.ts";
import { readForWorker } from "../../worker/stored-files.ts";

export interface RunningWorker {
  service: Remote<typeof Service>;
  /** Resolves when `end` is called, and rejects if the worker dies. Calls under way then never return. */
  ended: Promise<null>;
  /** Set by whoever is waiting for the worker. */
  onProgress?: (progress: ProgressMessage) => void;
  end(): void;
}

/** Starting a worker and its engine takes a slow computer most of a second, so one waits for the next job. */
let spare: RunningWorker | null = null;

export function takeWorker(): RunningWorker {
  const worker = spare ?? startWorker();
  spare = null;
  return worker;
}

/** It must hold no cohort, and be doing nothing. */
export function keepAsSpare(worker: RunningWorker): void {
  spare?.end();
  spare = worker;
}

/** While the user is still choosing files or typing. Whatever goes wrong is met again by the job that takes it. */
export function startSpare(): void {
  const worker = startWorker();
  Promise.race([worker.service.warmUp(), worker.ended]).catch(() => {});
  keepAsSpare(worker);
}

/** Only a worker that is still waiting does. It is no loss if that fails. */
export function rehearse(files: InputFile[]): void {
  spare?.service.rehearse(files).catch(() => {});
}

function startWorker(): RunningWorker {
  const worker = new InlineWorker();
  const ending = new AbortController();
  const { signal } = ending;
  const helpers: Worker[] = [];
  const endHelpers = (): void => {
    for (const helper of helpers.splice(0)) helper.terminate();
  };
  const ended = new Promise<null>((resolve, reject) => {
    const fail = ({ message }: ErrorEvent): void =>
      reject(new Error(message ?? "The worker could not start."));
    const receive = ({ data }: MessageEvent): void => {
      if ("stage" in data) running.onProgress?.(data);
      if ("blobToRead" in data) readForWorker(data);
      if ("helpersDone" in data) endHelpers();
      if (!("helperPort" in data)) return;
      const helper = new InlineWorker();
      helpers.push(helper);
      helper.addEventListener("error", fail);
      helper.postMessage(data, [data.helperPort]);
    };
    signal.addEventListener("abort", () => resolve(null));
    worker.addEventListener("error", fail);
    worker.addEventListener("message", receive, { signal });
  });
  const running: RunningWorker = {
    service: wrap<typeof Service>(worker),
    ended,
    end() {
      ending.abort();
      endHelpers();
      worker.terminate();
    },
  };
  return running;
}
