import { OutOfMemory } from "../base/out-of-memory.ts";
import type { Failure } from "./generated/engine.js";

/** A call was made wrongly: a field is missing or misnamed, or sizes disagree. */
export class InvalidArgument extends Error {
  override name = "InvalidArgument";
}

/** The call was well formed, and its numbers give no result, as when a matrix turns out singular. */
export class NumericalFailure extends Error {
  override name = "NumericalFailure";
}

export function errorOf(call: string, failure: Failure, message: string): Error {
  if (failure === "outOfMemory") return new OutOfMemory();
  const kinds = { invalidArgument: InvalidArgument, numerical: NumericalFailure, internal: Error };
  return new kinds[failure](`${call}: ${message}`);
}
