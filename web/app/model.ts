// The one way from observed data to a fit and a `Forecaster`. use-model.ts has the one from a saved model.

import { type Observed, observe } from "../analysis/design/observe.ts";
import type { Progress } from "../analysis/design/options.ts";
import { fitObserved } from "../analysis/fit/fit.ts";
import { refineFit } from "../analysis/fit/inference/refine.ts";
import type { FittedModel } from "../analysis/fit/results.ts";
import { type Forecaster, trainForecaster } from "../analysis/forecast/forecaster.ts";
import { saveModel } from "../analysis/saved/save-model.ts";
import type { AboutModel } from "../analysis/students/results.ts";
import type { Cohort } from "../cohort/cohort.ts";
import type { Engine } from "../engine/engine.ts";
import { inThisThread, type TaskPool } from "./parallel/tasks.ts";
import type { CohortWithCuts, Context, Settings } from "./request.ts";
import { withTeachersSettings } from "./settings/teachers.ts";

/** A cohort with what forecasts it, wherever that came from. */
export interface CohortModel {
  observed: Observed;
  forecaster: Forecaster;
  /** Null for a saved model. */
  fitted: FittedModel | null;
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

export function observeLoaded({ engine }: Context, { cohort, cuts }: CohortWithCuts): Observed {
  return observe(engine, cohort, cuts);
}

/** The last word, by the method asked for or else the default. A fit that did not converge is returned too. */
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

/** Throws `TooLittleData` if the fit did not converge. */
export function buildForecaster(engine: Engine, fitted: FittedModel, progress?: Progress): CohortModel {
  const forecaster = trainForecaster(engine, fitted, progress);
  const { observed, summary } = fitted;
  return { observed, forecaster, fitted, savedModel: null, notes: summary.notes };
}

/** As JSON, with the settings that go to teachers. */
export function saveForecaster(
  engine: Engine,
  { fitted, forecaster }: CohortModel,
  settings: Settings,
): string {
  if (!fitted) throw new Error("Only a model that was fitted here can be saved.");
  return withTeachersSettings(
    saveModel(engine, fitted, forecaster, settings.time),
    settings,
    fitted.observed.cohort,
  );
}
