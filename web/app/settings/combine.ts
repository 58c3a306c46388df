// How chosen settings meet saved ones, and those of a saved model.

import type { InputFile } from "../../base/input-file.ts";
import { InputError } from "../../base/problem.ts";
import type { Settings } from "../request.ts";
import { SETTINGS, settingsWhere } from "./schema.ts";

const hasValue = (value: unknown): boolean => value !== undefined;

/** As a front end leaves a setting that the user has not touched. Null is a choice. */
export function isBlank(value: unknown): boolean {
  if (typeof value !== "object" || value === null) return value === undefined || value === "";
  return !Object.values(value).some(hasValue);
}

function joined(saved: unknown, chosen: object): object {
  if (Array.isArray(chosen)) return [...((saved as unknown[]) ?? []), ...chosen];
  return {
    ...(saved as object),
    ...Object.fromEntries(Object.entries(chosen).filter(([, one]) => hasValue(one))),
  };
}

/** What is `chosen` now takes the place of what was saved, and of whatever was saved that it contradicts. */
export function overSaved(saved: Settings, chosen: Settings, hasCutsFile = false): Settings {
  const given = Object.entries(settingsWhere(chosen)) as [keyof Settings, object][];
  const replacing = [...given.map(([key]) => key), ...(hasCutsFile ? (["savedCuts"] as const) : [])];
  const lapsed: string[] = replacing.flatMap((key) => SETTINGS[key].replaces ?? []);
  return Object.fromEntries([
    ...Object.entries(saved).filter(([key]) => !lapsed.includes(key)),
    ...given.map(([key, value]) => [key, SETTINGS[key].joinsSaved ? joined(saved[key], value) : value]),
  ]);
}

/** Without those that a saved model has settled. */
export function settingsBesideModel(settings: Settings): Settings {
  return settingsWhere(settings, ({ settledByModel }) => !settledByModel);
}

export function checkSettingsBesideModel(settings: Settings, cutsFile: InputFile | undefined): void {
  if (cutsFile) {
    throw new InputError({
      file: cutsFile.name,
      message: "This file holds cut scores, and the saved model has its own.",
      fix: "Remove the file, or do without the model.",
    });
  }
  // A seed, or the definition that the model was fitted with, may come with every command, and does no harm.
  const chosen = { ...settings, definition: undefined, model: { ...settings.model, seed: undefined } };
  if (Object.values(settingsWhere(chosen, ({ settledByModel }) => settledByModel)).every(isBlank)) return;
  throw new InputError({
    message: "A saved model has its own cut scores, exit rule and model options.",
    fix: "Leave those out, or do without the model.",
  });
}
