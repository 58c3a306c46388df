// Which settings make sense, and for which files.

import { LINKS, METHODS, MODELS, PRIORS } from "../analysis/design/options.ts";
import { presetInUse } from "../analysis/rules/choose-requirement.ts";
import type { InputFile } from "../base/input-file.ts";
import { InputError } from "../base/problem.ts";
import { type Cohort, hasDomains } from "../cohort/cohort.ts";
import { checkChoice, type Settings } from "./request.ts";

export function checkModelOptions({ model: options = {} }: Settings): void {
  const offered = { model: MODELS, method: METHODS, priors: PRIORS, link: LINKS };
  for (const [name, choices] of Object.entries(offered)) {
    const chosen = options[name as keyof typeof offered];
    if (chosen !== undefined) checkChoice(`The ${name}`, chosen, choices);
  }
}

/** Without those that a saved model has settled. */
export function settingsBesideModel(settings: Settings): Settings {
  const { model, time, exitRule, whatIf, edits, composite, definition, newScales, savedCuts, ...others } =
    settings;
  return others;
}

export function checkSettingsBesideModel(settings: Settings, cutsFile: InputFile | undefined): void {
  if (cutsFile) {
    throw new InputError({
      file: cutsFile.name,
      message: "This file holds cut scores, and the saved model has its own.",
      fix: "Remove the file, or do without the model.",
    });
  }
  const {
    model: { seed, ...model } = {},
    time,
    exitRule,
    whatIf,
    edits = [],
    composite,
    newScales = [],
  } = settings;
  if (
    [...Object.values(model), time, exitRule, whatIf, ...newScales, ...edits, composite].every(
      (one) => one === undefined,
    )
  )
    return;
  throw new InputError({
    message: "A saved model has its own cut scores, exit rule and model options.",
    fix: "Leave those out, or do without the model.",
  });
}

/** The change that withdraws choices made for other files. Null if there are none. */
export function withdrawalFor(cohort: Cohort, hasCutsFile: boolean, settings: Settings): Settings | null {
  const { exitRule, whatIf, edits = [], composite } = settings;
  const isStale = (choice: Settings["exitRule"]) =>
    choice !== undefined &&
    (hasCutsFile || hasDomains(cohort) || (typeof choice === "string" && !presetInUse(cohort, choice)));
  const kept = edits.filter(({ of }) => of !== "score2" || cohort.scores.length === 2);
  const change = {
    ...(isStale(exitRule) && { exitRule: undefined }),
    ...(isStale(whatIf) && { whatIf: undefined }),
    ...(kept.length < edits.length && { edits: kept }),
    ...(composite && !hasDomains(cohort) && { composite: undefined }),
  };
  return Object.keys(change).length > 0 ? change : null;
}
