import { countOf } from "../../base/wording.ts";
import { PARTS, type TestScale } from "../../cohort/cohort.ts";
import { furtherPartsOf, hasFurtherScore } from "../rules/further-conditions.ts";
import type { AboutModel } from "../students/results.ts";
import type { SavedModel } from "./format.ts";

export function testName({ name, scale }: TestScale): string {
  return name ? `${name}${scale && ` (scale ${scale})`}` : "an unnamed test";
}

/** The scores that a file gives. The model may have one more for the exit rule's further conditions, and one for a second test. */
export function reportedScoresOf(saved: SavedModel): SavedModel["scores"] {
  const { standard, scores } = saved;
  return scores.slice(0, scores.length - Number(hasFurtherScore(standard)) - (standard.secondTest ? 1 : 0));
}

export function aboutModel(saved: SavedModel): AboutModel {
  const { test, simulated, fittedOn, covariates } = saved;
  const students = countOf(fittedOn.students, simulated ? "simulated student" : "student");
  const years =
    fittedOn.lastYear === null ? "" : ` tested from ${fittedOn.firstYear} to ${fittedOn.lastYear}`;
  return {
    description: `a model of ${testName({ ...test, scale: "" })}, learned from ${students}${years}${saved.publisher ? `, published by ${saved.publisher}` : ""}`,
    simulated,
    test: saved.standard,
    parts: PARTS.filter((part) => furtherPartsOf(saved.standard).includes(part)),
    covariates,

    schools: saved.schools.map(({ name }) => name),
  };
}
