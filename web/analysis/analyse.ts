import type { Engine } from "../engine/engine.ts";
import type { Cohort } from "../io/cohort.ts";
import type { Cuts } from "../io/cuts.ts";
import { summariseGrades, summariseTimeToExit } from "./cohort-summary.ts";
import { compareRules } from "./compare-rules.ts";
import { type FittedModel, fitObserved } from "./fit.ts";
import { type Forecasts, forecastStudents } from "./forecast.ts";
import { crossValidate, withCurve } from "./held-out.ts";
import { observe } from "./observe.ts";
import { MAX_YEARS, type ModelOptions, type Progress } from "./options.ts";
import type { Analysis, Evidence, Report } from "./results.ts";
import { summariseStudents, trajectoryOf } from "./student-detail.ts";
import { gradeSlots, lastYearOf } from "./students.ts";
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
  let forecasts: Forecasts | null = null;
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
    grades: summariseGrades(engine, observed, rule, inSample?.hazardByGroup ?? null),
    timeToExit: summariseTimeToExit(engine, observed),
    expectedExits: forecasts?.expectedExits ?? [],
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
    student(index) {
      const summary = report.students[index];
      return {
        summary,
        points: trajectoryOf(engine, observed, index, summary.forecast?.years.length ?? 0, model),
      };
    },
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
