import { countOf } from "../../base/wording.ts";
import { DOMAINS, PARTS, type TestScale } from "../../cohort/cohort.ts";
import { BUILT_IN_TESTS, undefinedTest } from "../../standards/known-tests.ts";
import type { TestDefinition } from "../../standards/test-definition.ts";
import { furtherPartsOf, hasFurtherScore } from "../rules/further-conditions.ts";
import type { AboutModel } from "../students/results.ts";
import type { SavedModel } from "./format.ts";

export function testName({ name, scale }: TestScale): string {
  return name ? `${name}${scale && ` (scale ${scale})`}` : "an unnamed test";
}

export function definitionOf(saved: SavedModel): TestDefinition {
  const { name } = saved.test;
  const judgedBy = saved.scores.length === DOMAINS.length ? "domains" : "overall";
  return (
    saved.definition ?? BUILT_IN_TESTS.find((test) => test.name === name) ?? undefinedTest(name, judgedBy)
  );
}

const requirementOf = ({ cuts }: SavedModel) => (cuts?.kind === "score" ? cuts.requirement : undefined);

/** The scores that a file gives. The model may have one more, for the exit rule's further conditions. */
export function reportedScoresOf(saved: SavedModel): SavedModel["scores"] {
  return hasFurtherScore(requirementOf(saved)) ? saved.scores.slice(0, -1) : saved.scores;
}

export function aboutModel(saved: SavedModel): AboutModel {
  const { test, simulated, fittedOn, covariates } = saved;
  const students = countOf(fittedOn.students, simulated ? "simulated student" : "student");
  const years =
    fittedOn.lastYear === null ? "" : ` tested from ${fittedOn.firstYear} to ${fittedOn.lastYear}`;
  return {
    description: `a model of ${testName(saved.definition ? { ...test, scale: "" } : test)}, learned from ${students}${years}`,
    simulated,
    scores: reportedScoresOf(saved).length,
    test: definitionOf(saved),
    parts: PARTS.filter((part) => furtherPartsOf(requirementOf(saved)).includes(part)),
    covariates,

    schools: saved.schools.map(({ name }) => name),
  };
}
