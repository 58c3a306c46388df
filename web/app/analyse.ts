import { type Observed, observe } from "../analysis/design/observe.ts";
import { MAX_YEARS, type ModelOptions, type Progress } from "../analysis/design/options.ts";
import { fitCohort, fitObserved } from "../analysis/fit/fit.ts";
import { refineFit } from "../analysis/fit/inference/refine.ts";
import type { FittedModel } from "../analysis/fit/results.ts";
import { forecastStudents } from "../analysis/report/current-forecasts.ts";
import { reportOf } from "../analysis/report/report.ts";
import type { Report } from "../analysis/report/results.ts";
import { TooLittleData } from "../base/too-little-data.ts";
import type { Cohort } from "../cohort/cohort.ts";
import type { Cuts } from "../cohort/cuts.ts";
import { gradeSlots } from "../cohort/students.ts";
import type { Engine } from "../engine/engine.ts";
import { type Analysis, analysisOf } from "./findings.ts";
import type { TaskPool } from "./tasks.ts";

/** Everything that the page shows. With too little data or a failed fit, levels and scores are still reported. */
export function analyseCohort(
  engine: Engine,
  cohort: Cohort,
  cuts: Cuts | null,
  options: ModelOptions,
  progress?: Progress,
): Analysis {
  const observed = observe(engine, cohort, cuts);
  return analyseFit(engine, observed, () => fitObserved(engine, observed, options, progress), progress);
}

/** The same with the fit refined, for a cohort whose report says that its inference is provisional. */
export async function analyseRefined(
  engine: Engine,
  cohort: Cohort,
  cuts: Cuts | null,
  options: ModelOptions,
  pool: TaskPool,
  progress?: Progress,
): Promise<Analysis> {
  const first = fitCohort(engine, cohort, cuts, options, progress);
  const better = await refineFit(engine, first, options, pool, progress);
  return analyseFit(engine, better.observed, () => better, progress);
}

function analyseFit(
  engine: Engine,
  observed: Observed,
  makeFit: () => FittedModel,
  progress?: Progress,
): Analysis {
  let fitted: FittedModel | null = null;
  let forecasts: ReturnType<typeof forecastStudents> | null = null;
  let noForecasts: string | null = null;
  try {
    fitted = makeFit();
    forecasts = forecastStudents(engine, fitted, MAX_YEARS, progress);
  } catch (error) {
    noForecasts = reasonOf(error);
  }
  const model = fitted && forecasts && { ...fitted, posterior: forecasts.posterior };
  const hazardByGrade = model?.specification.hazard
    ? engine.hazardByGroup({
        cohort: model.data,
        posterior: model.posterior,
        group: observed.cohort.grade,
        groups: gradeSlots(observed.cohort),
        progress: (share) => progress?.("Summing up the cohort", share),
      })
    : undefined;
  const rule = fitted?.specification.rule ?? observed.rule;

  const notes = [...(fitted?.summary ?? observed).notes, ...(forecasts?.notes ?? [])];
  const report: Report = {
    ...reportOf(engine, observed, { rule, forecasts, notes, hazardByGrade }),
    fit: fitted?.summary ?? null,
    noForecasts,
  };

  return analysisOf(engine, {
    report,
    observed,
    forecaster: forecasts?.forecaster ?? null,
    fitted: forecasts && fitted,
  });
}

function reasonOf(error: unknown): string {
  if (error instanceof TooLittleData) return error.message;
  throw error;
}
