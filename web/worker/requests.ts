import {
  type Engine,
  type Files,
  type Host,
  loadEngine,
  type Settings,
  settingsBesideModel,
} from "../app/index.ts";
import { withHelpers } from "./helpers.ts";
import type { Inputs } from "./messages.ts";
import { reportProgress } from "./progress.ts";
import { loadedAll } from "./stored-files.ts";

/** A request with this host loads an engine of its own, whose memory is free again afterwards. */
export const host: Host = { progress: reportProgress, withThreads: withHelpers };

let loading: Promise<Engine> | undefined;

/** With the engine that stays as long as the worker does. */
export async function lastingHost(): Promise<Host & { engine: Engine }> {
  loading ??= loadEngine();
  return { ...host, engine: await loading };
}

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
