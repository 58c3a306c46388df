import { InputError } from "../../base/problem.ts";
import { TooLittleData } from "../../base/too-little-data.ts";
import { countOf, quote, quoteList } from "../../base/wording.ts";
import type { Engine } from "../../engine/engine.ts";
import type { ItemSet } from "../../io/items/item-set.ts";
import type { Responses } from "../../io/items/read-responses.ts";
import type { Progress } from "../design/options.ts";
import { measure } from "./abilities.ts";
import { type GrowthReport, summariseGrowth, withoutPercentile, withPercentile } from "./growth.ts";

export function requireOccasions(dimensions: string[], file?: string): void {
  if (dimensions.length > 1) return;
  throw new InputError({
    file,
    message: "Growth needs two occasions or more, and these items have one dimension.",
    fix: "Give each occasion a column, with the current one last, such as item,prior,current.",
  });
}

/** The last dimension is the current occasion, and all the others are prior ones. */
export function growthFromItems(
  engine: Engine,
  set: ItemSet,
  responses: Responses,
  progress?: Progress,
): GrowthReport {
  requireOccasions(set.dimensions);
  const priors = set.dimensions.slice(0, -1);
  const current = set.dimensions[priors.length];
  const { bank, hasCorrelations, abilities, reached, notes } = measure(engine, set, responses, progress);
  if (!hasCorrelations) {
    throw new TooLittleData(
      "Growth needs the correlations between occasions. The item file has none, and these answers are too few to estimate them.",
    );
  }
  const growth = engine.growthFromAbilities({ bank, abilities });
  const students = responses.takers.map((taker, index) => {
    if (!reached(index, priors.length)) return withoutPercentile(taker, "No answers on the current test.");
    if (!priors.some((_, d) => reached(index, d)))
      return withoutPercentile(taker, "No answers on a prior test.");
    return withPercentile(taker, growth, index);
  });
  const without = students.filter(({ reason }) => reason).length;
  if (without === students.length)
    throw new TooLittleData("Nobody has answers on both the current test and a prior one.");
  notes.push(`Growth is in ${quote(current)}, among students with the same true ${quoteList(priors)}.`);
  if (without > 0)
    notes.push(
      `${countOf(without, "test taker")} missed the current test or every prior one, and got no percentile.`,
    );
  return {
    ...summariseGrowth(engine, current, [growth.correlation], students),
    domains: [],
    simulated: responses.simulated,
    notes,
  };
}
