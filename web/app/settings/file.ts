// One file with every choice that holds from year to year, and no student.

import type { InputFile } from "../../base/input-file.ts";
import { InputError } from "../../base/problem.ts";
import type { ReadAccount } from "../../io/columns/account.ts";
import { firstBytes, textOf } from "../../io/formats/decode.ts";
import type { Settings } from "../request.ts";
import { isBlank } from "./combine.ts";
import { checkSettings, type Lifetime, SETTINGS, settingsWhere } from "./schema.ts";

const FORMAT = "exitcast-settings";
const VERSION = 1;
export const LARGEST_SETTINGS = 5_000_000;

/** As much of them as has one of these lifetimes. */
export function lastingSettings(settings: Settings, lifetimes: Lifetime[]): Settings {
  const kept = Object.entries(settingsWhere(settings, ({ lasts }) => lifetimes.includes(lasts)));
  return Object.fromEntries(
    kept
      .map(([key, value]) => [key, SETTINGS[key as keyof Settings].lastingPart?.(value) ?? value])
      .filter(([, value]) => !isBlank(value)),
  );
}

/** As JSON. `account` tells which rosters listed everyone, and `cutsFile` is kept inside. */
export function settingsText(
  settings: Settings,
  { files }: Pick<ReadAccount, "files">,
  cutsFile?: InputFile,
): string {
  const rosters = files.flatMap(({ kind, headerSet, listsEveryone }) =>
    kind === "roster" ? [[headerSet, listsEveryone ?? false]] : [],
  );
  const all: Settings = {
    ...settings,
    savedColumns: { ...settings.savedColumns, ...settings.columns },
    listsEveryone: { ...settings.listsEveryone, ...Object.fromEntries(rosters) },
    savedCuts: cutsFile ? textOf(cutsFile.bytes) : settings.savedCuts,
  };
  const lasting = lastingSettings(all, ["district", "teachers"]);
  return `${JSON.stringify({ format: FORMAT, version: VERSION, settings: lasting }, null, 2)}\n`;
}

export function isSettingsFile({ bytes }: InputFile): boolean {
  return (
    /^\s*\{/.test(textOf(firstBytes(bytes, 100))) &&
    textOf(firstBytes(bytes, LARGEST_SETTINGS)).includes(`"${FORMAT}"`)
  );
}

export function readSettings(file: InputFile): Settings {
  const refuse = (message: string, fix = "Save the settings again, or correct the file.") =>
    new InputError({ file: file.name, message, fix });
  if (file.bytes.length > LARGEST_SETTINGS || !isSettingsFile(file))
    throw refuse("This is not a settings file.", "Use one that Exitcast saved.");
  let json: { version?: unknown; settings?: unknown };
  try {
    json = JSON.parse(textOf(file.bytes));
  } catch (error) {
    throw error instanceof SyntaxError ? refuse(`The file is damaged. ${error.message}.`) : error;
  }
  if (Number(json.version) > VERSION) throw refuse("A newer Exitcast saved these settings.", "Use that one.");
  checkSettings(json.settings, file.name);
  return json.settings;
}
