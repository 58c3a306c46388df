import { attempt } from "../../app/outcome.ts";
import type { SkippedFile } from "../../base/input-file.ts";
import type { Problem } from "../../base/problem.ts";
import { faultsIn } from "../../io/class/class-tables.ts";
import { latestSpring } from "../../io/class/typed-class.ts";
import { checkFileSizes } from "../../io/formats/limits.ts";
import {
  isAmong,
  isDocument,
  isHidden,
  isReadable,
  NOT_READABLE,
} from "../../io/formats/packed/file-names.ts";
import type { Inputs } from "../../worker/messages.ts";
import type { Opened } from "../../worker/open-files.ts";
import type { StoredFile } from "../../worker/stored-files.ts";
import { type PickedFile, pickedFrom } from "../picked-files.ts";
import { draft, latestInputs, ownInputs } from "./draft.ts";
import { failure, reportFailure } from "./failure.ts";
import { withAdded } from "./file-changes.ts";
import { openingJob } from "./job.ts";
import { proceedWith } from "./results.ts";
import { goTo, route } from "./route.ts";
import { loadedModel, takeModel } from "./saved-model.ts";
import { applySettings, takeSettings } from "./settings-file.ts";
import { classSettings, classTest, takeClass, typedClass, withTypedClass } from "./typed-class.ts";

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

/** The memory that larger files take to open is given back at once, by ending the worker. */
const LIGHT_BYTES = 10e6;

/** Null if it was cancelled. */
async function openTables(picked: PickedFile[], loaded: StoredFile[]): Promise<Opened | null> {
  const paths = picked.map(({ path }) => path);
  const { wanted, skipped, problems } = admit(
    picked,
    loaded.filter(({ name }) => !isAmong(name, paths)),
  );
  const bytes = wanted.reduce((sum, { file }) => sum + (file?.size ?? 0), 0);
  const opened = await openingJob[bytes <= LIGHT_BYTES ? "runLightly" : "run"](
    "Opening your files",
    (service) => service.openFiles(wanted.map(({ path, file }) => ({ name: path, blob: file }))),
  );
  opened?.skipped.push(...skipped);
  opened?.problems.push(...problems);
  return opened;
}

/** Null where there is nothing new to check. `base` is asked again after each wait, since choices go on meanwhile. */
async function open(added: PickedFile[], base: () => Inputs): Promise<Inputs | null> {
  const tables = added.filter(({ path }) => !isDocument(path));
  const opened = await openTables(tables, base().files);
  if (!opened) return null;
  const packed = opened.documents.map(({ name, bytes }) => ({
    path: name,
    inFolder: true,
    file: new File([bytes as BlobPart], name),
  }));
  const documents = [...added.filter((file) => !tables.includes(file)), ...packed];
  const taken = await takeSettings(documents.filter(({ path, inFolder }) => !(inFolder && isHidden(path))));
  if ("problems" in taken) {
    failure.value = { refused: taken.problems };
    return null;
  }
  const unused = await takeModel(taken.others);
  if (!unused) return null;
  const isAtClass = route.value.view === "class";
  const inputs = {
    ...(taken.saved ? applySettings(base(), taken.saved) : base()),
    ...(isAtClass && !taken.saved && classSettings(base())),
    using: loadedModel.value?.file,
  };
  const isOnly = opened.files.length === 1 && opened.problems.length === 0;
  const ofClass = isOnly && (await takeClass(opened.files[0], isAtClass));
  if (ofClass) {
    // Last year's class waits for this spring's results.
    const isReady = ofClass === "saved" && classTest.value && typedClass.value.spring >= latestSpring();
    if (isReady && faultsIn(typedClass.value).length === 0) return withTypedClass(inputs);
    if (!isAtClass) goTo({ view: "class" });
    return null;
  }
  if (tables.length + unused.length === 0 && added.length > 0)
    return inputs.files.length > 0 || taken.saved ? inputs : null;
  opened.skipped.push(...unused.map(({ path }) => ({ name: path, reason: NOT_READABLE })));
  const paths = [...tables, ...unused].map(({ path }) => path);
  return withAdded(inputs, paths, opened, draft.value?.check);
}

let opening: Promise<unknown> = Promise.resolve();

/** Additions take turns, so that each joins the one before it. */
async function addTo(base: () => Inputs, picked: PickedFile[]): Promise<void> {
  const turn = opening
    .then(() => open(picked, base))
    .then((inputs) => ({ checking: inputs && proceedWith(inputs) }));
  opening = turn.catch(reportFailure);
  await (await turn).checking;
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
