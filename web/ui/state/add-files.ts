import { attempt } from "../../app/outcome.ts";
import type { SkippedFile } from "../../base/input-file.ts";
import type { Problem } from "../../base/problem.ts";
import { checkFileSizes } from "../../io/formats/limits.ts";
import { isHidden, isReadable, NOT_READABLE } from "../../io/formats/packed/file-names.ts";
import type { Inputs } from "../../worker/messages.ts";
import type { StoredFile } from "../../worker/stored-files.ts";
import { type PickedFile, pickedFrom } from "../picked-files.ts";
import { changeInputs, checkInputs, latestInputs, NO_INPUTS } from "./draft.ts";
import { mainJob } from "./job.ts";
import { loadedModel, takeModel } from "./saved-model.ts";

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

/** A file replaces one of the same name, and all that came out of it, so a corrected copy keeps the user's choices. */
async function addTo(inputs: Inputs, added: PickedFile[]): Promise<void> {
  const picked = await takeModel(added);
  if (!picked) return;
  const using = loadedModel.value?.file;
  if (picked.length === 0 && added.length > 0)
    return inputs.files.length > 0 ? changeInputs({ using }) : undefined;
  const isFrom = (name: string, path: string) => name === path || name.startsWith(`${path}/`);
  const isRepicked = (name = "") => picked.some(({ path }) => isFrom(name, path));
  const admitted = admit(
    picked,
    inputs.files.filter(({ name }) => !isRepicked(name)),
  );
  const opened = await mainJob.run("Opening your files", (service) =>
    service.openFiles(admitted.wanted.map(({ path, file }) => ({ name: path, blob: file }))),
  );
  if (!opened) return;
  // A copy that could not be opened replaces nothing.
  const replaced = picked.filter(({ path }) => opened.files.some(({ name }) => isFrom(name, path)));
  const kept = inputs.files.filter(({ name }) => !replaced.some(({ path }) => isFrom(name, path)));
  await checkInputs({
    ...inputs,
    using,
    files: [...kept, ...opened.files],
    // It was said of other files.
    coverage: undefined,
    replaced: inputs.files.filter((file) => !kept.includes(file)).map(({ name }) => name),
    columns: { ...inputs.columns, ...opened.columns },
    skipped: [
      ...(inputs.skipped ?? []).filter(({ name }) => !isRepicked(name)),
      ...admitted.skipped,
      ...opened.skipped,
    ],
    unopened: [
      ...(inputs.unopened ?? []).filter(({ file }) => !isRepicked(file)),
      ...admitted.problems,
      ...opened.problems,
    ],
  });
}

export function openFiles(picked: PickedFile[]): Promise<void> {
  return addTo(NO_INPUTS, picked);
}

export function addFiles(picked: PickedFile[]): Promise<void> {
  return addTo(latestInputs(), picked);
}

export function pastedFile(text: string): PickedFile[] {
  const isFree = (name: string) => latestInputs().files.every((file) => file.name !== name);
  let name = "Pasted cells";
  for (let number = 2; !isFree(name); number++) name = `Pasted cells ${number}`;
  return pickedFrom([new File([text], name)]);
}

/** Where a copy could not be opened, this withdraws the copy and keeps the original. */
export function removeFile(name: string): Promise<void> {
  const { files, unopened = [] } = latestInputs();
  if (unopened.some(({ file }) => file === name)) {
    return changeInputs({ unopened: unopened.filter(({ file }) => file !== name) });
  }
  return changeInputs({
    files: files.filter((file) => file.name !== name),
    test: undefined,
    scale: undefined,
    coverage: undefined,
  });
}
