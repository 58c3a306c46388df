// The package's typed entry point. It makes the same requests as the page and the command line.

import {
  type Classification,
  type Files,
  type FitSummary,
  type KeysMarked,
  type ModelOptions,
  type Progress,
  type Result,
  type ReviewedStudent,
  run,
  type Settings,
  type StudentForecast,
  type StudentTarget,
  settingsBesideModel,
} from "../app/index.ts";
import type { InputFile } from "../base/input-file.ts";

export type {
  Files,
  ForecastYear,
  Host,
  Output,
  Profile,
  Range,
  Request,
  Result,
  ReviewedStudent,
  Settings,
  Task,
} from "../app/index.ts";
export { pageWithModel, run } from "../app/index.ts";
export { InputError, type Problem } from "../base/problem.ts";
export { TooLittleData } from "../base/too-little-data.ts";
export type { StatedCoverage } from "../cohort/coverage.ts";
export { STATES, type State } from "../standards/states.ts";
export type { Requirement, TestDefinition } from "../standards/test-definition.ts";
export type { Classification, FitSummary, InputFile, StudentForecast, StudentTarget };

export interface InputOptions extends Omit<Settings, "model"> {
  cuts?: InputFile;
  /** A saved choice of columns. */
  mapping?: InputFile;
  /** A settings file, which the other options override. */
  settings?: InputFile;
  /** The state's own targets. */
  targets?: InputFile;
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

function requestFrom(results: InputFile[], options: FitOptions): { files: Files; settings: Settings } {
  const {
    cuts,
    mapping,
    settings: saved,
    targets,
    progress,
    model,
    method,
    priors,
    link,
    growth,
    hazard,
    seed,
    ...settings
  } = options;
  return {
    files: { results, cuts, mapping, settings: saved, targets },
    settings: { ...settings, model: { model, method, priors, link, growth, hazard, seed } },
  };
}

function asForecast({ forecasts, data: { simulated, notes } }: Result<"forecast">): Forecast {
  return { students: [...forecasts], simulated, notes };
}

/** Levels, and a status where the test has one, for each test. */
export async function classify(files: InputFile[], options: InputOptions = {}): Promise<Classification[]> {
  const request = requestFrom(files, options);
  const settings = { ...request.settings, model: {} };
  return [...(await run({ task: "classify", ...request, settings })).classifications];
}

/** Fits as the command line does, but on the calling thread. */
export async function fitModel(files: InputFile[], options: FitOptions = {}): Promise<Fit> {
  const fit = await run({ task: "fit", ...requestFrom(files, options) }, { progress: options.progress });
  return { summary: fit.data, forecast: () => asForecast(fit.forecast()), save: fit.saveModel };
}

/** Each student's newest score beside the range forecast without it. `by` has columns for totals, beside school. */
export async function reviewLastSpring(
  files: InputFile[],
  { by, ...options }: FitOptions & { by?: string[] } = {},
): Promise<Result<"review">["data"] & { students: ReviewedStudent[] }> {
  const { data } = await run(
    { task: "review", by, ...requestFrom(files, options) },
    { progress: options.progress },
  );
  return { ...data, students: [...data.students] };
}

/** Each current student's target for next spring. With too little data to fit, the chances are null. */
export async function yearlyTargets(
  files: InputFile[],
  options: FitOptions = {},
): Promise<Result<"targets">["data"] & { students: StudentTarget[] }> {
  const { data } = await run(
    { task: "targets", ...requestFrom(files, options) },
    { progress: options.progress },
  );
  return { ...data, students: [...data.students] };
}

/** The settings file for these files and options, as JSON. It holds no student. */
export async function saveSettings(files: InputFile[], options: FitOptions = {}): Promise<string> {
  return (await run({ task: "account", ...requestFrom(files, options) })).settings();
}

/** `model` is a saved model's JSON. */
export async function forecastUsingModel(
  model: string,
  files: InputFile[],
  options: Omit<InputOptions, "cuts" | KeysMarked<{ settledByModel: true }>> = {},
): Promise<Forecast> {
  const saved = { name: "model", bytes: new TextEncoder().encode(model) };
  return asForecast(
    await run({
      task: "forecast",
      files: { results: files, mapping: options.mapping, settings: options.settings, model: saved },
      settings: settingsBesideModel(options),
    }),
  );
}
