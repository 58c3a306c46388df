// Work that can go to another thread. Inputs and results are plain values, and no task keeps any state, so
// results do not depend on how many threads there are.
import type { Engine } from "../../engine/engine.ts";
import type { Chain, ChainInput } from "../../engine/inference-calls.ts";
import { runTrial } from "../evidence/trial.ts";
import type { Pool, Task, Tasks } from "./pool.ts";

const TASKS: { [Name in keyof Tasks]: Task<Name> } = {
  chain: async (engine, input: ChainInput, progress): Promise<Chain> =>
    engine.sampleChain({ ...input, progress }),
  trial: (engine, input) => runTrial(engine, input, inThisThread(engine)),
};

export function inThisThread(engine: Engine): Pool {
  return (name, input, progress) => TASKS[name](engine, input, progress);
}
