// What the files add to a table of growth, beside the adjustment: the rule's further score, and how exits are made.

import { SMALLEST_GROUP } from "../../base/privacy.ts";
import { indicesWhere, pick } from "../../base/typed-arrays.ts";
import { ExitSource, UNKNOWN_OUTCOME } from "../../cohort/cohort.ts";
import { studentOfEachRow } from "../../cohort/students.ts";
import type { Engine } from "../../engine/engine.ts";
import type { Adjustment, Matrix, PastGrowth, TableModel } from "../../engine/values.ts";
import type { Observed } from "../design/observe.ts";
import { findExitFreeYears } from "../design/screening.ts";
import type { TableReference } from "./built-in.ts";
import { scoreHistoriesOf, tableScaleOf } from "./table-scores.ts";

/** `past` is of the tests in `rows`. */
export function trainTable(
  engine: Engine,
  observed: Observed,
  { table, spring }: TableReference,
  { rows, past, adjustment }: { rows: Int32Array; past: PastGrowth; adjustment: Adjustment },
): TableModel {
  const hasFurther = observed.scores.length > 1;
  const scores = hasFurther && scoreHistoriesOf(observed, tableScaleOf(observed.cohort, spring));
  return {
    table,
    adjustment,
    further: scores ? engine.fitFurtherScore({ ...scores, smallestGroup: SMALLEST_GROUP }) : undefined,
    exitRates: observed.cohort.exited ? fitExitRates(engine, observed, rows, past) : undefined,
  };
}

function fitExitRates(engine: Engine, observed: Observed, rows: Int32Array, past: PastGrowth): Matrix {
  const { cohort, exited, metRule } = observed;
  const owner = studentOfEachRow(cohort);
  const exitFree = findExitFreeYears(observed);
  const known = indicesWhere(rows.length, (at) => {
    const row = rows[at];
    return (
      exited[row] !== UNKNOWN_OUTCOME &&
      cohort.exitSource[owner[row]] !== ExitSource.rule &&
      !exitFree.includes(cohort.year?.[row] ?? Number.NaN) &&
      !Number.isNaN((metRule?.[row] ?? Number.NaN) + past.threshold[at])
    );
  });
  const tests = pick(rows, known);
  return engine.fitExitRates({
    grade: pick(cohort.grade, tests),
    shortfall: Float64Array.from(known, (at) => past.threshold[at] - past.surprise[at]),
    meetsRule: tests.map((row) => Number(metRule?.[row] === 1)),
    metBefore: tests.map((row) => Number(metRule?.subarray(cohort.firstRow[owner[row]], row).includes(1))),
    exited: pick(exited, tests),
    wholeness: past.wholeness,
    smallestGroup: past.smallestGroup,
  });
}
