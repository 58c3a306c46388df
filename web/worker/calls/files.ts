// For the Files view.

import { type Check, run } from "../../app/index.ts";
import { held } from "../held.ts";
import type { Inputs } from "../messages.ts";
import { lastingHost, requestFrom } from "../requests.ts";

export { openFiles } from "../open-files.ts";

/** Keeps the cohort, if it is sound, for `analyse`. */
export async function check(inputs: Inputs): Promise<Check> {
  const { data, loaded } = await run({ task: "check", ...(await requestFrom(inputs)) }, await lastingHost());
  held.loaded = loaded;
  const { files, unopened = [] } = inputs;
  const isAllUnopened = unopened.length > 0 && files.length === 0;
  return { ...data, problems: isAllUnopened ? unopened : [...unopened, ...data.problems] };
}
