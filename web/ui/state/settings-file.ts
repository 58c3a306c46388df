// Saving every choice in one file, and taking them from one that is added.

import { attempt } from "../../app/outcome.ts";
import type { Settings } from "../../app/request.ts";
import { isSettingsFile, LARGEST_SETTINGS, readSettings } from "../../app/settings/file.ts";
import { settingsWhere } from "../../app/settings/schema.ts";
import type { InputFile } from "../../base/input-file.ts";
import type { Problem } from "../../base/problem.ts";
import type { Inputs } from "../../worker/messages.ts";
import type { PickedFile } from "../picked-files.ts";
import { chosen, takeChoices } from "./choices.ts";
import { downloadFromFiles, latestInputs } from "./draft.ts";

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

export function downloadSettings(): Promise<void> {
  const inputs = { ...latestInputs(), ...chosen.value };
  return downloadFromFiles("exitcast-settings.json", { task: "account", form: "settings" }, inputs);
}
