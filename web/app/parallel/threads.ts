// A pool of threads that talk over message ports, which the page's workers and Node's both have.

import { loadEngine } from "../../engine/engine.ts";
import type { TaskPool, Tasks } from "./tasks.ts";
import { inThisThread } from "./tasks.ts";

/** One for each chain. */
export const MOST_THREADS = 4;
const SMALLEST_STEP = 0.02;

export interface Port {
  postMessage(message: unknown): void;
  listen(listener: (message: unknown) => void): void;
}

type Request = { name: keyof Tasks; input: Tasks[keyof Tasks]["input"] };
export type Reply = { share: number } | { result: unknown } | { error: unknown };

/** What a helper thread does with its life. */
export function serveTasks(port: Port): void {
  const ready = loadEngine().then(inThisThread);
  port.listen(async (message) => {
    const { name, input } = message as Request;
    let told = 0;
    const progress = (share: number): void => {
      if (share - told < SMALLEST_STEP) return;
      told = share;
      port.postMessage({ share });
    };
    try {
      port.postMessage({ result: await (await ready)(name, input, progress) });
    } catch (error) {
      port.postMessage({ error });
    }
  });
}

/** Helpers are started only when there is work for them. Whoever starts them must end them. */
export function threadPool(size: number, startHelper: () => Promise<Port>): TaskPool {
  const idle: TaskPool[] = [];
  const waiting: ((helper: TaskPool) => void)[] = [];
  let started = 0;
  const take = async (): Promise<TaskPool> => {
    const free = idle.pop();
    if (free) return free;
    if (started === size) return new Promise((resolve) => waiting.push(resolve));
    started++;
    return connect(await startHelper());
  };
  return async (name, input, progress) => {
    const helper = await take();
    try {
      return await helper(name, input, progress);
    } finally {
      const next = waiting.shift();
      if (next) next(helper);
      else idle.push(helper);
    }
  };
}

/** Takes one task at a time. */
function connect(port: Port): TaskPool {
  let onReply: (reply: Reply) => void;
  port.listen((message) => onReply(message as Reply));
  return (name, input, progress) =>
    new Promise((resolve, reject) => {
      onReply = (reply) => {
        if ("share" in reply) progress(reply.share);
        else if ("error" in reply) reject(reply.error);
        else resolve(reply.result as Tasks[typeof name]["result"]);
      };
      port.postMessage({ name, input });
    });
}
