// The study's comparison of models, and its choice of growth curve.

import type { Pool } from "../../base/pool.ts";

import { InputError } from "../../base/problem.ts";
import { TooLittleData } from "../../base/too-little-data.ts";
import { countOf, listed } from "../../base/wording.ts";
import { UNKNOWN_OUTCOME } from "../../cohort/cohort.ts";
import type { Engine } from "../../engine/engine.ts";
import type { Observed } from "../design/observe.ts";
import type { ModelOptions, Progress } from "../design/options.ts";
import { formulaOf, isAlone, parseTerms } from "../design/terms.ts";
import { drawPosterior, fitObserved } from "../fit/fit.ts";
import { countWithinBudget } from "../fit/inference/budget.ts";
import type { ChainTasks } from "../fit/inference/mcmc.ts";
import { refineFit } from "../fit/inference/refine.ts";
import type { FittedModel } from "../fit/results.ts";
import { inSampleFit } from "./in-sample.ts";
import { type Loo, leaveOneOut, looScores } from "./loo.ts";
import type { ComparedModel, Comparison, GrowthChoice, Unavailable } from "./results.ts";

const JOINT_MODELS = ["m1", "m2", "m3", "m4", "m5"] as const;
const SHAPES = ["linear", "quadratic"] as const;
const IN_SAMPLE_DRAWS = { fewest: 100, most: 400 };

type Scored = { fitted: FittedModel; loo: Loo };
type Score = (label: string, choice: ModelOptions) => Promise<Scored | Unavailable>;

/** `options.model` is the one under which growth curves are compared. */
export async function compareModels(
  engine: Engine,
  observed: Observed,
  options: ModelOptions,
  pool: Pool<ChainTasks>,
  progress?: Progress,
): Promise<Comparison> {
  if (!observed.cohort.exited) {
    throw new InputError({
      message: "Models m1 to m5 differ in how they explain exit, and the cohort has no exit column.",
      fix: 'Add a column "exited" with 1 or 0.',
    });
  }
  const score = scorer(engine, observed, options, pool, progress);
  // Every model gets the same growth terms, so that they differ in the hazard alone.
  const growth = options.growth ?? defaultGrowth(engine, observed, options);
  const notes: string[] = [];
  const scored: Scored[] = [];
  for (const model of JOINT_MODELS) {
    const one = await score(model, { model, growth });
    if ("reason" in one) notes.push(`${model} is left out. ${one.reason}`);
    else if (model === "m4" && !one.fitted.specification.model.randomSlopes) {
      notes.push("m4 is left out. Without a random slope it is m3.");
    } else scored.push(one);
  }
  if (scored.length === 0) throw new TooLittleData(`No model could be fitted. ${notes[0]}`);

  const models = looScores(
    engine,
    scored.map(({ loo }) => loo),
  ).map((loo, index): ComparedModel => {
    const { fitted } = scored[index];
    const draws = countWithinBudget(fitted, IN_SAMPLE_DRAWS.fewest, IN_SAMPLE_DRAWS.most);
    const inSample = inSampleFit(engine, fitted, drawPosterior(engine, fitted, draws), progress);
    return { model: fitted.specification.name, ...loo, inSample, fit: fitted.summary };
  });
  const under = options.model ?? models[models.length - 1].model;
  return {
    models,
    growth: await chooseGrowth(
      engine,
      score,
      under,
      growth,
      scored[0].fitted.specification.model.randomSlopes,
    ),
    notes: [...new Set(models.flatMap(({ fit }) => fit.notes)), ...notes, ...cautions(models, observed)],
  };
}

function defaultGrowth(engine: Engine, observed: Observed, options: ModelOptions): string {
  const fitWith = (choice: ModelOptions) => fitObserved(engine, observed, choice).summary.model.growth;
  try {
    return fitWith(options);
  } catch (error) {
    if (!(error instanceof TooLittleData)) throw error;
    return fitWith({ ...options, model: "m1" });
  }
}

