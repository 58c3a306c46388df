// For the Check view.

import { mappingInUse, mappingCsv as mappingText } from "../../io/columns/saved-mapping.ts";
import { accountCsv as accountPieces, cutsCsv as cutsText } from "../../io/exports.ts";
import { checkInputs } from "../check-inputs.ts";
import { held } from "../held.ts";
import type { Check, Inputs } from "../messages.ts";
import { readFiles } from "../read-inputs.ts";
import { loadedAll } from "../stored-files.ts";
import { writeBlob } from "../write-blob.ts";

export { openFiles } from "../open-files.ts";

/** Keeps the cohort, if it is sound, for `analyse`. */
export async function check(inputs: Inputs): Promise<Check> {
  const checked = checkInputs(inputs, await loadedAll(inputs.files));
  held.prepared = checked.prepared;
  return checked.check;
}

export async function accountCsv(inputs: Inputs): Promise<Blob | null> {
  return writeBlob(accountPieces(readFiles(inputs, await loadedAll(inputs.files)).account));
}

export async function mappingCsv(inputs: Inputs): Promise<string> {
  return mappingText(mappingInUse(readFiles(inputs, await loadedAll(inputs.files)).account, inputs.columns));
}

/** Null where no cuts are in use. */
export async function cutsCsv(inputs: Inputs): Promise<string | null> {
  const cuts = (await check(inputs)).reading?.cuts;
  return cuts ? cutsText(cuts) : null;
}
