import { InputError, type Problem } from "../base/problem.ts";
import { TooLittleData } from "../base/too-little-data.ts";

/** An error loses its fields on the way out of a worker, so what the user can put right travels as a value. */
export type Outcome<Value> = { value: Value } | { problems: Problem[] };

function refusal(error: unknown): { problems: Problem[] } {
  if (error instanceof InputError) return { problems: error.problems };
  if (error instanceof TooLittleData) return { problems: [{ message: error.message, fix: "" }] };
  throw error;
}

export function attempt<Value>(action: () => Value): Outcome<Value> {
  try {
    return { value: action() };
  } catch (error) {
    return refusal(error);
  }
}

export function outcomeOf<Value>(work: Promise<Value>): Promise<Outcome<Value>> {
  return work.then((value) => ({ value }), refusal);
}
