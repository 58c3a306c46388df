// The package's typed entry point. It runs the same use cases as the page and the command line.

import { classifyCohort } from "../analysis/classify.ts";
import { resolveCuts } from "../analysis/cuts/resolve.ts";
import { fitCohort } from "../analysis/fit.ts";
import { forecastStudents, prepareForecasts } from "../analysis/forecast.ts";
import { refineFit } from "../analysis/inference/refine.ts";
import { readCohortFor } from "../analysis/model/read-for-model.ts";
import { readModel } from "../analysis/model/read-model.ts";
import { saveModel } from "../analysis/model/save-model.ts";
import { forecastUsing } from "../analysis/model/use-model.ts";
import { MAX_YEARS, type ModelOptions, type Progress } from "../analysis/options.ts";
import { inThisThread } from "../analysis/parallel/tasks.ts";
import type { Classification, FitSummary, StudentForecast } from "../analysis/results.ts";
import { forecastsIn } from "../analysis/student-table.ts";
import { covariatesOf } from "../analysis/terms.ts";
import { loadEngine } from "../engine/engine.ts";
import type { ReadOptions } from "../io/columns.ts";
import { readCutsFor } from "../io/elpa21-cuts.ts";
import type { InputFile } from "../io/input-file.ts";
import { onlyTableIn, tablesIn } from "../io/packed/unpack.ts";
import { InputError } from "../io/problem.ts";
import { readCohort } from "../io/read-cohort.ts";

export type { ForecastYear, Profile, Range } from "../analysis/results.ts";
export { TooLittleData } from "../analysis/too-little-data.ts";
export type { Problem } from "../io/problem.ts";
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
