// What can be shown of the students while their forecasts are still being worked out.

import { observe } from "../analysis/design/observe.ts";
import { reportOf } from "../analysis/planning/report.ts";
import type { Report } from "../analysis/planning/results.ts";
import { tabulateBeforeForecasts } from "../analysis/students/tabulate-students.ts";
import type { TargetChoices } from "../analysis/targets/rules.ts";
import type { Engine } from "../engine/engine.ts";
import { openAnalysis } from "./analysis.ts";
import { attempt } from "./outcome.ts";
import type { CohortWithCuts } from "./request.ts";
import { addTargets } from "./targets.ts";

/**
 * The analysis only adds to it. Null where it would do more: a saved model brings its own reading of the tests, a fit
 * may find a rule where none is given, and targets that do not suit the files give way to others.
 */
export function reportBeforeForecasts(
  engine: Engine,
  loaded: CohortWithCuts,
  choices: TargetChoices,
): Report | null {
  if (loaded.saved) return null;
  const observed = observe(engine, loaded.cohort);
  loaded.observed = observed;
  const { rule } = observed;
  if (!rule) return null;
  const students = tabulateBeforeForecasts(observed);
  const report = reportOf(engine, observed, { rule, students, notes: [] });
  const analysis = openAnalysis(engine, { report, observed, model: null, givenTargets: loaded.givenTargets });
  return "problems" in attempt(() => addTargets(analysis, choices)) ? null : report;
}