/** Fits each choice once, however often it is asked for. */
function scorer(
  engine: Engine,
  observed: Observed,
  options: ModelOptions,
  pool: Pool<ChainTasks>,
  progress?: Progress,
): Score {
  const scoreAfresh: Score = async (label, choice) => {
    const { hazard, ...withoutHazard } = options;
    const own = { ...(choice.model === "growth" ? withoutHazard : options), ...choice };
    const told: Progress = (stage, share) => progress?.(`${stage} (${label})`, share);
    try {
      const fitted = await refineFit(engine, fitObserved(engine, observed, own, told), own, pool, told);
      return { fitted, loo: leaveOneOut(engine, fitted, told) };
    } catch (error) {
      if (error instanceof TooLittleData) return { reason: error.message };
      throw error;
    }
  };
  const done = new Map<string, ReturnType<Score>>();
  return (label, choice) => {
    const key = `${choice.model} ${formulaOf(parseTerms(choice.growth ?? "1"))}`;
    const scored = done.get(key) ?? scoreAfresh(label, choice);
    done.set(key, scored);
    return scored;
  };
}

async function chooseGrowth(
  engine: Engine,
  score: Score,
  model: GrowthChoice["model"],
  growth: string,
  threeTests: boolean,
): Promise<GrowthChoice | Unavailable> {
  if (!threeTests) return { reason: "Too few students have three tests to show a bend in growth." };
  const terms = parseTerms(growth);
  if (terms.some((term) => isAlone(term, "curve"))) {
    return { reason: "Growth here follows a curve whose flattening is already chosen from the data." };
  }
  const others = terms.filter((term) => !isAlone(term, "time^2"));
  const linear = formulaOf(
    others.some((term) => isAlone(term, "time")) ? others : [...parseTerms("time"), ...others],
  );
  const formulas = [linear, others.length < terms.length ? growth : `${linear} + time^2`];
  const scored: Scored[] = [];
  for (const [index, shape] of SHAPES.entries()) {
    const one = await score(`${shape} growth`, { model, growth: formulas[index] });
    if ("reason" in one) return one;
    scored.push(one);
  }
  const [simpler, richer] = scored.map(({ fitted }) => fitted.specification.growth.columns.length);
  if (simpler === richer) return { reason: `"${linear}" already gives every year a mean of its own.` };
  const shapes = looScores(
    engine,
    scored.map(({ loo }) => loo),
  ).map((loo, index) => ({
    shape: SHAPES[index],
    growth: formulas[index],
    ...loo,
  }));
  const { estimate, se } = shapes[0].difference;
  return { model, shapes, preferred: estimate > 2 * se ? "quadratic" : "linear" };
}

function cautions(models: ComparedModel[], { exited, metRule, scores }: Observed): string[] {
  const doubtful = models.filter(({ paretoK }) => paretoK.above > 0);
  const counts = doubtful.map(({ model, paretoK }) => `${countOf(paretoK.above, "student")} in ${model}`);
  const advice = doubtful.some(({ fit }) => fit.model.method !== "mcmc")
    ? " The method mcmc is more reliable."
    : "";
  const notes =
    doubtful.length > 0
      ? [`Pareto k is above its limit for ${listed(counts)}, where LOOIC may be too low.${advice}`]
      : [];
  if (models.some(({ model }) => model === "m5")) {
    notes.push(
      "m5 sees each year's own score, so its in-sample figures are near 1 wherever exit follows a rule, and mean nothing.",
    );
    const lacksScore = (row: number): boolean =>
      (metRule ? [metRule] : scores).some((column) => Number.isNaN(column[row]));
    const unused = exited.filter((outcome, row) => outcome !== UNKNOWN_OUTCOME && lacksScore(row)).length;
    if (unused > 0)
      notes.push(
        `m5 does not have to explain ${countOf(unused, "outcome")} without a score or cut, which flatters its LOOIC.`,
      );
  }
  return notes;
}
