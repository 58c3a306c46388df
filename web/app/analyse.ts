// Forecasts and the report, alike for a fit and for a saved model.

import type { Observed } from "../analysis/design/observe.ts";
import { MAX_YEARS, type Progress } from "../analysis/design/options.ts";
import type { FittedModel } from "../analysis/fit/results.ts";
import { describeBasis, usesPublishedGrowth } from "../analysis/forecast/basis.ts";
import { subjectsOf } from "../analysis/forecast/learn.ts";
import { reportOf } from "../analysis/planning/report.ts";
import { type Forecasts, forecastWith } from "../analysis/students/current-forecasts.ts";
import { tabulateStudents } from "../analysis/students/tabulate-students.ts";
import type { Engine } from "../engine/engine.ts";
import { type Analysis, openAnalysis } from "./analysis.ts";
import type { CohortModel } from "./model.ts";
import { validated } from "./use-model.ts";

/** A cohort that cannot be forecast. Its levels and scores are still reported. */
export interface CohortWithoutForecasts {
  observed: Observed;
  fitted: FittedModel | null;
  notes: string[];
  noForecasts: string;
}

export function forecastCurrent(
  engine: Engine,
  { observed, forecaster, fitted, savedModel }: CohortModel,
  years = MAX_YEARS,
  progress?: Progress,
): Forecasts {
  const forecast = () => forecastWith(engine, subjectsOf(observed, fitted), forecaster, years, progress);
  return savedModel ? validated(forecast) : forecast();
}

/** Targets need the forecaster, but none of its forecasts of exit, which `skipsExits` leaves out of the report. */
export function analyse(
  engine: Engine,
  source: CohortModel | CohortWithoutForecasts,
  progress?: Progress,
  skipsExits = false,
): Analysis {
  const { observed, fitted } = source;
  const model = "forecaster" in source ? source : null;
  const forecasts = model && !skipsExits ? forecastCurrent(engine, model, MAX_YEARS, progress) : null;
  const rule = fitted?.specification.rule ?? observed.rule;
  const report = {
    ...reportOf(engine, observed, {
      rule,
      students: forecasts?.students ?? tabulateStudents(observed, rule, null, progress),
      expectedExits: forecasts?.expectedExits,
      notes: [...source.notes, ...(forecasts?.notes ?? [])],
    }),
    fit: fitted?.summary ?? null,
    savedModel: model?.savedModel ?? null,
    basis: model && describeBasis(model.forecaster, model.savedModel !== null),
    usesPublishedGrowth: model !== null && usesPublishedGrowth(model.forecaster),
    noForecasts: "noForecasts" in source ? source.noForecasts : null,
  };
  return openAnalysis(engine, { report, observed, model });
}
