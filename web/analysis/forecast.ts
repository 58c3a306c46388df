import type { Engine } from "../engine/engine.ts";
import type { EngineCohort, Matrix, Posterior } from "../engine/values.ts";
import { InputError } from "../io/problem.ts";
import { engineCohortOf, engineOutlooksOf } from "./engine-input.ts";
import { type ExitTable, exitTableOf, groupsOf } from "./expected-exits.ts";
import { drawPosterior, type FittedModel } from "./fit.ts";
import { withLargeSchoolsOnly } from "./model/small-schools.ts";
import type { Observed } from "./observe.ts";
import { MAX_YEARS, type Progress } from "./options.ts";
import { checkableOutlooks, comingOutlooks } from "./outlooks.ts";
import type { Specification } from "./specify.ts";
import { CURRENT, type StudentTable } from "./student-table.ts";
import { tabulateForecasts, tabulateStudents } from "./tabulate-students.ts";
import { extentOf, indicesWhere } from "./typed-arrays.ts";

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

export interface Forecasts {
  /** With a forecast for each who has not exited and is in the last year. */
  students: StudentTable;
  expectedExits: ExitTable;
  notes: string[];
  forecaster: Forecaster;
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
    yearShifts: yearShiftsOf(engine, fitted, progress),
  };
  return { forecaster, posterior };
}

export function forecastStudents(
  engine: Engine,
  fitted: FittedModel,
  years: number,
  progress?: Progress,
): Forecasts & { posterior: Posterior } {
  const { forecaster, posterior } = prepareForecasts(engine, fitted, progress);
  return { ...forecastWith(engine, fitted, forecaster, years, progress), posterior };
}

export function forecastWith(
  engine: Engine,
  { observed, data }: { observed: Observed; data?: EngineCohort },
  forecaster: Forecaster,
  years: number,
  progress?: Progress,
): Forecasts {
  const { specification, posterior, yearShifts } = forecaster;
  const { cohort } = observed;
  const table = tabulateStudents(observed);
  const current = indicesWhere(table.count, (student) => table.standing[student] === CURRENT);
  const outlooks = comingOutlooks(observed, specification, current, years);
  const { groups, membership } = groupsOf(cohort, outlooks);
  const result = engine.forecast({
    cohort: data ?? engineCohortOf(specification, observed),
    posterior,
    outlooks: engineOutlooksOf(specification, cohort, outlooks),
    yearShifts,
    groups: membership,
    progress: (share) => progress?.("Forecasting", share),
  });
  const students = { ...table, forecasts: tabulateForecasts(observed, specification.rule, outlooks, result) };
  const notes = yearShifts
    ? []
    : [
        "The data span too few calendar years to show how much one year differs from another, so ranges leave that out.",
      ];
  return { students, expectedExits: exitTableOf(groups, result), notes, forecaster };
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
function yearShiftsOf(engine: Engine, fitted: FittedModel, progress?: Progress): Matrix | undefined {
  const { observed, specification, data, summary } = fitted;
  const { year } = observed.cohort;
  if (!year) return undefined;
  const [firstYear] = extentOf(year);
  // Half is for the draws, and half for the forecasts.
  const report = (share: number): void => progress?.("Comparing past years", share / 2);
  const posterior = drawPosterior(engine, fitted, DRAWS_FOR_PAST_YEARS, (_, share) => report(share));
  const outlooks = checkableOutlooks(observed, specification);
  const { exitBy } = engine.forecast({
    cohort: data,
    posterior,
    outlooks: engineOutlooksOf(specification, observed.cohort, outlooks),
    roughly: true,
    progress: (share) => report(1 + share),
  });
  const { past, shifts } = engine.yearVariation({
    chances: exitBy.estimate,
    outcomes: outlooks.lastRow.map((row) => observed.exited[row + 1]),
    year: outlooks.lastRow.map((row) => year[row + 1] - firstYear),
    yearsAhead: MAX_YEARS,
    draws: drawsFor(fitted),
    // Not the seed of the parameters' draws, whose random numbers these must not repeat.
    seed: summary.model.seed + 1,
  });
  return past.length > 0 ? shifts : undefined;
}
