// The package's typed entry point. It runs the same use cases as the page and the command line.

import { MAX_YEARS, type ModelOptions, type Progress } from "../analysis/design/options.ts";
import { covariatesOf } from "../analysis/design/terms.ts";
import { fitCohort } from "../analysis/fit/fit.ts";
import { refineFit } from "../analysis/fit/inference/refine.ts";
import type { FitSummary } from "../analysis/fit/results.ts";
import { prepareForecasts } from "../analysis/forecast/forecast.ts";
import type { StudentForecast } from "../analysis/forecast/results.ts";
import { forecastStudents } from "../analysis/report/current-forecasts.ts";
import { forecastsIn } from "../analysis/report/student-table.ts";
import { classifyCohort } from "../analysis/rules/classify.ts";
import { resolveCuts } from "../analysis/rules/resolve.ts";
import type { Classification } from "../analysis/rules/results.ts";
import { readCohortFor } from "../analysis/saved/read-for-model.ts";
import { readModel } from "../analysis/saved/read-model.ts";
import { saveModel } from "../analysis/saved/save-model.ts";
import { inThisThread } from "../app/tasks.ts";
import { forecastUsing } from "../app/use-model.ts";
import type { InputFile } from "../base/input-file.ts";
import { InputError } from "../base/problem.ts";
import { loadEngine } from "../engine/engine.ts";
import type { ReadOptions } from "../io/columns/columns.ts";
import { readCutsFor } from "../io/cuts/elpa21-cuts.ts";
import { onlyTableIn, tablesIn } from "../io/formats/packed/unpack.ts";
import { readCohort } from "../io/rows/read-cohort.ts";

export type { ForecastYear } from "../analysis/forecast/results.ts";
export type { Profile } from "../analysis/rules/results.ts";
export type { Problem } from "../base/problem.ts";
export { TooLittleData } from "../base/too-little-data.ts";
export type { Range } from "../engine/values.ts";
export type { Classification, FitSummary, InputFile, StudentForecast };
export { InputError };

export interface InputOptions extends Omit<ReadOptions, "covariates" | "cuts"> {
  cuts?: InputFile;
  /** The id of a preset, or the overall level that exits. */
  exitRule?: string | number;
}

export interface FitOptions extends InputOptions, ModelOptions {
  progress?: Progress;
}

export interface Forecast {
  students: StudentForecast[];
  simulated: boolean;
  /** What the user should be told about the files, the model and the forecasts. */
  notes: string[];
}

export interface Fit {
  summary: FitSummary;
  /** For the students who were fitted. This and `save` throw `TooLittleData` if the fit did not converge. */
  forecast(): Forecast;
  /** The saved model's JSON, for `forecastUsingModel`. */
  save(): string;
}

async function read(files: InputFile[], options: InputOptions, covariates: string[] = []) {
  const given = options.cuts ? readCutsFor(options.test, await onlyTableIn(options.cuts)) : null;
  const { cohort, account } = readCohort(await tablesIn(files), { ...options, cuts: given, covariates });
  const { cuts, notes } = resolveCuts(cohort, given, { exitRule: options.exitRule });
  return { cohort, cuts, notes: [...account.notes, ...notes] };
}

/** ELPA21 levels and status, for each test. */
export async function classify(files: InputFile[], options: InputOptions = {}): Promise<Classification[]> {
  const { cohort, cuts } = await read(files, options);
  return [...classifyCohort(await loadEngine(), cohort, cuts)];
}

/** Fits as the command line does, but on the calling thread. */
export async function fitModel(files: InputFile[], options: FitOptions = {}): Promise<Fit> {
  const { progress, time } = options;
  const { cohort, cuts, notes } = await read(files, options, covariatesOf(options));
  const engine = await loadEngine();
  const first = fitCohort(engine, cohort, cuts, options, progress);
  const fitted = await refineFit(engine, first, options, inThisThread(engine), progress);
  return {
    summary: fitted.summary,
    forecast() {
      const { students, notes: own } = forecastStudents(engine, fitted, MAX_YEARS, progress);
      return {
        students: [...forecastsIn(students)],
        simulated: cohort.simulated,
        notes: [...notes, ...fitted.summary.notes, ...own],
      };
    },
    save: () => saveModel(engine, fitted, prepareForecasts(engine, fitted, progress).forecaster, time),
  };
}

/** `model` is a saved model's JSON. */
export async function forecastUsingModel(
  model: string,
  files: InputFile[],
  options: Omit<ReadOptions, "covariates" | "cuts" | "time"> = {},
): Promise<Forecast> {
  const saved = readModel({ name: "model", bytes: new TextEncoder().encode(model) });
  const { cohort, account } = readCohortFor(saved, await tablesIn(files), options);
  const { students, notes } = forecastUsing(await loadEngine(), saved, cohort).forecasts;
  return {
    students: [...forecastsIn(students)],
    simulated: cohort.simulated,
    notes: [...account.notes, ...notes],
  };
}
