import { extentOf } from "../../base/typed-arrays.ts";
import type { Engine } from "../../engine/engine.ts";
import type { Matrix } from "../../engine/values.ts";
import { MAX_YEARS, type Progress } from "../design/options.ts";
import { drawPosterior } from "../fit/fit.ts";
import { forecastDrawsOf } from "../fit/inference/draws.ts";
import type { FittedModel } from "../fit/results.ts";
import { checkableRequests, engineRequestsOf } from "./requests.ts";

// Enough for a mean over a whole year's students.
const DRAWS_FOR_PAST_YEARS = 4;

/** How unusual coming years may be, judged by how far past years' exits strayed from the joint model's forecasts. */
export function estimateYearShifts(
  engine: Engine,
  fitted: FittedModel,
  progress?: Progress,
): Matrix | undefined {
  const { observed, specification, data, summary } = fitted;
  const { year } = observed.cohort;
  if (!year) return undefined;
  const [firstYear] = extentOf(year);
  // Half is for the draws, and half for the forecasts.
  const report = (share: number): void => progress?.("Comparing past years", share / 2);
  const posterior = drawPosterior(engine, fitted, DRAWS_FOR_PAST_YEARS, (_, share) => report(share));
  const requests = checkableRequests(observed, specification);
  const { exitBy } = engine.forecast({
    cohort: data,
    posterior,
    requests: engineRequestsOf(specification, observed.cohort, requests),
    roughly: true,
    progress: (share) => report(1 + share),
  });
  const { past, shifts } = engine.yearVariation({
    chances: exitBy.estimate,
    outcomes: requests.lastRow.map((row) => observed.exited[row + 1]),
    year: requests.lastRow.map((row) => year[row + 1] - firstYear),
    yearsAhead: MAX_YEARS,
    draws: forecastDrawsOf(fitted),
    // Not the seed of the parameters' draws, whose random numbers these must not repeat.
    seed: summary.model.seed + 1,
  });
  return past.length > 0 ? shifts : undefined;
}
