import { existsSync, readdirSync, readFileSync } from "node:fs";
import { covariatesOf } from "../../../web/analysis/design/terms.ts";
import { calendarOf, originsOf } from "../../../web/analysis/evidence/follow-up.ts";
import { forecastHeldOut } from "../../../web/analysis/evidence/held-out.ts";
import { casesAt } from "../../../web/analysis/evidence/horizon.ts";
import { fitCohort, fitObserved } from "../../../web/analysis/fit/fit.ts";
import { resolveStandard } from "../../../web/analysis/rules/resolve.ts";
import { forecastsIn } from "../../../web/analysis/students/student-table.ts";
import { analyse, forecastCurrent } from "../../../web/app/analyse.ts";
import { buildForecaster } from "../../../web/app/model.ts";
import { inThisThread } from "../../../web/app/parallel/tasks.ts";
import { run } from "../../../web/app/run.ts";
import { simulateCohort } from "../../../web/app/simulate.ts";
import { loadForecaster } from "../../../web/app/use-model.ts";
import { loadEngine } from "../../../web/engine/engine.ts";
import { readCuts } from "../../../web/io/cuts/read-cuts.ts";
import { writeCsv } from "../../../web/io/formats/write-csv.ts";
import { readCohort } from "../../../web/io/rows/read-cohort.ts";

export const engine = await loadEngine();

export const hasShared = existsSync("../shared/data");
export const needsShared = hasShared ? "" : " (skipped: ../shared is absent)";

export const fileAt = (name) => ({ name, bytes: readFileSync(name) });

/** Rows as objects, which tests can bend. */
export function simulatedRows(options = {}) {
  const { header, rows } = simulateCohort(engine, {
    design: "study",
    exit: "rule",
    students: 277,
    schools: 18,
    seed: 1,
    ...options,
  });
  return Array.from(rows, (row) => Object.fromEntries(header.map((name, index) => [name, row[index]])));
}

export function csvFile(name, rows) {
  const header = Object.keys(rows[0]);
  return {
    name,
    bytes: new TextEncoder().encode(
      writeCsv(
        header,
        rows.map((row) => header.map((column) => row[column] ?? null)),
      ),
    ),
  };
}

export const cohortOf = (rows, options = {}, cuts = null) =>
  readCohort([csvFile("cohort.csv", rows)], { covariates: covariatesOf(options), cuts }).cohort;
export const cutsOf = (rows) => readCuts(csvFile("cuts.csv", rows));
export const withCuts = (cohort, cuts) => (cuts ? resolveStandard(cohort, cuts).cohort : cohort);
export const studyCuts = readCuts(fileAt("tests/reference/study/cuts.csv"));

export const without = (rows, column) => rows.map(({ [column]: _, ...rest }) => rest);

export const fitRows = (rows, cuts = null, options = {}) =>
  fitCohort(engine, withCuts(cohortOf(rows, options, cuts), cuts), options);
const modelOf = (engine, fitted) =>
  buildForecaster({ engine, files: {}, settings: {}, host: {} }, fitted.observed, fitted);
export const forecastStudents = (engine, fitted, years) =>
  forecastCurrent(engine, modelOf(engine, fitted), years);

/** By Laplace's method, which is quick. */
export const analyseCohort = (engine, cohort, cuts, options) =>
  analyse(engine, modelOf(engine, fitCohort(engine, withCuts(cohort, cuts), options)));
export const analyseUsing = (engine, saved, cohort) => analyse(engine, loadForecaster(engine, saved, cohort));
export function forecastUsing(engine, saved, cohort) {
  const { observed, report } = analyseUsing(engine, saved, cohort);
  return { observed, forecasts: report };
}
/** Through the whole pipeline. */
export const analyseRows = (rows, settings = {}, files = {}) =>
  run({ task: "analysis", files: { results: [csvFile("cohort.csv", rows)], ...files }, settings });

export const forecastsOf = (fitted, years = 5) => [
  ...forecastsIn(forecastStudents(engine, fitted, years).students),
];
export const forecastRows = (rows, cuts = null, options = {}) => forecastsOf(fitRows(rows, cuts, options));

export const estimatesOf = (summary) =>
  Object.fromEntries(summary.parameters.map(({ name, estimate }) => [name, estimate]));
export const chancesOf = (forecasts) =>
  forecasts.flatMap(({ years }) => years.map(({ exitBy }) => exitBy.estimate));
export const largestGap = (a, b) =>
  a.length === b.length && a.length > 0
    ? Math.max(...a.map((value, i) => Math.abs(value - b[i])))
    : Number.NaN;
export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** Or a file with the same columns. */
export function readEgsingle(path = "../shared/data/egsingle.csv") {
  const columns = { student: "childid", school: "schoolid", score: "math" };
  return readCohort([fileAt(path)], { columns, time: "year" }).cohort;
}

export function readDistrict() {
  const folder = "tests/reference/district/exports";
  const { cohort } = readCohort(readdirSync(folder).map((name) => fileAt(`${folder}/${name}`)));
  return { cohort: resolveStandard(cohort, null).cohort };
}

/** Of next spring's chances from those of the model that generated the reference district. */
export function distanceFromBestPossible(forecasts) {
  const chances = new Map(forecasts.map(({ student, years }) => [student, years[0]?.exitBy.estimate]));
  const lines = readFileSync("tests/reference/district/next-spring.csv", "utf8").trim().split("\n").slice(1);
  const errors = lines
    .map((line) => line.split(","))
    .map(([student, , best]) => chances.get(student) - Number(best));
  return { rootMeanSquare: Math.sqrt(mean(errors.map((error) => error ** 2))), bias: mean(errors) };
}

export const pool = inThisThread(engine);

/** Fits `training`, and forecasts each next spring of `heldOut`. */
export function nextSpringForecasts(training, heldOut, options = {}) {
  const fitted = fitObserved(engine, training, options);
  const { forecasts } = forecastHeldOut(
    engine,
    { observed: training, fitted, reference: null },
    heldOut,
    originsOf(heldOut, calendarOf(heldOut)),
  );
  const { grade, chances, baseline, periods, events } = casesAt([{ forecasts }], 1, true);
  return Array.from(chances, (chance, at) => ({
    grade: grade[at],
    chance,
    baseline: baseline[at],
    outcome: Number(events[at] === 1 && periods[at] === 1),
  }));
}
