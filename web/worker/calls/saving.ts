// Every file that the worker makes is one form of a task's output.

import { type Outcome, outcomeOf, type Request, type Result, run, type Task } from "../../app/index.ts";
import { held } from "../held.ts";
import type { Inputs } from "../messages.ts";
import { host, requestFrom, settingsIn } from "../requests.ts";
import { writeBlob } from "../write-blob.ts";

export { stopWriting } from "../write-blob.ts";

/** A request, the function of its result that writes the file, and what that function is given. */
export type Order = {
  [Name in Task]: Request<Name> & { form: keyof NonNullable<Result<Name>>; given?: string };
}[Task];

type Forms = Record<PropertyKey, (given?: string) => Iterable<string | Uint8Array> | null>;

/** From the analysis that this worker holds, or else from the files. Null if there is no such file, or it was stopped. */
export function make({ form, given, ...request }: Order, inputs: Inputs): Promise<Outcome<Blob | null>> {
  const { analysis } = held;
  const write = async (): Promise<Blob | null> => {
    const source = analysis ? { settings: settingsIn(inputs) } : await requestFrom(inputs);
    const output = await run({ ...request, ...source } as Request<Task>, { ...host, analysis });
    const pieces = (output as unknown as Forms | null)?.[form](given);
    return pieces ? writeBlob(pieces) : null;
  };
  return outcomeOf(write());
}
