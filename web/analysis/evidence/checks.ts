// Whether the fitted model could have produced the data that it was fitted to.

import { distinctSorted, indices } from "../../base/arrays.ts";
import { indicesWhere, pick } from "../../base/typed-arrays.ts";
import { countByGrade, gradeSlots } from "../../cohort/students.ts";
import type { Engine } from "../../engine/engine.ts";
import { rangeAt } from "../../engine/matrices.ts";
import type { Posterior } from "../../engine/values.ts";
import { kindOf } from "../../standards/kinds.ts";
import { screen } from "../design/screening.ts";
import type { FittedModel } from "../fit/results.ts";
import { type OwnForecaster, predictOwn, trainForecaster } from "../forecast/own-forecaster.ts";
import { checkableRequests } from "../forecast/requests.ts";
import { learnedBy } from "./learned.ts";
import type { ExitCount, ModelChecks, ResidualGroup } from "./results.ts";

export const CHECK_DRAWS = 40;

const QUANTILES = [0.1, 0.5, 0.9];
const FEWEST_TESTS = 10;

export function checkModel(engine: Engine, fitted: FittedModel, posterior: Posterior): ModelChecks {
  const { model, rule } = fitted.specification;
  const forecaster = model.hazard || rule ? trainForecaster(engine, fitted) : null;
  return {
    residuals: residualsByGrade(engine, fitted, posterior),
    exits: forecaster ? exitCounts(engine, fitted, forecaster) : [],
    learned: forecaster && learnedBy(engine, forecaster, fitted.observed),
  };
}

function residualsByGrade(
  engine: Engine,
  { data, observed }: FittedModel,
  posterior: Posterior,
): ResidualGroup[] {
  const { grade } = observed.cohort;
  const { rows, columns, values } = engine.scoreResiduals({ cohort: data, posterior });
  return indices(columns).flatMap((column) => {
    const own = new Float64Array(rows).map((_, row) => values[row * columns + column]);
    const grouped = { values: own, group: grade, groups: gradeSlots(observed.cohort) };
    const means = engine.meansByGroup(grouped);
    const quantiles = engine.quantilesByGroup({ ...grouped, probabilities: QUANTILES }).values;
    const tests = countByGrade(
      observed.cohort,
      indicesWhere(rows, (row) => !Number.isNaN(own[row])),
    );
    const numbered = columns === 1 ? "score" : `score ${column + 1}`;
    return indices(tests.length)
      .map((one) => ({
        score: kindOf(observed.cohort.standard).domains[column] ?? numbered,
        grade: one,
        tests: tests[one],
        mean: rangeAt(means, one),
        quantiles: [...quantiles.subarray(one * QUANTILES.length, (one + 1) * QUANTILES.length)],
      }))
      .filter((group) => group.tests >= FEWEST_TESTS);
  });
}

/** The forecaster replays each test after a student's first from the earlier ones. Exit-free springs are left out. */
function exitCounts(engine: Engine, fitted: FittedModel, forecaster: OwnForecaster): ExitCount[] {
  const { observed, specification } = fitted;
  const { cohort, exited } = observed;
  const requests = checkableRequests(screen(specification.screening, observed), specification);
  const rows = requests.lastRow.map((row) => row + 1);
  const ways = (["grade", "year"] as const).flatMap((by) => {
    const column = cohort[by];
    return column ? [{ by, column, values: distinctSorted(new Set(pick(column, rows))) }] : [];
  });
  const cells = ways.flatMap(({ by, values }) =>
    values.map((value) => ({ by, value, tests: 0, observed: 0 })),
  );
  const membership = new Int32Array(rows.length * ways.length);
  ways.forEach(({ by, column, values }, way) => {
    const first = cells.findIndex((cell) => cell.by === by);
    rows.forEach((row, at) => {
      const cell = first + values.indexOf(column[row]);
      membership[at * ways.length + way] = cell;
      cells[cell].tests++;
      cells[cell].observed += exited[row];
    });
  });
  const { groupExits } = predictOwn(engine, forecaster, fitted, requests, {
    groups: { rows: rows.length, columns: ways.length, values: membership },
  });
  return cells
    .map((cell, index) => ({ ...cell, simulated: rangeAt(groupExits, index) }))
    .filter(({ tests }) => tests >= FEWEST_TESTS);
}
