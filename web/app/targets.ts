// Targets join an analysis afterwards, so that another rule needs no new fit.

import type { Observed } from "../analysis/design/observe.ts";
import type { Targets } from "../analysis/targets/results.ts";
import { TARGET_RULES, TARGET_YEARS, type TargetChoices } from "../analysis/targets/rules.ts";
import { type SchoolTargets, targetsBySchool } from "../analysis/targets/schools.ts";
import { chooseTargets, setTargets, type TargetSetting } from "../analysis/targets/targets.ts";
import { everyIndex } from "../base/typed-arrays.ts";
import type { GivenTargets } from "../io/cuts/read-targets.ts";
import type { Analysis } from "./analysis.ts";
import { checkChoice, checkWholeNumber } from "./request.ts";

export function checkTargetChoices({ target, targetYears = TARGET_YEARS.usual }: TargetChoices): void {
  if (target !== undefined)
    checkChoice(
      "The rule for targets",
      target,
      TARGET_RULES.map(({ id }) => id),
    );
  checkWholeNumber("The years to reach the exit level", targetYears, TARGET_YEARS.fewest, TARGET_YEARS.most);
}

export function targetSettingOf(
  observed: Observed,
  choices: TargetChoices,
  given: GivenTargets | null,
): TargetSetting | null {
  checkTargetChoices(choices);
  return chooseTargets(observed, choices, given);
}

/** They take the place of any in the analysis's report. */
export function addTargets(analysis: Analysis, choices: TargetChoices): Targets | null {
  const { engine, observed, report, model, givenTargets } = analysis;
  const setting = targetSettingOf(observed, choices, givenTargets ?? null);
  report.students.targets = setting && setTargets(engine, observed, setting, model?.forecaster ?? null);
  return report.students.targets;
}

export function schoolTargetsOf(
  { engine, observed, report, model }: Analysis,
  students = everyIndex(report.students.count),
): SchoolTargets[] {
  const { targets } = report.students;
  return targets ? targetsBySchool(engine, observed, model?.forecaster ?? null, targets, students) : [];
}
