import type { Engine } from "../../engine/engine.ts";
import type { Progress } from "../design/options.ts";
import { drawPosterior } from "../fit/fit.ts";
import { countWithinBudget } from "../fit/inference/budget.ts";
import { approximated } from "../fit/inference/draws.ts";
import type { FittedModel } from "../fit/results.ts";
import type { LooScore } from "./results.ts";

const FEWEST_DRAWS = 200;
const MOST_DRAWS = 2000;

export type Loo = ReturnType<Engine["leaveOneOut"]>;

/** Leaves out a student at a time, scores and outcomes together. */
export function leaveOneOut(engine: Engine, fitted: FittedModel, progress?: Progress): Loo {
  const draws = countWithinBudget(fitted, FEWEST_DRAWS, MOST_DRAWS);
  // The correction needs the approximation's own draws, which a forecast's are not. They take another seed than
  // the schools' effects, whose random numbers they must not repeat.
  const sample = fitted.sample ?? {
    draws: engine.drawNormal({ ...approximated(fitted), seed: fitted.summary.model.seed + 1, draws }),
    chains: 1,
  };
  return engine.leaveOneOut({
    cohort: fitted.data,
    posterior: drawPosterior(engine, { ...fitted, sample }, draws, progress),
    ...(!fitted.sample && { fit: fitted.approximation }),
    progress: (share) => progress?.("Leaving out each student", share),
  });
}

/** Models of the same students, each set beside the best. */
export function looScores(engine: Engine, models: Loo[]): LooScore[] {
  const best = models.reduce((a, b) => (b.looic.estimate < a.looic.estimate ? b : a));
  return models.map(({ looic, deviances, paretoK, paretoKLimit, effectiveParameters }) => {
    const largest = paretoK.reduce((most, k) => Math.max(most, k), -Infinity);
    return {
      looic: looic.estimate,
      looicSe: looic.se,
      effectiveParameters,
      paretoK: {
        largest: Number.isFinite(largest) ? largest : null,
        limit: paretoKLimit,
        above: paretoK.filter((k) => k > paretoKLimit).length,
      },
      difference: engine.totalDifference({ terms: deviances, less: best.deviances }),
    };
  });
}
