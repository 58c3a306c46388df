import { signal } from "@preact/signals";
import { reportFailure } from "./failure.ts";
import { keepAsSpare, type RunningWorker, takeWorker } from "./worker.ts";

export type Work<Value> = (service: RunningWorker["service"]) => Promise<Value>;

/** Runs one piece of work at a time, each in a worker of its own, so that cancelling it harms nothing else. */
export class Job {
  /** Null when idle. The fraction is null until the worker reports one. */
  readonly progress = signal<{ stage: string; fraction: number | null } | null>(null);
  #worker: RunningWorker | null = null;

  /** Null if the work was cancelled, overtaken by newer work, or failed. `worker` may be one that was kept before. */
  async run<Value>(stage: string, work: Work<Value>, worker?: RunningWorker): Promise<Value | null> {
    const finished = await this.runAndKeep(stage, work, worker);
    finished?.worker.end();
    return finished?.value ?? null;
  }

  /** As `run`, for work that leaves nothing behind and takes little memory: the next job gets its worker. */
  async runLightly<Value>(stage: string, work: Work<Value>): Promise<Value | null> {
    const finished = await this.runAndKeep(stage, work);
    if (finished) keepAsSpare(finished.worker);
    return finished?.value ?? null;
  }

  /** As `run`, but the caller takes over the worker, and must end it. */
  async runAndKeep<Value>(
    stage: string,
    work: Work<Value>,
    worker = takeWorker(),
  ): Promise<{ value: Value; worker: RunningWorker } | null> {
    this.cancel();
    worker.onProgress = (progress) => {
      if (this.#worker === worker) this.progress.value = progress;
    };
    this.#worker = worker;
    this.progress.value = { stage, fraction: null };
    try {
      return await Promise.race([work(worker.service).then((value) => ({ value, worker })), worker.ended]);
    } catch (error) {
      worker.end();
      reportFailure(error);
      return null;
    } finally {
      if (this.#worker === worker) this.#becomeIdle();
    }
  }

  cancel(): void {
    this.#worker?.end();
    this.#becomeIdle();
  }

  #becomeIdle(): void {
    this.#worker = null;
    this.progress.value = null;
  }
}

/** Reading and fitting. */
export const mainJob = new Job();

/** Apart from the main job, so that nothing else that the user does drops files that are still opening. */
export const openingJob = new Job();

// These are apart from the main job, so that the user can go on working while they run.
export const evidenceJob = new Job();
export const comparisonJob = new Job();
export const groupsJob = new Job();
export const reviewJob = new Job();
