// Students for a saved model: read with the columns that it needs, and refused where it does not apply to them.

import { InputError } from "../../base/problem.ts";
import { countOf, quoteList } from "../../base/wording.ts";
import type { Cohort } from "../../cohort/cohort.ts";
import { type InputFile, type ReadOptions, readCohort } from "../../io/rows/read-cohort.ts";
import { checkPartsAreGiven } from "../rules/choose-requirement.ts";
import { definitionOf, reportedScoresOf, testName } from "./about.ts";
import type { SavedModel } from "./format.ts";
import { cutsOfModel } from "./saved-cuts.ts";

/** As `readCohort`. A plain file that names no test is taken to hold the model's. */
export function readCohortFor(
  saved: SavedModel,
  files: InputFile[],
  options: ReadOptions,
  progress?: (share: number) => void,
): ReturnType<typeof readCohort> {
  const needed = {
    ...options,
    cuts: cutsOfModel(saved),
    covariates: saved.covariates.map(({ name }) => name),
    time: saved.timeColumn ?? undefined,
  };
  const test = definitionOf(saved);
  // A test without a definition gets an id, so that a plain file is taken to hold it.
  const definition = { ...test, id: test.id || "saved" };
  // Format 1 knows one scale and its cuts, so later scores must not be linked back to it.
  const scale = saved.definition?.scales?.find(({ name }) => name === saved.test.scale)?.from;
  return readCohort(files, { ...needed, definition, scale }, progress);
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
  if (saved.cuts?.kind === "score" && saved.cuts.requirement)
    checkPartsAreGiven(cohort, saved.cuts.requirement);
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
