// Students for a saved model: read with the columns that it needs, and refused where it does not apply to them.

import { InputError } from "../../base/problem.ts";
import { countOf, quoteList } from "../../base/wording.ts";
import type { Cohort } from "../../cohort/cohort.ts";
import type { Engine } from "../../engine/engine.ts";
import { type InputFile, type ReadOptions, readCohort } from "../../io/rows/read-cohort.ts";
import { describeRoutes } from "../../standards/requirement.ts";
import { stateNamed } from "../../standards/states.ts";
import { ruleInForce } from "../../standards/what-if.ts";
import { checkPartsAreGiven, describeRequirement } from "../rules/choose-requirement.ts";
import { completeTest } from "../rules/complete-test.ts";
import type { Resolved } from "../rules/resolve.ts";
import { reportedScoresOf, testName } from "./about.ts";
import type { SavedModel } from "./format.ts";
import { withSavedRule } from "./saved-standard.ts";

/** As `readCohort`. A plain file that names no test is taken to hold the model's. */
export function readCohortFor(
  saved: SavedModel,
  files: InputFile[],
  options: ReadOptions,
  progress?: (share: number) => void,
): ReturnType<typeof readCohort> {
  const needed = {
    ...options,
    covariates: [...new Set([...saved.covariates.map(({ name }) => name), ...(options.covariates ?? [])])],
    time: saved.timeColumn ?? undefined,
  };
  const test = saved.standard;
  // A test without a definition gets an id, so that a plain file is taken to hold it.
  const definition = { ...test, id: test.id || "saved" };
  const scale = test.scales?.find(({ name }) => name === saved.test.scale)?.from;
  // The state that came with the model stands in only for files that name none.
  const [chosen, usual] =
    options.state === saved.settings?.state ? [undefined, options.state] : [options.state];
  const { cohort, account } = readCohort(files, { ...needed, definition, scale, state: chosen }, progress);
  return { cohort: { ...cohort, state: cohort.state ?? stateNamed(usual)?.code ?? null }, account };
}

/** The model's standard, with notes that name its rule and say where the files' state has another. */
export function underSavedModel(engine: Engine, saved: SavedModel, read: Cohort): Resolved {
  checkModelApplies(saved, read);
  // A model brings its own estimates, and a class is too small for better ones.
  const hasEstimates = saved.standard.cuts?.some(({ estimated }) => estimated);
  const ruled = withSavedRule(hasEstimates ? read : completeTest(engine, read), saved.standard);
  const cohort = { ...ruled, standard: { ...ruled.standard, domainGaps: saved.standard.domainGaps } };
  const { standard } = cohort;
  if (!standard.rule) return { cohort, notes: [] };
  const state = stateNamed(cohort.state);
  const [used, own] = [standard.rule, state?.rule].map(
    (rule) => rule && describeRoutes(standard, rule.routes),
  );
  const mismatch = `These students are in ${state?.name}, whose exit rule is ${own}. The saved model applies another, ${used}, so its forecasts are not of exit in ${state?.name}. Use a model that was saved under your state's rule.`;
  return {
    cohort,
    notes: [...(own && own !== used ? [mismatch] : []), describeRequirement(cohort, standard.rule)],
  };
}

export function checkModelApplies(saved: SavedModel, cohort: Cohort): void {
  checkTest(saved, cohort);
  if (saved.simulated && !cohort.simulated) {
    throw new InputError({
      message: "The saved model was learned from simulated students, so it must not forecast real ones.",
      fix: "Use a model that was fitted to your district's own files.",
    });
  }
  checkScale(saved, cohort);
  const rule = ruleInForce(saved.standard);
  if (rule) checkPartsAreGiven(cohort, rule);
  for (const covariate of saved.covariates) checkCovariate(covariate, cohort);
}

function checkTest(saved: SavedModel, cohort: Cohort): void {
  const [{ test }, scores] = [saved, reportedScoresOf(saved)];
  const isSameTest = test.name === cohort.test.name || (test.name === "" && cohort.standard.id === "");
  if (isSameTest && test.scale === cohort.test.scale && scores.length === cohort.scores.length) return;
  const describe = (name: string, count: number) =>
    scores.length === cohort.scores.length ? name : `${name} with ${countOf(count, "score")}`;
  throw new InputError({
    message: `The saved model is for ${describe(testName(test), scores.length)}, and these scores are from ${describe(testName(cohort.test), cohort.scores.length)}.`,
    fix:
      isSameTest && test.scale && !cohort.year
        ? "Give the year of each test, which tells its scale."
        : "Use a model of the same test and scale.",
  });
}

function checkScale(saved: SavedModel, cohort: Cohort): void {
  reportedScoresOf(saved).forEach(({ plausible: [low, high] }, score) => {
    const values = cohort.scores[score].values.filter((value) => !Number.isNaN(value));
    const outside = values.filter((value) => value < low || value > high);
    if (outside.length <= values.length / 2) return;
    throw new InputError({
      message: `The saved model is for a scale that lies between ${low} and ${high}, and these scores, such as ${outside[0]}, are on another.`,
      fix: "Check that they are scale scores of the same test, and not levels or percentages.",
    });
  });
}

function checkCovariate({ name, levels }: SavedModel["covariates"][number], cohort: Cohort): void {
  const covariate = cohort.covariates.get(name);
  const given = covariate?.kind === "category" ? covariate.levels : null;
  if (covariate && (levels ? given?.every((level) => levels.includes(level)) : !given)) return;
  throw new InputError({
    column: name,
    message: "This column has values that the saved model does not know.",
    fix: levels ? `Use only ${quoteList(levels)}.` : "Use numbers, or yes and no.",
  });
}
