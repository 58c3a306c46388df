import { type Cohort, NO_SCHOOL } from "../../cohort/cohort.ts";
import type { Occasions } from "../../cohort/occasions.ts";
import { firstRowsOf } from "../../cohort/students.ts";
import { columnBind } from "../../engine/matrices.ts";
import { type Design, type EngineCohort, type EngineOccasions, NO_DESIGN_ROW } from "../../engine/values.ts";
import { curveAt, designOf } from "../design/columns.ts";
import { type Observed, occasionsOf } from "../design/observe.ts";
import { cutsFor, weightsOf } from "../rules/exit-rule.ts";
import type { Specification } from "./specification.ts";

export function engineOccasionsOf(
  specification: Specification,
  cohort: Cohort,
  occasions: Occasions,
  when: "past" | "future",
): EngineOccasions {
  const { growth, hazard, rule, curvedSlopes, steps } = specification;
  return {
    time: curvedSlopes
      ? occasions.time.map((_, at) => curveAt(occasions, at, growth.flattening))
      : occasions.time,
    growth: designOf(growth, cohort, occasions),
    hazard: hazard ? designOf(hazard, cohort, occasions) : emptyDesign(occasions.row.length),
    cut: cutsFor(rule, cohort, occasions, when === "future" ? steps : undefined),
  };
}

export function engineCohortOf(specification: Specification, observed: Observed): EngineCohort {
  const { cohort, scores, exited } = observed;
  const { rule, summaryWeights, typicalErrors } = specification;
  const errors = typicalErrors.some((error) => error > 0)
    ? cohort.scores.map(({ errors, values }) => errors ?? values.map(() => Number.NaN))
    : [];
  // A student belongs to the first school. The latest would leak the outcome: only those who have not exited move on.
  const school = firstRowsOf(cohort).map((row) =>
    cohort.school[row] === NO_SCHOOL ? cohort.schools.length : cohort.school[row],
  );
  return {
    firstRow: cohort.firstRow,
    school,
    // The last slot stays empty, so its effects are those of a school that nothing is known about.
    schools: cohort.schools.length + 2,
    occasions: engineOccasionsOf(specification, cohort, occasionsOf(observed), "past"),
    scores: columnBind(scores),
    errors: columnBind(errors),
    scoring: {
      rule: weightsOf(rule, scores.length),
      summary: Float64Array.from(summaryWeights),
      typicalErrors: Float64Array.from(typicalErrors),
    },
    exited,
  };
}

function emptyDesign(occasions: number): Design {
  return {
    distinct: { rows: 0, columns: 0, values: new Float64Array() },
    row: new Int32Array(occasions).fill(NO_DESIGN_ROW),
    intercepts: 0,
  };
}
