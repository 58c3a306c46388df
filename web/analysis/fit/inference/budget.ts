// How much work a cohort may be given unasked. It is counted, never timed, so a result repeats on any computer.

import type { ModelOptions } from "../../design/options.ts";
import type { FittedModel } from "../results.ts";

/** A school's Laplace step costs about as much as this many tests. */
const TESTS_PER_SCHOOL = 10;
/** Largest gradient cost at which a method runs by default. Either then takes a few seconds. */
const LARGEST_COST = { mcmc: 1500, variational: 4000 };
/** What a step of many draws may cost. */
const BUDGET = 4e6;

/** The cost of a gradient, in tests with one score. */
function gradientWork({ data }: Pick<FittedModel, "data">): number {
  return (data.scores.rows + TESTS_PER_SCHOOL * data.schools) * data.scores.columns ** 2;
}

/** The best method that is quick enough for this cohort. */
export function affordableMethod(
  fitted: Pick<FittedModel, "data" | "fit">,
): NonNullable<ModelOptions["method"]> {
  // Both take more gradients as the parameters grow in number.
  const work = gradientWork(fitted) * Math.max(1, Math.sqrt(fitted.fit.mode.length / 20));
  if (work <= LARGEST_COST.mcmc) return "mcmc";
  return work <= LARGEST_COST.variational ? "variational" : "laplace";
}

/** An even number of gradients or draws: `most` for a small cohort, and fewer for a large one, which needs fewer. */
export function countWithinBudget(fitted: FittedModel, fewest: number, most: number): number {
  return 2 * Math.ceil(Math.max(fewest, Math.min(most, BUDGET / gradientWork(fitted))) / 2);
}
