// Each of these starts from the files, so that another worker can answer for students meanwhile.

import {
  type Comparison,
  type Evidence,
  type GroupComparison,
  outcomeOf,
  type Review,
  run,
  type Unavailable,
} from "../../app/index.ts";
import { describeProblem } from "../../base/problem.ts";
import type { Inputs } from "../messages.ts";
import { host, requestFrom } from "../requests.ts";

export async function evidence(inputs: Inputs, holdOutStudents = false): Promise<Evidence> {
  return (
    await run({ task: "evidence", sample: true, holdOutStudents, ...(await requestFrom(inputs)) }, host)
  ).data;
}

export async function modelComparison(inputs: Inputs): Promise<Comparison | Unavailable> {
  return orReason(run({ task: "compare", sample: true, ...(await requestFrom(inputs)) }, host));
}

export async function groupComparison(inputs: Inputs, by: string): Promise<GroupComparison | Unavailable> {
  return orReason(run({ task: "groups", by, sample: true, ...(await requestFrom(inputs)) }, host));
}

export async function review(inputs: Inputs): Promise<{ review: Review; notes: string[] } | Unavailable> {
  const work = run({ task: "review", ...(await requestFrom(inputs)) }, host);
  return orReason(work.then((output) => ({ data: { review: output.review, notes: output.data.notes } })));
}

async function orReason<Data>(work: Promise<{ data: Data }>): Promise<Data | Unavailable> {
  const outcome = await outcomeOf(work);
  return "value" in outcome ? outcome.value.data : { reason: describeProblem(outcome.problems[0]).trim() };
}
