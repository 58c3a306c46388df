// Each of these starts from the files, so that another worker can answer for students meanwhile.

import { type Observed, observe } from "../../analysis/design/observe.ts";
import { compareModels } from "../../analysis/evidence/compare.ts";
import { gatherEvidence } from "../../analysis/evidence/gather.ts";
import { type CohortFiles, readGroupings } from "../../analysis/evidence/groupings.ts";
import { compareGroups } from "../../analysis/evidence/groups.ts";
import type { Comparison, Evidence, GroupComparison, Unavailable } from "../../analysis/evidence/results.ts";
import { LARGEST_SAMPLE, narrowed, sampleOf } from "../../analysis/evidence/sample.ts";
import { withComposite } from "../../analysis/report/compare-rules.ts";
import { describeProblem, InputError } from "../../base/problem.ts";
import { TooLittleData } from "../../base/too-little-data.ts";
import { type Engine, loadEngine } from "../../engine/engine.ts";
import { withHelpers } from "../helpers.ts";
import type { Inputs } from "../messages.ts";
import { reportProgress as progress } from "../progress.ts";
import { prepare, readFiles } from "../read-inputs.ts";
import { loadedAll } from "../stored-files.ts";

/** A very large cohort is sampled. */
async function observeInputs(
  inputs: Inputs,
): Promise<{ engine: Engine; observed: Observed; source: CohortFiles }> {
  const engine = await loadEngine();
  const read = readFiles(inputs, await loadedAll(inputs.files));
  const { cohort, cuts } = prepare(read, inputs);
  const { studentIds } = cohort;
  const only =
    studentIds.length > LARGEST_SAMPLE
      ? new Set(Array.from(sampleOf(cohort), (student) => studentIds[student]))
      : undefined;
  const observed = observe(engine, narrowed(cohort, only), withComposite(cohort, cuts, inputs.composite));
  return { engine, observed, source: { ...read.source, only } };
}

export async function evidence(inputs: Inputs): Promise<Evidence> {
  const { engine, observed, source } = await observeInputs(inputs);
  const groupings = readGroupings(engine, observed.cohort, source);
  return withHelpers(engine, observed.cohort, (pool) =>
    gatherEvidence(engine, observed, inputs.model, { pool, groupings, progress }),
  );
}

export async function modelComparison(inputs: Inputs): Promise<Comparison | Unavailable> {
  const { engine, observed } = await observeInputs(inputs);
  return withHelpers(engine, observed.cohort, (pool) =>
    compareModels(engine, observed, inputs.model, pool, progress),
  ).catch(asReason);
}

export async function groupComparison(
  inputs: Inputs,
  column: string,
): Promise<GroupComparison | Unavailable> {
  const { engine, observed, source } = await observeInputs(inputs);
  return withHelpers(engine, observed.cohort, (pool) =>
    compareGroups(engine, observed, inputs.model, { source, column, pool, progress }),
  ).catch(asReason);
}

function asReason(error: unknown): Unavailable {
  if (error instanceof TooLittleData) return { reason: error.message };
  if (error instanceof InputError) return { reason: describeProblem(error.problems[0]) };
  throw error;
}
