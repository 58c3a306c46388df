import type { Observed } from "../analysis/design/observe.ts";
import { drawsCsv } from "../analysis/fit/inference/draws.ts";
import type { FittedModel } from "../analysis/fit/results.ts";
import type { Forecaster } from "../analysis/forecast/forecast.ts";
import { compareRules } from "../analysis/report/compare-rules.ts";
import type { Report, RuleComparison, StudentDetail } from "../analysis/report/results.ts";
import { detailOf } from "../analysis/report/student-detail.ts";
import { saveModel } from "../analysis/saved/save-model.ts";
import type { Composite } from "../cohort/cuts.ts";
import type { Engine } from "../engine/engine.ts";

/** All that an analysis found, as plain data, so that another thread can answer from it. */
export interface Findings {
  report: Report;
  observed: Observed;
  /** Both are null without forecasts, and `fitted` also with a saved model. */
  forecaster: Forecaster | null;
  fitted: FittedModel | null;
}

export function analysisOf(engine: Engine, findings: Findings): Analysis {
  const { report, observed, forecaster, fitted } = findings;
  return {
    report,
    findings,
    student: (index) => detailOf(engine, observed, report, index, forecaster),
    saveModel: (timeColumn) => fitted && forecaster && saveModel(engine, fitted, forecaster, timeColumn),
    compareRules: (composite) => compareRules(engine, observed, composite),
    drawsCsv: () => fitted && drawsCsv(engine, fitted),
  };
}

/** A cohort that has been classified, fitted and forecast. */
export interface Analysis {
  report: Report;
  findings: Findings;
  /** `index` points into `report.students`. Quick. */
  student(index: number): StudentDetail;
  /** As JSON. Null unless a fit gave forecasts. `timeColumn` is the header that was named as time. Quick. */
  saveModel(timeColumn?: string): string | null;
  /** For four domains. Quick. */
  compareRules(composite: Composite): RuleComparison;
  /** Null without a converged fit. */
  drawsCsv(): string | null;
}
