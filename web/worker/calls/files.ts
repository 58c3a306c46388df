// For the Check view.

import { type Check, outcomeOf, run } from "../../app/index.ts";
import { held } from "../held.ts";
import type { Inputs } from "../messages.ts";
import { host, requestFrom } from "../requests.ts";
import { writeBlob } from "../write-blob.ts";

export { mappingCsv } from "../../app/index.ts";
export { openFiles } from "../open-files.ts";

/** Keeps the cohort, if it is sound, for `analyse`. */
export async function check(inputs: Inputs): Promise<Check> {
  const { data, loaded } = await run({ task: "check", ...(await requestFrom(inputs)) }, host);
  held.loaded = loaded;
  const { files, unopened = [] } = inputs;
  const isAllUnopened = unopened.length > 0 && files.length === 0;
  return { ...data, problems: isAllUnopened ? unopened : [...unopened, ...data.problems] };
}

export async function accountCsv(inputs: Inputs): Promise<Blob | null> {
  return writeBlob((await run({ task: "account", ...(await requestFrom(inputs)) }, host)).csv("account"));
}

/** Null where no cuts are in use, or they are at fault. */
export async function cutsCsv(inputs: Inputs): Promise<Blob | null> {
  const cuts = await outcomeOf(run({ task: "cuts", ...(await requestFrom(inputs)) }, host));
  return "value" in cuts && cuts.value ? writeBlob(cuts.value.csv()) : null;
}
