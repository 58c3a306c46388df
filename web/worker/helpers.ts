// Only the page can start a worker from its own inline code, so a worker asks it for helpers.
import {
  type Engine,
  inThisThread,
  MOST_THREADS,
  type Port,
  type TaskPool,
  threadPool,
} from "../app/index.ts";
import type { Cohort } from "../cohort/cohort.ts";

/** Each helper gets a copy of the cohort, and an engine to match. */
const SCORES_IN_ALL_HELPERS = 1_500_000;

export function portOf(end: MessagePort): Port {
  return {
    postMessage: (message) => end.postMessage(message),
    listen(listener) {
      end.onmessage = ({ data }) => listener(data);
    },
  };
}

export async function withHelpers<Result>(
  engine: Engine,
  cohort: Cohort,
  work: (pool: TaskPool) => Promise<Result>,
): Promise<Result> {
  const room = Math.floor(SCORES_IN_ALL_HELPERS / (cohort.grade.length * cohort.scores.length));
  const size = Math.min(MOST_THREADS, navigator.hardwareConcurrency || 1, room);
  if (size <= 1) return work(inThisThread(engine));
  const startHelper = async (): Promise<Port> => {
    const { port1, port2 } = new MessageChannel();
    postMessage({ helperPort: port2 }, { transfer: [port2] });
    return portOf(port1);
  };
  try {
    return await work(threadPool(size, startHelper));
  } finally {
    postMessage({ helpersDone: true });
  }
}
