import { attempt } from "../../app/outcome.ts";
import type { SkippedFile } from "../../base/input-file.ts";
import type { Problem } from "../../base/problem.ts";
import type { FileAccount } from "../../io/columns/account.ts";
import { checkFileSizes } from "../../io/formats/limits.ts";
import { isAmong, isHidden, isReadable, NOT_READABLE } from "../../io/formats/packed/file-names.ts";
import type { Inputs } from "../../worker/messages.ts";
import type { StoredFile } from "../../worker/stored-files.ts";
import { type PickedFile, pickedFrom } from "../picked-files.ts";
import { choose } from "./choices.ts";
import { checkInputs, type Draft, draft, latestInputs, ownInputs } from "./draft.ts";
import { failure, reportFailure } from "./failure.ts";
import { withAdded } from "./file-changes.ts";
import { openingJob } from "./job.ts";
import { analyse } from "./results.ts";
import { loadedModel, takeModel } from "./saved-model.ts";
import { applySettings, takeSettings } from "./settings-file.ts";

interface Admitted {
  wanted: PickedFile[];
  skipped: SkippedFile[];
  problems: Problem[];
}

/** Nothing is admitted if it would take the files that are kept past the limits. */
function admit(picked: PickedFile[], kept: StoredFile[]): Admitted {
  const visible = picked.filter(({ path, inFolder }) => !(inFolder && isHidden(path)));
  const isWanted = ({ path, inFolder }: PickedFile) => !inFolder || isReadable(path);
  const wanted = visible.filter(isWanted);
  const skipped = visible
    .filter((file) => !isWanted(file))
    .map(({ path }) => ({ name: path, reason: NOT_READABLE }));
  const sizes = [...kept.map(({ blob }) => blob.size), ...wanted.map(({ file }) => file?.size ?? 0)];
  const fits = attempt(() =>
    checkFileSizes(sizes, wanted.length === 1 ? wanted[0].path : "The files just added"),
  );
  return "problems" in fits ? { wanted: [], skipped: [], ...fits } : { wanted, skipped, problems: [] };
}

/** Null where there is nothing new to check. `base` is asked again after each wait, since choices go on meanwhile. */
async function open(added: PickedFile[], base: () => Inputs): Promise<Inputs | null> {
  const taken = await takeSettings(added);
  if ("problems" in taken) {
    failure.value = { refused: taken.problems };
    return null;
  }
  const picked = await takeModel(taken.others);
  if (!picked) return null;
  const using = loadedModel.value?.file;
  const settled = (inputs: Inputs): Inputs => ({
    ...(taken.saved ? applySettings(inputs, taken.saved) : inputs),
    using,
  });
  if (picked.length === 0 && added.length > 0)
    return base().files.length > 0 || taken.saved ? settled(base()) : null;
  const paths = picked.map(({ path }) => path);
  const admitted = admit(
    picked,
    base().files.filter(({ name }) => !isAmong(name, paths)),
  );
  const opened = await openingJob.run("Opening your files", (service) =>
    service.openFiles(admitted.wanted.map(({ path, file }) => ({ name: path, blob: file }))),
  );
  if (!opened) return null;
  opened.skipped.push(...admitted.skipped);
  opened.problems.push(...admitted.problems);
  return withAdded(settled(base()), paths, opened, draft.value?.check);
}

let opening: Promise<unknown> = Promise.resolve();

/** Additions take turns, so that each joins the one before it. */
async function addTo(base: () => Inputs, picked: PickedFile[]): Promise<void> {
  const before = draft.value;
  const turn = opening
    .then(() => open(picked, base))
    .then((inputs) => ({ checking: inputs && checkInputs(inputs) }));
  opening = turn.catch(reportFailure);
  await (await turn).checking;
  const after = draft.value;
  if (!after || after === before || after.inputs !== latestInputs()) return;
  // Whoever adds the state's own targets means them to be used.
  if (after.check.targetsFile && after.check.targetsFile !== before?.check.targetsFile)
    choose({ target: undefined });
  if (leavesNothingToAsk(after)) await analyse();
}

function leavesNothingToAsk({ inputs, check: { problems, reading } }: Draft): boolean {
  const isOpen = ({ kind, listsEveryone }: FileAccount): boolean =>
    kind === "roster" && listsEveryone === null;
  return inputs.settingsFile !== undefined && problems.length === 0 && !reading?.account.files.some(isOpen);
}

/** To the user's own files, even while an example is showing. */
export function addOwnFiles(picked: PickedFile[]): Promise<void> {
  return addTo(ownInputs, picked);
}

export function addFiles(picked: PickedFile[]): Promise<void> {
  return addTo(latestInputs, picked);
}

export function pastedFile(text: string): PickedFile[] {
  const isFree = (name: string) => ownInputs().files.every((file) => file.name !== name);
  let name = "Pasted cells";
  for (let number = 2; !isFree(name); number++) name = `Pasted cells ${number}`;
  return pickedFrom([new File([text], name)]);
}
