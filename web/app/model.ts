// The one way from observed data to a fit and a `Forecaster`. use-model.ts has the one from a saved model.

import { type Observed, observe } from "../analysis/design/observe.ts";
import { fitObserved } from "../analysis/fit/fit.ts";
import { refineFit } from "../analysis/fit/inference/refine.ts";
import type { FittedModel } from "../analysis/fit/results.ts";
import type { Reference } from "../analysis/forecast/adjust-reference.ts";
import type { Forecaster } from "../analysis/forecast/forecaster.ts";
import { fitIfEnough, learnForecaster } from "../analysis/forecast/learn.ts";
import { saveModel } from "../analysis/saved/save-model.ts";
import type { AboutModel } from "../analysis/students/results.ts";
import type { Cohort } from "../cohort/cohort.ts";
import type { Engine } from "../engine/engine.ts";
import { inThisThread, type TaskPool } from "./parallel/tasks.ts";
import { chooseReference } from "./reference.ts";
import type { CohortWithCuts, Context, Settings } from "./request.ts";
import { withTeachersSettings } from "./settings/teachers.ts";

/** A cohort with what forecasts it, wherever that came from. */
export interface CohortModel {
  observed: Observed;
  forecaster: Forecaster;
  /** Null for a saved model, and where a reference serves files that are too small for a fit. */
  fitted: FittedModel | null;
  /** As it stood before the files adjusted it. A saved model does not keep it. */
  reference?: Reference | null;
  savedModel: (AboutModel & { oneTestEach: boolean }) | null;
  notes: string[];
}

export function withPool<Result>(
  { engine, host }: Context,
  cohort: Cohort,
  work: (pool: TaskPool) => Promise<Result>,
): Promise<Result> {
  return host.withThreads ? host.withThreads(engine, cohort, work) : work(inThisThread(engine));
}

export function observeLoaded({ engine }: Context, { cohort, observed }: CohortWithCuts): Observed {
  return observed ?? observe(engine, cohort);
}

/** The final fit, by the chosen method. A fit that did not converge is returned too. */
export async function fitJointModel(context: Context, observed: Observed): Promise<FittedModel> {
  const { engine, settings, host } = context;
  const options = settings.model ?? {};
  const first = fitObserved(engine, observed, options, host.progress);
  const fitted = await withPool(context, observed.cohort, (pool) =>
    refineFit(engine, first, options, pool, host.progress),
  );
  host.onNotes?.(fitted.summary.notes);
  host.onStep?.(`Method: ${fitted.summary.inference.account}`);
  return fitted;
}

/** Null where a reference can serve without one. */
export function fitBesideReference(context: Context, observed: Observed): Promise<FittedModel | null> {
  return fitIfEnough(chooseReference(context, observed), () => fitJointModel(context, observed));
}

/** Throws `TooLittleData` if the fit did not converge. */
export function buildForecaster(
  context: Context,
  observed: Observed,
  fitted: FittedModel | null,
): CohortModel {
  const { engine, host } = context;
  const reference = chooseReference(context, observed);
  const forecaster = learnForecaster(engine, observed, { fitted, reference }, host.progress);
  if (!fitted) host.onNotes?.(observed.notes);
  return {
    observed,
    forecaster,
    fitted,
    reference,
    savedModel: null,
    notes: (fitted?.summary ?? observed).notes,
  };
}

/** As JSON, with the settings that go to teachers. */
export function saveForecaster(
  engine: Engine,
  { fitted, forecaster }: CohortModel,
  settings: Settings,
): string {
  if (!fitted) throw new Error("Only a model that was fitted here can be saved.");
  return withTeachersSettings(
    saveModel(engine, fitted, forecaster, {
      timeColumn: settings.time,
      publisher: settings.publisher ?? settings.districtName,
    }),
    settings,
    fitted.observed.cohort,
  );
}
