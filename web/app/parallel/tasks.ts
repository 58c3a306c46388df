// Work that can go to another thread. Inputs and results are plain values, and no task keeps any state, so
// results do not depend on how many threads there are.
import type { TrialTasks } from "../../analysis/evidence/evaluate.ts";
import { runTrial } from "../../analysis/evidence/trial.ts";
import type { ChainTasks } from "../../analysis/fit/inference/mcmc.ts";
import type { Pool, ShareDone } from "../../base/pool.ts";
import type { Engine } from "../../engine/engine.ts";

export type Tasks = ChainTasks & TrialTasks;
export type TaskPool = Pool<Tasks>;

type Task<Name extends keyof Tasks> = (
  engine: Engine,
  input: Tasks[Name]["input"],
  progress: ShareDone,
) => Promise<Tasks[Name]["result"]>;

const TASKS: { [Name in keyof Tasks]: Task<Name> } = {
  chain: async (engine, input, progress) => engine.sampleChain({ ...input, progress }),
  trial: (engine, input) => runTrial(engine, input, inThisThread(engine)),
};

export function inThisThread(engine: Engine): TaskPool {
  return (name, input, progress) => TASKS[name](engine, input, progress);
}
