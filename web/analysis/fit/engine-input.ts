import { extentOf, pick } from "../../base/typed-arrays.ts";
import { type Cohort, NO_SCHOOL } from "../../cohort/cohort.ts";
import type { Occasions } from "../../cohort/occasions.ts";
import { firstRowsOf } from "../../cohort/students.ts";
import type { Engine } from "../../engine/engine.ts";
import { columnBind } from "../../engine/matrices.ts";
import type { Histories, Matrix } from "../../engine/values.ts";
import { type Design, type EngineCohort, type EngineOccasions, NO_DESIGN_ROW } from "../../engine/values.ts";
import { leadsOf } from "../design/class-files.ts";
import { curveAt, designOf } from "../design/columns.ts";
import { partwayChances } from "../design/newcomers.ts";
import { type Observed, occasionsOf } from "../design/observe.ts";
import { isRescaled } from "../design/rescaling.ts";
import { screen } from "../design/screening.ts";
import { startingScoresOf } from "../design/starting-scores.ts";
import { cutsFor, scoreOf, weightsOf } from "../rules/exit-rule.ts";
import type { Specification } from "./specification.ts";
import { scalesOf } from "./specification.ts";

function engineCutsOf(
  specification: Specification,
  cohort: Cohort,
  occasions: Occasions,
  when: "past" | "future" | "pastAsFuture",
): Matrix {
  const { rule, steps } = specification;
  // Only coming springs go by a supposed rule: past exits followed the real one.
  const cut = cutsFor(
    (when === "future" && rule?.whatIf) || rule,
    cohort,
    occasions,
    when === "past" ? undefined : steps,
  );
  if (rule && isRescaled(specification.rescaling)) {
    const scales = scalesOf(specification);
    const byCondition = rule.weights.map((weights) => scales[scoreOf(weights)]);
    cut.values.forEach((value, at) => {
      cut.values[at] = byCondition[at % cut.columns].toModel(
        value,
        occasions.grade[Math.floor(at / cut.columns)],
      );
    });
  }
  return cut;
}

export function engineOccasionsOf(
  specification: Specification,
  cohort: Cohort,
  occasions: Occasions,
  when: "past" | "future" | "pastAsFuture",
): EngineOccasions {
  const { growth, hazard, curvedSlopes } = specification;
  return {
    time: curvedSlopes
      ? occasions.time.map((_, at) => curveAt(occasions, at, growth.flattening))
      : occasions.time,
    growth: designOf(growth, cohort, occasions),
    hazard: hazard ? designOf(hazard, cohort, occasions) : emptyDesign(occasions.row.length),
    cut: engineCutsOf(specification, cohort, occasions, when),
  };
}

const schoolSlotOf = ({ school, schools }: Cohort, row: number): number =>
  school[row] === NO_SCHOOL ? schools.length : school[row];

/** `ofEstimates` are those of the first score, where it is estimated. */
function errorsOf(
  specification: Specification,
  cohort: Cohort,
  scores: Float64Array[],
  ofEstimates: Float64Array | null = null,
): Matrix {
  const areReported = specification.typicalErrors.some((error) => error > 0);
  if (!areReported && !ofEstimates) return columnBind([]);
  return columnBind(
    scalesOf(specification).map((scale, score) => {
      const errors = areReported ? cohort.scores[score].errors : score === 0 ? ofEstimates : null;
      return scores[score].map(
        (value, row) => (errors?.[row] ?? Number.NaN) * scale.slopeAt(value, cohort.grade[row]),
      );
    }),
  );
}

function scoresOnModelScale(specification: Specification, { grade }: Cohort, scores: Float64Array[]): Matrix {
  if (!isRescaled(specification.rescaling)) return columnBind(scores);
  return columnBind(
    scalesOf(specification).map((scale, score) =>
      scores[score].map((value, row) => scale.toModel(value, grade[row])),
    ),
  );
}

export function engineCohortOf(specification: Specification, observed: Observed): EngineCohort {
  const { cohort, scores, exited } = screen(specification.screening, observed);
  const { rule, summaryWeights, typicalErrors } = specification;
  // A student belongs to the first school. The latest would leak the outcome: only those who have not exited move on.
  const school = firstRowsOf(cohort).map((row) => schoolSlotOf(cohort, row));
  return {
    firstRow: cohort.firstRow,
    school,
    // The last slot stays empty, so its effects are those of a school that nothing is known about.
    schools: cohort.schools.length + 2,
    occasions: engineOccasionsOf(specification, cohort, occasionsOf(observed), "past"),
    scores: scoresOnModelScale(specification, cohort, scores),
    // Its own errors give each student a covariance matrix, and a fit four times the work. The combined forecaster
    // fits with typical ones, and uses a test's own in that student's curve.
    errors: specification.screening ? columnBind([]) : errorsOf(specification, cohort, observed.scores),
    scoring: {
      rule: weightsOf(rule, scores.length),
      summary: Float64Array.from(summaryWeights),
      typicalErrors: Float64Array.from(typicalErrors),
    },
    exited,
  };
}

/** The students as the combined forecaster sees them: being part-way is a chance. */
export interface Seen {
  histories: Histories;
  /** Any of their springs, in the same way. */
  springsOf(springs: Occasions): Occasions;
}

/**
 * `data` is the same cohort as `engineCohortOf` gives it. Nothing is learned from an outlier, but it counts in its own
 * student's forecast: were it missing there, a lower score could give a higher chance.
 */
export function asSeen(
  engine: Engine,
  specification: Specification,
  observed: Observed,
  data: EngineCohort,
  purpose: "learning" | "forecasting",
): Seen {
  const { screening, newcomerOdds, classFiles } = specification;
  const { cohort, unseenYears } = observed;
  const { year, grade } = cohort;
  const [firstYear] = year ? extentOf(year) : [0];
  const starting = startingScoresOf(observed);
  const partway =
    screening && newcomerOdds
      ? partwayChances(engine, screening, newcomerOdds, classFiles, { ...observed, scores: starting.scores })
      : observed.partway;
  const histories = {
    cohort: {
      ...data,
      scores:
        purpose === "learning" ? data.scores : scoresOnModelScale(specification, cohort, starting.scores),
      errors: errorsOf(specification, cohort, starting.scores, starting.errors),
      // Past scores are compared with cuts as coming ones are.
      occasions: engineOccasionsOf(
        specification,
        cohort,
        { ...occasionsOf(observed), partway },
        "pastAsFuture",
      ),
    },
    year: year?.map((spring) => spring - firstYear) ?? new Int32Array(grade.length),
    school: cohort.school.map((_, row) => schoolSlotOf(cohort, row)),
    grade,
    partway: Float64Array.from(firstRowsOf(cohort), (row) => (unseenYears[row] > 0 ? 1 : partway[row])),
    lead: leadsOf(classFiles, observed, partway),
  };
  return {
    histories,
    springsOf: (springs) => ({ ...springs, partway: pick(partway, springs.row) }),
  };
}

function emptyDesign(occasions: number): Design {
  return {
    distinct: { rows: 0, columns: 0, values: new Float64Array() },
    row: new Int32Array(occasions).fill(NO_DESIGN_ROW),
    intercepts: 0,
  };
}
