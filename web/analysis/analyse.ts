import type { Engine } from "../engine/engine.ts";
import type { Cohort } from "../io/cohort.ts";
import type { Cuts } from "../io/cuts.ts";
import { compareRules } from "./compare-rules.ts";
import { type FittedModel, fitObserved } from "./fit.ts";
import { forecastStudents } from "./forecast.ts";
import { crossValidate, withCurve } from "./held-out.ts";
import { saveModel } from "./model/save-model.ts";
import { observe } from "./observe.ts";
import { MAX_YEARS, type ModelOptions, type Progress } from "./options.ts";
import { reportOf } from "./report.ts";
import type { Analysis, Evidence, Report } from "./results.ts";
import { detailOf } from "./student-detail.ts";
import { gradeSlots } from "./students.ts";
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
  let fitted: FittedModel | null = null;
  let forecasts: ReturnType<typeof forecastStudents> | null = null;
  let noForecasts: string | null = null;
  try {
    fitted = fitObserved(engine, observed, options, progress);
    forecasts = forecastStudents(engine, fitted, MAX_YEARS, progress);
  } catch (error) {
    noForecasts = reasonOf(error);
  }
  const model = fitted && forecasts && { ...fitted, posterior: forecasts.posterior };
  const inSample = model?.specification.hazard
    ? engine.inSample({
        cohort: model.data,
        posterior: model.posterior,
        group: cohort.grade,
        groups: gradeSlots(cohort),
        seed: model.summary.model.seed,
        progress: (share) => progress?.("Summing up the cohort", share),
      })
    : null;
  const rule = fitted?.specification.rule ?? observed.rule;

  const notes = [...(fitted?.summary ?? observed).notes, ...(forecasts?.notes ?? [])];
  const report: Report = {
    ...reportOf(engine, observed, { rule, forecasts, notes, hazardByGrade: inSample?.hazardByGroup }),
    fit: fitted?.summary ?? null,
    noForecasts,
  };

  const heldOut = (onProgress?: Progress): Evidence["heldOut"] => {
    if (noForecasts) return { reason: noForecasts };
    try {
      return crossValidate(engine, observed, options, onProgress);
    } catch (error) {
      return { reason: `There are too few data to check forecasts on held-out students. ${reasonOf(error)}` };
    }
  };
  return {
    report,
    student: (index) => detailOf(engine, observed, report, index, forecasts?.forecaster ?? null),
    saveModel: (timeColumn) =>
      fitted && forecasts && saveModel(engine, fitted, forecasts.forecaster, timeColumn),
    compareRules: (composite) => compareRules(engine, observed, composite),
    evidence: (onProgress) => ({
      heldOut: heldOut(onProgress),
      inSample: inSample
        ? withCurve(inSample.discrimination)
        : {
            reason:
              noForecasts ??
              "Exit is taken from the rule here, so there is no fitted chance of exit to score.",
          },
    }),
  };
}

function reasonOf(error: unknown): string {
  if (error instanceof TooLittleData) return error.message;
  throw error;
}
