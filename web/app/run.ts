// The one entry point. The page, the command line and the API make requests, and do no analysis of their own.

import { loadEngine } from "../engine/engine.ts";
import type { HoldingHost } from "./analysis.ts";
import { type Context, checkChoice, type Files, type Settings } from "./request.ts";
import { overSaved, settingsBesideModel } from "./settings/combine.ts";
import { readSettings } from "./settings/file.ts";
import { checkSettings } from "./settings/schema.ts";
import { teachersSettingsIn } from "./settings/teachers.ts";
import { compare, diagnose, evaluate, evidence, groups } from "./tasks/evidence.ts";
import { aboutSavedModel, share, table } from "./tasks/exports.ts";
import { families } from "./tasks/families.ts";
import { account, check, cuts } from "./tasks/files.ts";
import { analysis, fit, forecast } from "./tasks/forecasts.ts";
import { classify, rules } from "./tasks/levels.ts";
import { plan, report } from "./tasks/plans.ts";
import { review } from "./tasks/review.ts";
import { calibrate, score, sgp, sgpReliability } from "./tasks/scoring.ts";
import { simulate, simulateItems } from "./tasks/simulations.ts";
import { targets } from "./tasks/targets.ts";

/** A task that is also a command has the command's name. */
const TASKS = {
  check,
  account,
  cuts,
  analysis,
  table,
  share,
  forecast,
  fit,
  plan,
  report,
  families,
  classify,
  rules,
  evidence,
  evaluate,
  compare,
  diagnose,
  groups,
  review,
  targets,
  "about-model": aboutSavedModel,
  calibrate,
  score,
  sgp,
  "sgp-reliability": sgpReliability,
  simulate,
  "simulate-items": simulateItems,
};

export type Task = keyof typeof TASKS;

type OptionsOf<Name extends Task> =
  Parameters<(typeof TASKS)[Name]> extends [Context, infer Options] ? Options : unknown;

/** A task's own options stand beside its name. */
export type Request<Name extends Task> = { task: Name; files?: Files; settings?: Settings } & OptionsOf<Name>;

export type Result<Name extends Task> = Awaited<ReturnType<(typeof TASKS)[Name]>>;

/** Those of a settings file, over those that came with a model. */
function savedSettings({ settings, model }: Files): Settings {
  const saved = settings ? readSettings(settings) : {};
  return model ? overSaved(teachersSettingsIn(model), settingsBesideModel(saved)) : saved;
}

/** Bad input throws an `InputError`, and data that allow no trustworthy answer throw `TooLittleData`. */
export async function run<Name extends Task>(
  request: Request<Name>,
  host: HoldingHost = {},
): Promise<Result<Name>> {
  const { task, files = {}, settings: chosen = {} } = request;
  checkChoice("The task", task, Object.keys(TASKS));
  const settings = overSaved(savedSettings(files), chosen, files.cuts !== undefined);
  checkSettings(settings);
  const work = TASKS[task] as (context: Context, options: unknown) => Promise<Result<Name>>;
  return work({ engine: host.engine ?? (await loadEngine()), files, settings, host }, request);
}
