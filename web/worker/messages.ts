// What passes between the page and the worker.
import type { ModelOptions } from "../analysis/options.ts";
import type { ReadAccount } from "../io/account.ts";
import type { ReadOptions } from "../io/columns.ts";
import type { Cuts } from "../io/cuts.ts";
import type { InputFile } from "../io/input-file.ts";
import type { ColumnInspection } from "../io/inspect-columns.ts";
import { InputError, type Problem } from "../io/problem.ts";

/** Everything that the user has chosen. The same inputs give the same results in any worker. */
export interface Inputs {
  /** A cuts file among these is recognised by its header. */
  files: InputFile[];
  columns: NonNullable<ReadOptions["columns"]>;
  time?: string;
  model: ModelOptions;
}

export interface Reading {
  /** Without its entries, which can run to millions and are only ever downloaded. */
  account: Omit<ReadAccount, "entries">;
  simulated: boolean;
  hasDomains: boolean;
  schools: number;
  grades: [lowest: number, highest: number];
  years: [first: number, last: number] | null;
  /** The user's, or else the built-in ones where they apply. */
  cuts: Cuts | null;
}

export interface Check {
  cutsFile: string | null;
  columns: ColumnInspection | null;
  /** Null when there are problems. */
  reading: Reading | null;
  problems: Problem[];
}

export interface ProgressMessage {
  stage: string;
  fraction: number;
}

export type Outcome<Value> = { value: Value } | { problems: Problem[] };

/** An error loses its fields on the way out of a worker, so bad input travels as a value. */
export function attempt<Value>(action: () => Value): Outcome<Value> {
  try {
    return { value: action() };
  } catch (error) {
    if (error instanceof InputError) return { problems: error.problems };
    throw error;
  }
}
