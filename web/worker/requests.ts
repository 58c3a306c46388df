import { type Files, type Host, type Settings, settingsBesideModel } from "../app/index.ts";
import { withHelpers } from "./helpers.ts";
import type { Inputs } from "./messages.ts";
import { reportProgress } from "./progress.ts";
import { loadedAll } from "./stored-files.ts";

export const host: Host = { progress: reportProgress, withThreads: withHelpers };

/** While a saved model is in use the page hides the choices that it has settled, and keeps them for later. */
export function settingsIn(inputs: Inputs): Settings {
  return inputs.using ? settingsBesideModel(inputs) : inputs;
}

export async function requestFrom(inputs: Inputs): Promise<{ files: Files; settings: Settings }> {
  return {
    files: {
      results: await loadedAll(inputs.files),
      model: inputs.using,
      reference: inputs.using ? undefined : inputs.startsFrom,
    },
    settings: settingsIn(inputs),
  };
}
