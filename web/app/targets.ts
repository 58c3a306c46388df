// Targets join an analysis afterwards, so that another rule needs no new fit.

import type { Targets } from "../analysis/targets/results.ts";
import type { TargetChoices } from "../analysis/targets/rules.ts";
import { GIVEN_TARGETS } from "../analysis/targets/rules.ts";
import { type SchoolTargets, targetsBySchool } from "../analysis/targets/schools.ts";
import { chooseTargets, setTargets } from "../analysis/targets/targets.ts";
import { everyIndex } from "../base/typed-arrays.ts";
import type { GivenTargets } from "../io/cuts/read-targets.ts";
import type { Analysis } from "./analysis.ts";

function lacksTargetFile({ target }: TargetChoices, given?: GivenTargets | null): boolean {
  return target === GIVEN_TARGETS && !given;
}

export function targetFileNotes(choices: TargetChoices, given: GivenTargets | null): string[] {
  return lacksTargetFile(choices, given)
    ? ["There are no targets, since the district's come from a file. Add this year's, or choose a rule."]
    : [];
}

/** No rule stands in for a file of targets that is missing. They take the place of any in the analysis's report. */
export function addTargets(analysis: Analysis, choices: TargetChoices): Targets | null {
  const { engine, observed, report, model, givenTargets } = analysis;
  const setting = lacksTargetFile(choices, givenTargets)
    ? null
    : chooseTargets(observed, choices, givenTargets ?? null);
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
