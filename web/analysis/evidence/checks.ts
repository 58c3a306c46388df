// Whether the fitted model could have produced the data that it was fitted to.

import { countBy, distinctSorted, indices } from "../../base/arrays.ts";
import { DOMAINS } from "../../cohort/cohort.ts";
import { gradeSlots } from "../../cohort/students.ts";
import type { Engine } from "../../engine/engine.ts";
import { rangeAt } from "../../engine/matrices.ts";
import type { Posterior } from "../../engine/values.ts";
import type { FittedModel } from "../fit/results.ts";
import { checkableRequests, engineRequestsOf } from "../forecast/requests.ts";
import type { ExitCount, ModelChecks, ResidualGroup } from "./results.ts";

export const CHECK_DRAWS = 40;

const QUANTILES = [0.1, 0.5, 0.9];
const FEWEST_TESTS = 10;

export function checkModel(engine: Engine, fitted: FittedModel, posterior: Posterior): ModelChecks {
  const { model, rule } = fitted.specification;
  return {
    residuals: residualsByGrade(engine, fitted, posterior),
    exits: model.hazard || rule ? exitCounts(engine, fitted, posterior) : [],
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
    const own = indices(rows).map((row) => values[row * columns + column]);
    const grouped = { values: own, group: grade, groups: gradeSlots(observed.cohort) };
    const means = engine.meansByGroup(grouped);
    const quantiles = engine.quantilesByGroup({ ...grouped, probabilities: QUANTILES }).values;
    const tests = countBy(
      indices(rows).filter((row) => !Number.isNaN(own[row])),
      (row) => grade[row],
    );
    const numbered = columns === 1 ? "score" : `score ${column + 1}`;
    return distinctSorted(tests.keys())
      .map((one) => ({
        score: columns === DOMAINS.length ? DOMAINS[column] : numbered,
        grade: one,
        tests: tests.get(one) ?? 0,
        mean: rangeAt(means, one),
        quantiles: [...quantiles.subarray(one * QUANTILES.length, (one + 1) * QUANTILES.length)],
      }))
      .filter((group) => group.tests >= FEWEST_TESTS);
  });
}

/** Each test after a student's first is replayed from the earlier ones: a new score, and then exit or not. */
function exitCounts(
  engine: Engine,
  { data, observed, specification }: FittedModel,
  posterior: Posterior,
): ExitCount[] {
  const { cohort, exited } = observed;
  const requests = checkableRequests(observed, specification);
  const rows = Array.from(requests.lastRow, (row) => row + 1);
  const ways = (["grade", "year"] as const).flatMap((by) => {
    const column = cohort[by];
    return column ? [{ by, column }] : [];
  });
  const cells = ways.flatMap(({ by, column }) =>
    distinctSorted(rows.map((row) => column[row])).map((value) => ({
      by,
      value,
      members: rows.filter((row) => column[row] === value),
    })),
  );
  const membership = rows.flatMap((row) =>
    ways.map(({ by, column }) => cells.findIndex((cell) => cell.by === by && cell.value === column[row])),
  );
  const { groupExits } = engine.forecast({
    cohort: data,
    posterior,
    requests: engineRequestsOf(specification, cohort, requests),
    roughly: true,
    groups: { rows: rows.length, columns: ways.length, values: membership },
  });
  return cells
    .map(({ by, value, members }, index) => ({
      by,
      value,
      tests: members.length,
      observed: members.filter((row) => exited[row] === 1).length,
      simulated: rangeAt(groupExits, index),
    }))
    .filter(({ tests }) => tests >= FEWEST_TESTS);
}
