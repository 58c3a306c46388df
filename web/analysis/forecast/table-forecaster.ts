// Forecasts from a table of growth.

import { clockOf } from "../../cohort/students.ts";
import type { Engine } from "../../engine/engine.ts";
import { SDS_TO_RANGE_END } from "../../engine/generated/constants.ts";
import { matrixOf } from "../../engine/matrices.ts";
import type { Matrix, Ranges, TableModel, TableRequests } from "../../engine/values.ts";
import type { Observed } from "../design/observe.ts";
import { startingHistoriesOf, type TableScale, tableScaleOf } from "../reference/table-scores.ts";
import { type Chances, mapRanges } from "./prediction.ts";
import type { PredictionRequests } from "./requests.ts";

export interface TableForecaster {
  kind: "table";
  model: TableModel;
  /** One in which scores were reported on the table's scale. */
  spring: number;
}

function tableRequestsOf(
  { cohort, time }: Observed,
  { student, lastRow, firstSpring, springs }: PredictionRequests,
  cuts: Matrix,
  { toTable }: TableScale,
): TableRequests {
  const clock = clockOf(cohort);
  return {
    student,
    historyEnd: lastRow.map((row) => row + 1),
    firstSpring,
    grade: springs.grade,
    clock: springs.row.map((row, at) => clock[row] + Math.round(springs.time[at] - time[row])),
    cuts: matrixOf(cuts.rows, cuts.columns, (at, score) =>
      toTable(cuts.values[at * cuts.columns + score], springs.grade[at]),
    ),
  };
}

/** `cuts` has a column for each score. */
export function predictByTable(
  engine: Engine,
  { model, spring }: TableForecaster,
  observed: Observed,
  requests: PredictionRequests,
  cuts: Matrix,
): Chances {
  const scale = tableScaleOf(observed.cohort, spring);
  const { chances, expectedScores, scoreSds, conditionChances } = engine.forecastFromTable({
    ...startingHistoriesOf(observed, scale),
    metRule: observed.metRule ?? new Float64Array(observed.time.length),
    model,
    requests: tableRequestsOf(observed, requests, cuts, scale),
  });
  const { rows, columns } = expectedScores;
  const nextScores = observed.scores.map((_, score): Ranges => {
    const at = (sds: number) =>
      new Float64Array(rows).map((_, request) => {
        const cell = request * columns + score;
        const value = expectedScores.values[cell] + sds * scoreSds.values[cell];
        const grade = requests.springs.grade[requests.firstSpring[request]];
        return Number.isNaN(value) ? value : scale.fromTable(value, grade);
      });
    return { estimate: at(0), low: at(-SDS_TO_RANGE_END), high: at(SDS_TO_RANGE_END) };
  });
  return { ...chances, conditionChances, nextScores };
}

/** The overall score in each of the requests' springs. */
export function traceByTable(
  engine: Engine,
  { model, spring }: TableForecaster,
  observed: Observed,
  requests: PredictionRequests,
): Ranges {
  const scale = tableScaleOf(observed.cohort, spring);
  const noCuts = matrixOf(requests.springs.grade.length, 0, () => 0);
  const traced = engine.traceFromTable({
    histories: startingHistoriesOf(observed, scale).histories,
    model,
    requests: tableRequestsOf(observed, requests, noCuts, scale),
  });
  return mapRanges(traced, (value, at) => scale.fromTable(value, requests.springs.grade[at]));
}
