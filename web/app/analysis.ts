// What can be asked of a cohort once it has been classified, fitted and forecast.

import type { Observed } from "../analysis/design/observe.ts";
import { drawsCsv } from "../analysis/fit/inference/draws.ts";
import type { Report } from "../analysis/planning/results.ts";
import { compareRules } from "../analysis/students/compare-rules.ts";
import type { RuleComparison, StudentDetail } from "../analysis/students/results.ts";
import { detailOf } from "../analysis/students/student-detail.ts";
import type { Engine } from "../engine/engine.ts";
import type { GivenTargets } from "../io/cuts/read-targets.ts";
import type { Composite } from "../standards/what-if.ts";
import { type CohortModel, saveForecaster } from "./model.ts";
import type { Host, Settings } from "./request.ts";

/** Plain data, so that another thread can answer from it. */
export interface AnalysisData {
  report: Report;
  observed: Observed;
  /** Null without forecasts. */
  model: CohortModel | null;
  /** From the user's file of targets. */
  givenTargets?: GivenTargets | null;
}

/** Each of its functions is quick. */
export interface Analysis extends AnalysisData {
  engine: Engine;
  /** `index` points into `report.students`. */
  student(index: number): StudentDetail;
  /** As JSON. Null unless a fit gave forecasts. */
  saveModel(settings?: Settings): string | null;
  /** For four domains. */
  compareRules(composite: Composite): RuleComparison;
  /** Null without a converged fit. */
  drawsCsv(): string | null;
}

/** `analysis` is what that task gave for the same files and settings, so that they need not be fitted again. */
export type HoldingHost = Host & { analysis?: Analysis };

export function openAnalysis(engine: Engine, data: AnalysisData): Analysis {
  const { report, observed, model } = data;
  return {
    ...data,
    engine,
    student: (index) => detailOf(engine, observed, report, index, model?.forecaster ?? null),
    saveModel: (settings = {}) => (model?.fitted ? saveForecaster(engine, model, settings) : null),
    compareRules: (composite) => compareRules(engine, observed, composite),
    drawsCsv: () => (model?.fitted ? drawsCsv(engine, model.fitted) : null),
  };
}
