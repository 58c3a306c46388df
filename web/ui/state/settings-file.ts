// Saving every choice in one file, and taking them from one that is added.

import { GIVEN_TARGETS } from "../../analysis/targets/rules.ts";
import { attempt } from "../../app/outcome.ts";
import type { Settings } from "../../app/request.ts";
import {
  isSettingsFile,
  LARGEST_SETTINGS,
  lastingSettings,
  readSettings,
  settingsText,
} from "../../app/settings/file.ts";
import { settingsWhere } from "../../app/settings/schema.ts";
import type { InputFile } from "../../base/input-file.ts";
import type { Problem } from "../../base/problem.ts";
import type { Inputs } from "../../worker/messages.ts";
import type { PickedFile } from "../picked-files.ts";
import { saveFile } from "../save-file.ts";
import { choices, choose, takeChoices } from "./choices.ts";
import { draft } from "./draft.ts";
import { failure } from "./failure.ts";

interface Taken {
  others: PickedFile[];
  saved: { name: string; settings: Settings } | null;
}

const inputFile = async (name: string, blob: Blob): Promise<InputFile> => ({
  name,
  bytes: new Uint8Array(await blob.arrayBuffer()),
});

/** Finds the settings among the files, also inside a folder. */
export async function takeSettings(picked: PickedFile[]): Promise<Taken | { problems: Problem[] }> {
  const found: InputFile[] = [];
  for (const { path, file } of picked) {
    if (!/\.json$/i.test(path) || !file || file.size > LARGEST_SETTINGS) continue;
    // One that cannot be opened is reported with the other files.
    const opened = await inputFile(path, file).catch(() => null);
    if (opened && isSettingsFile(opened)) found.push(opened);
  }
  const [file, another] = found;
  if (!file) return { others: picked, saved: null };
  if (another)
    return {
      problems: [
        { file: another.name, message: `${file.name} holds settings too.`, fix: "Add one of them." },
      ],
    };
  const read = attempt(() => readSettings(file));
  if ("problems" in read) return read;
  return {
    others: picked.filter(({ path }) => path !== file.name),
    saved: { name: file.name, settings: read.value },
  };
}

/** They take the place of every choice that a settings file can hold. Without any, those go back to the usual. */
export function applySettings(inputs: Inputs, saved: Taken["saved"]): Inputs {
  const settings = saved?.settings ?? {};
  takeChoices(settings);
  const earlier = Object.keys(
    settingsWhere(inputs, ({ lasts, settledByModel }) => lasts !== "run" || settledByModel),
  );
  return {
    ...inputs,
    ...Object.fromEntries(earlier.map((key) => [key, undefined])),
    model: {},
    ...settingsWhere(settings, ({ afterFit }) => !afterFit),
    settingsFile: saved?.name,
  };
}

export async function downloadSettings(): Promise<void> {
  if (!draft.value) return;
  const { inputs, check } = draft.value;
  const cuts = inputs.files.find(({ name }) => name === check.cutsFile);
  const text = settingsText(
    { ...inputs, ...choices.value },
    check.reading?.account ?? { files: [] },
    cuts && (await inputFile(cuts.name, cuts.blob)),
  );
  saveFile("exitcast-settings.json", text, "application/json");
}

/** For a saved page, so that a teacher's targets and family pages are the district's. A file of targets stays behind. */
export function settingsForTeachers(): string {
  const { target, ...shared } = lastingSettings(choices.value, ["teachers"]);
  return settingsText({ ...shared, target: target === GIVEN_TARGETS ? undefined : target }, { files: [] });
}

export function takeEmbeddedSettings(file: InputFile): void {
  const read = attempt(() => readSettings(file));
  if ("problems" in read) failure.value = { refused: read.problems };
  else choose(read.value);
}
