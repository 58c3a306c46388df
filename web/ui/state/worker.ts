import { type Remote, wrap } from "comlink";
// Inline, because a worker loaded from a URL would escape the page's content security policy.
import InlineWorker from "../../worker/main.ts?worker&inline";
import type { ProgressMessage } from "../../worker/messages.ts";
import type { Service } from "../../worker/service.ts";

export interface RunningWorker {
  service: Remote<Service>;
  /** Resolves when `end` is called, and rejects if the worker dies. Calls under way then never return. */
  ended: Promise<null>;
  end(): void;
}

export function startWorker(onProgress: (progress: ProgressMessage) => void): RunningWorker {
  const worker = new InlineWorker();
  const ending = new AbortController();
  const { signal } = ending;
  worker.addEventListener("message", ({ data }) => "stage" in data && onProgress(data), { signal });
  return {
    service: wrap<Service>(worker),
    ended: new Promise((resolve, reject) => {
      signal.addEventListener("abort", () => resolve(null));
      worker.addEventListener("error", ({ message }) =>
        reject(new Error(message ?? "The worker could not start.")),
      );
    }),
    end() {
      ending.abort();
      worker.terminate();
    },
  };
}
