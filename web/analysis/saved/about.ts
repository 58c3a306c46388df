import { countOf } from "../../base/wording.ts";
import { ASSESSMENTS, TEST_IDS, type TestId } from "../../cohort/assessments.ts";
import type { TestScale } from "../../cohort/cohort.ts";
import type { AboutModel } from "../report/results.ts";
import type { SavedModel } from "./format.ts";

export function testName({ name, scale }: TestScale): string {
  return name ? `${name}${scale && ` (scale ${scale})`}` : "an unnamed test";
}

export function testIdOf({ name }: TestScale): TestId | undefined {
  return TEST_IDS.find((id) => ASSESSMENTS[id].name === name);
}

export function aboutModel(saved: SavedModel): AboutModel {
  const { test, simulated, fittedOn, covariates } = saved;
  const students = countOf(fittedOn.students, simulated ? "simulated student" : "student");
  const years =
    fittedOn.lastYear === null ? "" : ` tested from ${fittedOn.firstYear} to ${fittedOn.lastYear}`;
  return {
    description: `a model of ${testName(test)}, learned from ${students}${years}`,
    simulated,
    scores: saved.scores.length,
    covariates,

    schools: saved.schools.map(({ name }) => name),
  };
}
