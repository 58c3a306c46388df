// The default model on ten simulated cohorts of 5,000 of each kind, with and without the cuts.

import assert from "node:assert";
import { observe } from "../../../web/analysis/design/observe.ts";
import { everyStudent, selectStudents } from "../../../web/cohort/students.ts";
import {
  cohortOf,
  engine,
  estimatesOf,
  fitRows,
  mean,
  nextSpringForecasts,
  simulatedRows,
  studyCuts,
  withCuts,
} from "../../web/analysis/helpers.ts";

// The simulator's 2.4 a year, less 0.4 for the 16.25% with a disability, which the default model does not use.
const TRUE_GROWTH = 2.335;
const TRAINED = 5000;

function largestMiss(forecasts, groupOf) {
  const misses = [...new Set(forecasts.map(groupOf))]
    .map((group) => forecasts.filter((one) => groupOf(one) === group))
    .filter((group) => group.length >= 500)
    .map((group) => Math.abs(mean(group.map(({ chance, outcome }) => chance - outcome))));
  return Math.max(...misses);
}

const results = [];
for (const exit of ["rule", "hazard"]) {
  for (const cuts of [studyCuts, null]) {
    const growths = [];
    const forecasts = [];
    for (let seed = 1; seed <= 10; seed++) {
      const rows = simulatedRows({ exit, students: TRAINED + 2000, schools: 100, seed });
      growths.push(
        estimatesOf(
          fitRows(
            rows.filter((row) => Number(row.student.slice(1)) <= TRAINED),
            cuts,
          ).summary,
        )["growth.time"],
      );
      const cohort = cohortOf(rows);
      const part = (...range) =>
        observe(engine, withCuts(selectStudents(cohort, everyStudent(cohort).slice(...range)), cuts));
      forecasts.push(...nextSpringForecasts(part(0, TRAINED), part(TRAINED)));
    }
    const scored = (field) =>
      engine.discriminate({
        chances: forecasts.map((one) => one[field]),
        outcomes: forecasts.map((one) => one.outcome),
      });
    const [model, baseline] = [scored("chance"), scored("baseline")];
    const figures = {
      growth: mean(growths),
      auc: model.auc,
      baselineAuc: baseline.auc,
      brier: model.brier,
      baselineBrier: baseline.brier,
      missByGrade: largestMiss(forecasts, ({ grade }) => grade),
      missByChance: largestMiss(forecasts, ({ chance }) => Math.floor(chance * 10)),
    };
    results.push({
      exit,
      cuts: cuts !== null,
      ...Object.fromEntries(Object.entries(figures).map(([name, value]) => [name, Number(value.toFixed(3))])),
    });
  }
}
console.table(results);
for (const { growth, brier, baselineBrier, missByGrade, missByChance } of results) {
  assert(
    Math.abs(growth / TRUE_GROWTH - 1) < 0.02 &&
      brier < baselineBrier &&
      Math.max(missByGrade, missByChance) < 0.05,
  );
}
