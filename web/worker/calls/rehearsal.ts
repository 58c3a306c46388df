// A browser compiles code as it first runs, which for a class takes longer than the work. So a worker that is waiting
// goes through an example. Nothing of it is kept.

import { listingOf, reportBeforeForecasts, run } from "../../app/index.ts";
import type { InputFile } from "../../base/input-file.ts";
import { lastingHost } from "../requests.ts";

/** It stops after any step during which the worker was given real work. */
export async function rehearse(results: InputFile[]): Promise<void> {
  let isWanted = true;
  addEventListener("message", () => (isWanted = false), { once: true });
  const goesOn = async (): Promise<boolean> => {
    await new Promise((resolve) => setTimeout(resolve));
    return isWanted;
  };
  const { engine } = await lastingHost();
  if (!(await goesOn())) return;
  const { loaded } = await run({ task: "check", files: { results } }, { engine });
  if (!loaded || !(await goesOn())) return;
  const first = reportBeforeForecasts(engine, loaded, {});
  if (first) listingOf(first);
  if (await goesOn()) await run({ task: "analysis" }, { engine, loaded });
}
