import type { Engine } from "../engine/engine.ts";
import type { Cohort } from "../io/cohort.ts";
import type { Cuts } from "../io/cuts.ts";
import { summariseGrades, summariseTimeToExit } from "./cohort-summary.ts";
import { compareRules } from "./compare-rules.ts";
import { inSampleFit } from "./evidence/in-sample.ts";
import { type FittedModel, fitObserved } from "./fit.ts";
import { type Forecasts, forecastStudents } from "./forecast.ts";
import { drawsCsv } from "./inference/draws.ts";
import { refineFit } from "./inference/refine.ts";
import { type Observed, observe } from "./observe.ts";
import { MAX_YEARS, type ModelOptions, type Progress } from "./options.ts";
import type { Analysis, Report } from "./results.ts";
import { summariseStudents, trajectoryOf } from "./student-detail.ts";
import { lastYearOf } from "./students.ts";
import { TooLittleData } from "./too-little-data.ts";

/** Everything that the page shows. With too little data or a failed fit, levels and scores are still reported. */
export function analyseCohort(
  engine: Engine,
  cohort: Cohort,
  cuts: Cuts | null,
  options: ModelOptions,
  progress?: Progress,
): Analysis {
  const observed = observe(engine, cohort, cuts);
  return analyseFit(
    engine,
    observed,
    options,
    () => fitObserved(engine, observed, options, progress),
    progress,
  );
}

function analyseFit(
  engine: Engine,
  observed: Observed,
  options: ModelOptions,
  makeFit: () => FittedModel,
  progress?: Progress,
): Analysis {
  const { cohort, cuts } = observed;
  let fitted: FittedModel | null = null;
  let forecasts: Forecasts | null = null;
  let noForecasts: string | null = null;
  try {
    fitted = makeFit();
    forecasts = forecastStudents(engine, fitted, MAX_YEARS, progress);
  } catch (error) {
    noForecasts = reasonOf(error);
  }
  const model = fitted && forecasts && { ...fitted, posterior: forecasts.posterior };
  const inSample = model?.specification.hazard ? inSampleFit(engine, model, model.posterior, progress) : null;
  const rule = fitted?.specification.rule ?? observed.rule;

  const report: Report = {
    simulated: cohort.simulated,
    hasDomains: observed.profiles !== null,
    scoreNames: observed.scoreNames,
    composite: (cuts?.kind === "domains" && cuts.composite) || null,
    scoreLabel: observed.scoreLabel,
    lastYear: lastYearOf(cohort),
    cutSources: rule && !observed.rule ? ["Estimated from this file's exits"] : observed.cutSources,
    fit: fitted?.summary ?? null,
    noForecasts,
    notes: [...(fitted?.summary ?? observed).notes, ...(forecasts?.notes ?? [])],
    students: summariseStudents(observed, forecasts?.students ?? []),
    grades: summariseGrades(engine, observed, rule, inSample?.hazardByGrade ?? null),
    timeToExit: summariseTimeToExit(engine, observed),
    expectedExits: forecasts?.expectedExits ?? [],
  };

  const analysis: Analysis = {
    report,
    student(index) {
      const summary = report.students[index];
      return {
        summary,
        points: trajectoryOf(engine, observed, index, summary.forecast?.years.length ?? 0, model),
      };
    },
    compareRules: (composite) => compareRules(engine, observed, composite),
    async refined(pool, onProgress) {
      if (!fitted?.summary.inference.provisional) return analysis;
      const better = await refineFit(engine, fitted, options, pool, onProgress);
      return analyseFit(engine, observed, options, () => better, onProgress);
    },
    drawsCsv: () => model && drawsCsv(engine, model),
  };
  return analysis;
}

function reasonOf(error: unknown): string {
  if (error instanceof TooLittleData) return error.message;
  throw error;
}
