import type { Engine } from "../../engine/engine.ts";
import type { Chain, ChainInput } from "../../engine/inference-calls.ts";
import type { TrialInput, TrialResult } from "../evidence/results.ts";

export interface Tasks {
  chain: { input: ChainInput; result: Chain };
  trial: { input: TrialInput; result: TrialResult };
}

export type ShareDone = (share: number) => void;

export type Task<Name extends keyof Tasks> = (
  engine: Engine,
  input: Tasks[Name]["input"],
  progress: ShareDone,
) => Promise<Tasks[Name]["result"]>;

/** Runs a task as soon as a thread is free. */
export type Pool = <Name extends keyof Tasks>(
  name: Name,
  input: Tasks[Name]["input"],
  progress: ShareDone,
) => Promise<Tasks[Name]["result"]>;

/** Results are in the order of `inputs`. */
export function runAll<Name extends keyof Tasks>(
  pool: Pool,
  name: Name,
  inputs: Tasks[Name]["input"][],
  progress: ShareDone,
): Promise<Tasks[Name]["result"][]> {
  const shares = inputs.map(() => 0);
  progress(0);
  return Promise.all(
    inputs.map(async (input, index) => {
      const report = (share: number): void => {
        shares[index] = share;
        progress(shares.reduce((sum, one) => sum + one) / shares.length);
      };
      const result = await pool(name, input, report);
      report(1);
      return result;
    }),
  );
}
