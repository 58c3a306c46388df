// How much work a cohort may be given unasked. It is counted, never timed, so a result repeats on any computer.
import type { FittedModel } from "../fit.ts";

/** A school's Laplace step costs about as much as this many tests. */
const TESTS_PER_SCHOOL = 10;
/** About five seconds of one core. */
const BUDGET = 4e6;
/** With fewer, R-hat cannot be told from noise. */
const FEWEST_DRAWS = 250;
const MOST_DRAWS = 500;

/** The cost of a gradient, in tests with one score. */
export function gradientWork({ data }: Pick<FittedModel, "data">): number {
  return (data.scores.rows + TESTS_PER_SCHOOL * data.schools) * data.scores.columns ** 2;
}

/** Per chain, or 0 for a cohort too large to sample unasked. */
export function affordableDraws(fitted: Pick<FittedModel, "data" | "fit">, chains: number): number {
  // A draw takes more gradients as the parameters grow in number.
  const drawWork = gradientWork(fitted) * Math.max(1, Math.sqrt(fitted.fit.mode.length / 20));
  const draws = BUDGET / (chains * drawWork);
  if (draws < FEWEST_DRAWS) return 0;
  return draws < MOST_DRAWS ? FEWEST_DRAWS : MOST_DRAWS;
}

/** An even number of gradients or draws: `most` for a small cohort, and fewer for a large one, which needs fewer. */
export function countWithinBudget(fitted: FittedModel, fewest: number, most: number): number {
  return 2 * Math.ceil(Math.max(fewest, Math.min(most, BUDGET / gradientWork(fitted))) / 2);
}
