import { InputError } from "../../base/problem.ts";
import { extentOf } from "../../base/typed-arrays.ts";
import type { Engine } from "../../engine/engine.ts";
import type { EngineCohort, Matrix, Posterior } from "../../engine/values.ts";
import type { Observed } from "../design/observe.ts";
import { MAX_YEARS, type Progress } from "../design/options.ts";
import { engineCohortOf } from "../fit/engine-input.ts";
import { drawPosterior } from "../fit/fit.ts";
import type { FittedModel } from "../fit/results.ts";
import type { Specification } from "../fit/specification.ts";
import type { ForecastColumns } from "./columns.ts";
import { tabulateForecasts } from "./columns.ts";
import { type ExitTable, exitTableOf, groupsOf } from "./expected-exits.ts";
import { checkableRequests, comingRequests, engineRequestsOf } from "./requests.ts";
import { withLargeSchoolsOnly } from "./small-schools.ts";

// A draw costs far more with several scores. Those of MCMC do not come in opposite pairs, so it takes more of
// them for as steady a mean.
const drawsFor = ({ observed, sample }: FittedModel): number =>
  (observed.scores.length > 1 ? 40 : 100) * (sample ? 5 : 1);
// Enough for a mean over a whole year's students.
const DRAWS_FOR_PAST_YEARS = 4;

/** All that a forecast needs, whether it comes from a fit or from a saved model. */
export interface Forecaster {
  specification: Specification;
  posterior: Posterior;
  yearShifts: Matrix | undefined;
}

/** The second `posterior` keeps the effects of small schools, which forecasts do without. */
export function prepareForecasts(
  engine: Engine,
  fitted: FittedModel,
  progress?: Progress,
): { forecaster: Forecaster; posterior: Posterior } {
  checkForecastable(fitted);
  const posterior = drawPosterior(engine, fitted, drawsFor(fitted), progress);
  const forecaster = {
    specification: fitted.specification,
    posterior: withLargeSchoolsOnly(posterior, fitted.data),
    yearShifts: estimateYearShifts(engine, fitted, progress),
  };
  return { forecaster, posterior };
}

/** For `students`, which are in the cohort's order, from each one's last test. */
export function forecastExits(
  engine: Engine,
  { observed, data }: { observed: Observed; data?: EngineCohort },
  forecaster: Forecaster,
  students: Int32Array,
  years: number,
  progress?: Progress,
): { columns: ForecastColumns; expectedExits: ExitTable; notes: string[] } {
  const { specification, posterior, yearShifts } = forecaster;
  const { cohort } = observed;
  const requests = comingRequests(observed, specification, students, years);
  const { groups, membership } = groupsOf(cohort, requests);
  const result = engine.forecast({
    cohort: data ?? engineCohortOf(specification, observed),
    posterior,
    requests: engineRequestsOf(specification, cohort, requests),
    yearShifts,
    groups: membership,
    progress: (share) => progress?.("Forecasting", share),
  });
  const columns = tabulateForecasts(observed, specification.rule, requests, result);
  const notes = yearShifts
    ? []
    : [
        "The data span too few calendar years to show how much one year differs from another, so ranges leave that out.",
      ];
  return { columns, expectedExits: exitTableOf(groups, result), notes };
}

export function checkForecastable({
  observed,
  specification,
}: Pick<FittedModel, "observed" | "specification">): void {
  if (specification.model.hazard || specification.rule) return;
  throw new InputError(
    observed.cohort.exited
      ? {
          message: "The growth model alone needs cut scores to forecast exit.",
          fix: "Add a cuts file, or use the default model.",
        }
      : {
          message: "Nothing says when a student exits: there is no exit column, and there are no cut scores.",
          fix: 'Add a column "exited" with 1 or 0, or a cuts file with the columns grade and cut.',
        },
  );
}

/** How unusual coming years may be, judged by how far past years' exits strayed from the model's forecasts. */
function estimateYearShifts(engine: Engine, fitted: FittedModel, progress?: Progress): Matrix | undefined {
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
    draws: drawsFor(fitted),
    // Not the seed of the parameters' draws, whose random numbers these must not repeat.
    seed: summary.model.seed + 1,
  });
  return past.length > 0 ? shifts : undefined;
}
