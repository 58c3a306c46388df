// A cohort's scores as a table of growth needs them: on the scale that the table was made on.

import { type Cohort, NO_SCHOOL } from "../../cohort/cohort.ts";
import { clockOf } from "../../cohort/students.ts";
import type { ScoreHistories } from "../../engine/values.ts";
import { converterFor, scaleAt } from "../../standards/scales.ts";
import type { Observed } from "../design/observe.ts";
import { startingScoresOf } from "../design/starting-scores.ts";

export interface TableScale {
  toTable(score: number, grade: number): number;
  fromTable(value: number, grade: number): number;
}

/** From the scale on which the cohort is modeled. Scores without a year are on the latest. */
export function tableScaleOf({ standard, test }: Cohort, spring: number): TableScale {
  const named = standard.scales?.findIndex(({ name }) => name === test.scale) ?? -1;
  const [common, table] = [named < 0 ? scaleAt(standard, null) : named, scaleAt(standard, spring)];
  const convert = converterFor(standard, "score");
  return {
    toTable: (score, grade) => convert(score, grade, common, table),
    fromTable: (value, grade) => convert(value, grade, table, common),
  };
}

/** After the named schools comes a slot for students without one. */
export const schoolSlotAt = ({ school, schools }: Cohort, row: number): number =>
  school[row] === NO_SCHOOL ? schools.length : school[row];

/** `further` is empty unless the exit rule asks for more than the overall score. */
export function scoreHistoriesOf(
  { cohort, scores }: Observed,
  { toTable }: TableScale,
): { histories: ScoreHistories; further: Float64Array } {
  const { firstRow, grade } = cohort;
  const [score, further = new Float64Array()] = scores.map((column) =>
    column.map((value, row) => toTable(value, grade[row])),
  );
  const school = grade.map((_, row) => schoolSlotAt(cohort, row));
  return {
    histories: { firstRow, score, grade, clock: clockOf(cohort), school, error: new Float64Array() },
    further,
  };
}

/** To forecast from: an estimate stands in for an overall score that is missing. */
export function startingHistoriesOf(
  observed: Observed,
  scale: TableScale,
): ReturnType<typeof scoreHistoriesOf> {
  const { scores, errors } = startingScoresOf(observed);
  const { histories, further } = scoreHistoriesOf({ ...observed, scores }, scale);
  const error = errors?.map(
    (own, row) => own && scale.toTable(scores[0][row] + own, histories.grade[row]) - histories.score[row],
  );
  return { histories: { ...histories, error: error ?? histories.error }, further };
}
