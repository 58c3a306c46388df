// What a worker keeps between calls. It holds at most one cohort, and ends with it.
import type { Analysis, CohortWithCuts } from "../app/index.ts";

export const held: { loaded?: CohortWithCuts; analysis?: Analysis } = {};

export function heldCohort(): CohortWithCuts {
  if (!held.loaded) throw new Error("This worker has read no cohort.");
  return held.loaded;
}

export function heldAnalysis(): Analysis {
  if (!held.analysis) throw new Error("This worker has analyzed no cohort.");
  return held.analysis;
}
