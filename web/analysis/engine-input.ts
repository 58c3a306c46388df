import {
  type Design,
  type EngineCohort,
  NO_DESIGN_ROW,
  type Occasions,
  type Outlooks,
} from "../engine/values.ts";
import { type Cohort, NO_SCHOOL } from "../io/cohort.ts";
import { besideEachOther, indices } from "./arrays.ts";
import { curveAt, designOf, type Moment } from "./columns.ts";
import { cutsFor, weightsOf } from "./exit-rule.ts";
import { momentsOf, type Observed } from "./observe.ts";
import type { Specification } from "./specify.ts";
import { everyStudent } from "./students.ts";

/** Springs to forecast for a student, from the tests up to and including `lastRow`. */
export interface Outlook {
  student: number;
  lastRow: number;
  springs: Moment[];
}

export function occasionsOf(
  specification: Specification,
  cohort: Cohort,
  moments: Moment[],
  when: "past" | "future",
): Occasions {
  const { growth, hazard, rule, curvedSlopes, steps } = specification;
  return {
    time: new Float64Array(
      moments.map((moment) => (curvedSlopes ? curveAt(moment, growth.flattening) : moment.time)),
    ),
    growth: designOf(growth, cohort, moments),
    hazard: hazard ? designOf(hazard, cohort, moments) : emptyDesign(moments.length),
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
  const school = Int32Array.from(everyStudent(cohort), (student) => {
    const first = cohort.school[cohort.firstRow[student]];
    return first === NO_SCHOOL ? cohort.schools.length : first;
  });
  return {
    firstRow: cohort.firstRow,
    school,
    // The last slot stays empty, so its effects are those of a school that nothing is known about.
    schools: cohort.schools.length + 2,
    occasions: occasionsOf(specification, cohort, momentsOf(observed, indices(exited.length)), "past"),
    scores: besideEachOther(scores),
    errors: besideEachOther(errors),
    scoring: { rule: weightsOf(rule, scores.length), summary: summaryWeights, typicalErrors },
    exited,
  };
}

export function engineOutlooksOf(
  specification: Specification,
  cohort: Cohort,
  outlooks: Outlook[],
): Outlooks {
  const firstSpring = new Int32Array(outlooks.length + 1);
  outlooks.forEach(({ springs }, index) => {
    firstSpring[index + 1] = firstSpring[index] + springs.length;
  });
  return {
    student: Int32Array.from(outlooks, ({ student }) => student),
    historyEnd: Int32Array.from(outlooks, ({ lastRow }) => lastRow + 1),
    firstSpring,
    springs: occasionsOf(
      specification,
      cohort,
      outlooks.flatMap(({ springs }) => springs),
      "future",
    ),
  };
}

function emptyDesign(occasions: number): Design {
  return {
    distinct: { rows: 0, columns: 0, values: new Float64Array() },
    row: new Int32Array(occasions).fill(NO_DESIGN_ROW),
    intercepts: 0,
  };
}
