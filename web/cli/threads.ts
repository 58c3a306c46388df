import { availableParallelism } from "node:os";
import { type MessagePort, Worker } from "node:worker_threads";
import {
  type Engine,
  inThisThread,
  MOST_THREADS,
  type Port,
  type TaskPool,
  threadPool,
} from "../app/index.ts";

export function portOf(end: Worker | MessagePort): Port {
  return {
    postMessage: (message) => end.postMessage(message),
    listen: (listener) => end.on("message", listener),
  };
}

/** The helpers run this same program, and end with the work. */
export async function withThreads<Result>(
  engine: Engine,
  asked: number | undefined,
  work: (pool: TaskPool) => Promise<Result>,
): Promise<Result> {
  const size = asked ?? Math.min(MOST_THREADS, availableParallelism());
  if (size === 1) return work(inThisThread(engine));
  const helpers: Worker[] = [];
  // A helper that dies, as when its heap is full, never replies.
  let fail: (error: unknown) => void;
  const failed = new Promise<never>((_, reject) => {
    fail = reject;
  });
  const startHelper = async (): Promise<Port> => {
    const helper = new Worker(process.argv[1]);
    helpers.push(helper.on("error", fail));
    return portOf(helper);
  };
  try {
    return await Promise.race([work(threadPool(size, startHelper)), failed]);
  } finally {
    await Promise.all(helpers.map((helper) => helper.terminate()));
  }
}
