// What a worker keeps between calls. It holds at most one cohort, and ends with it.
import type { Analysis } from "../app/findings.ts";
import type { Prepared } from "./read-inputs.ts";

export const held: { prepared?: Prepared; analysis?: Analysis } = {};

export function prepared(): Prepared {
  if (!held.prepared) throw new Error("This worker has read no cohort.");
  return held.prepared;
}

export function analysed(): Analysis {
  if (!held.analysis) throw new Error("This worker has analysed no cohort.");
  return held.analysis;
}
