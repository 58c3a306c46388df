import { errorOf } from "./errors.ts";
import createModule, { type Calls } from "./generated/engine.js";

/**
 * Every statistic. The types are generated from cpp/bindings, which says what the values mean. Calls keep no
 * state, and throw `InvalidArgument`, `NumericalFailure` or `OutOfMemory`.
 */
export type Engine = Calls;

export async function loadEngine(): Promise<Engine> {
  const module = await createModule();
  const call = (name: keyof Calls, input: unknown): unknown => {
    const stack = module.stackSave();
    try {
      const outcome = module.runCall(name, input);
      if ("failure" in outcome) throw errorOf(name, outcome.failure, outcome.message);
      return outcome.result;
    } finally {
      // What a progress callback throws runs the destructors on its way out, but leaves the stack pointer moved.
      module.stackRestore(stack);
    }
  };
  const calls = module.callNames().map((name) => [name, (input: unknown) => call(name, input)]);
  return Object.fromEntries(calls);
}
