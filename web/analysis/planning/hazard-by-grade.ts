import { gradeSlots } from "../../cohort/students.ts";
import type { Engine } from "../../engine/engine.ts";
import type { Ranges } from "../../engine/values.ts";
import { drawPosterior } from "../fit/fit.ts";
import { countWithinBudget } from "../fit/inference/budget.ts";
import type { FittedModel } from "../fit/results.ts";

const DRAWS = { fewest: 4, most: 24 };

/** By grade: the model's mean chance of exit over the tests whose outcome is known. Null for a model of growth alone. */
export function hazardByGrade(engine: Engine, fitted: FittedModel): Ranges | null {
  if (!fitted.specification.hazard) return null;
  const { cohort } = fitted.observed;
  return engine.hazardByGroup({
    cohort: fitted.data,
    posterior: drawPosterior(engine, fitted, countWithinBudget(fitted, DRAWS.fewest, DRAWS.most)),
    group: cohort.grade,
    groups: gradeSlots(cohort),
  });
}
