import { type Command, Option } from "commander";
import type { Observed } from "../analysis/design/observe.ts";
import type { FitSummary } from "../analysis/fit/results.ts";
import { type Forecasts, forecastStudents } from "../analysis/report/current-forecasts.ts";
import { aboutModel } from "../analysis/saved/about.ts";
import type { SavedModel } from "../analysis/saved/format.ts";
import { readModel } from "../analysis/saved/read-model.ts";
import { forecastUsing } from "../app/use-model.ts";
import { type Engine, loadEngine } from "../engine/engine.ts";
import { loadFiles } from "./disk.ts";
import { fitFiles } from "./fit-files.ts";
import { loadInput } from "./load-input.ts";
import type { ModelFlags } from "./options.ts";
import { progressReporter, tell, tellNotes } from "./terminal.ts";

/** What a saved model has settled already. */
const SETTLED = [
  ...["model", "method", "priors", "link", "growth", "hazard", "time"],
  ...["cuts", "exitRule", "weights", "compositeCut", "minimumLevel"],
];

export function addUsingOption(command: Command): Command {
  return command.addOption(
    new Option("--using <model>", "forecast from a saved model, and fit nothing").conflicts(SETTLED),
  );
}

interface ForecastFiles {
  engine: Engine;
  observed: Observed;
  forecasts: Forecasts;
  model: FitSummary["model"];
  notes: string[];
}

/** From a saved model, or else from a fit to the files. Null if that fit did not converge. */
export async function forecastFiles(
  paths: string[],
  flags: ModelFlags,
  years: number,
): Promise<ForecastFiles | null> {
  if (flags.using !== undefined) {
    const saved = readModel((await loadFiles([flags.using]))[0]);
    tell(`Using ${aboutModel(saved).description}.`);
    const { cohort } = await loadInput(paths, flags, [], saved);
    const engine = await loadEngine();
    const { observed, forecasts } = forecastUsing(engine, saved, cohort, {
      years,
      progress: progressReporter(),
    });
    tellNotes(forecasts.notes);
    return { engine, observed, forecasts, model: choicesIn(saved), notes: forecasts.notes };
  }
  const { engine, fitted } = await fitFiles(paths, flags);
  const { converged, model, notes } = fitted.summary;
  if (!converged) {
    tell("A fit that did not converge gives no forecasts.");
    return null;
  }
  const forecasts = forecastStudents(engine, fitted, years, progressReporter());
  tellNotes(forecasts.notes);
  return { engine, observed: fitted.observed, forecasts, model, notes: [...notes, ...forecasts.notes] };
}

function choicesIn({
  model: { name, method, priors, link, growth, hazard, seed },
}: SavedModel): FitSummary["model"] {
  return {
    model: name,
    // Only a label here, and a later Exitcast may have methods that this one lacks.
    method: method as FitSummary["model"]["method"],
    priors,
    link,
    growth: growth.formula,
    hazard: hazard?.formula ?? null,
    seed,
  };
}
