import {
  type Design,
  type EngineCohort,
  type Outlooks as EngineOutlooks,
  NO_DESIGN_ROW,
  type Occasions,
} from "../engine/values.ts";
import { type Cohort, NO_SCHOOL } from "../io/cohort.ts";
import { besideEachOther } from "./arrays.ts";
import { curveAt, designOf, type Moments } from "./columns.ts";
import { cutsFor, weightsOf } from "./exit-rule.ts";
import { momentsOf, type Observed } from "./observe.ts";
import type { Outlooks } from "./outlooks.ts";
import type { Specification } from "./specify.ts";
import { firstRowsOf } from "./students.ts";

export function occasionsOf(
  specification: Specification,
  cohort: Cohort,
  moments: Moments,
  when: "past" | "future",
): Occasions {
  const { growth, hazard, rule, curvedSlopes, steps } = specification;
  return {
    time: curvedSlopes ? moments.time.map((_, at) => curveAt(moments, at, growth.flattening)) : moments.time,
    growth: designOf(growth, cohort, moments),
    hazard: hazard ? designOf(hazard, cohort, moments) : emptyDesign(moments.row.length),
    cut: cutsFor(rule, cohort, moments, when === "future" ? steps : undefined),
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
    occasions: occasionsOf(specification, cohort, momentsOf(observed), "past"),
    scores: besideEachOther(scores),
    errors: besideEachOther(errors),
    scoring: { rule: weightsOf(rule, scores.length), summary: summaryWeights, typicalErrors },
    exited,
  };
}

export function engineOutlooksOf(
  specification: Specification,
  cohort: Cohort,
  { student, lastRow, firstSpring, springs }: Outlooks,
): EngineOutlooks {
  return {
    student,
    historyEnd: lastRow.map((row) => row + 1),
    firstSpring,
    springs: occasionsOf(specification, cohort, springs, "future"),
  };
}

function emptyDesign(occasions: number): Design {
  return {
    distinct: { rows: 0, columns: 0, values: new Float64Array() },
    row: new Int32Array(occasions).fill(NO_DESIGN_ROW),
    intercepts: 0,
  };
}
