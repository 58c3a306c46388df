import type { Engine } from "../engine/engine.ts";
import type { EngineForecast, Matrix, Posterior } from "../engine/values.ts";
import { UNKNOWN_OUTCOME } from "../io/cohort.ts";
import { InputError } from "../io/problem.ts";
import { distinctSorted, matrixRow, orNull, rangeAt } from "./arrays.ts";
import { domainOutlooksOf } from "./domain-outlook.ts";
import { engineCohortOf, engineOutlooksOf, type Outlook } from "./engine-input.ts";
import { groupsOf } from "./expected-exits.ts";
import { drawPosterior, type FittedModel } from "./fit.ts";
import { withLargeSchoolsOnly } from "./model/small-schools.ts";
import type { Observed } from "./observe.ts";
import { MAX_YEARS, type Progress } from "./options.ts";
import { checkableOutlooks, outlookFor, standingsOf } from "./outlooks.ts";
import type { ExpectedExits, ForecastYear, StudentForecast } from "./results.ts";
import type { Specification } from "./specify.ts";
import { everyStudent } from "./students.ts";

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
  /** For each student who has not exited and is in the last year. */
  students: StudentForecast[];
  expectedExits: ExpectedExits[];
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
    yearShifts: yearShiftsOf(engine, fitted),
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
  return { ...forecastWith(engine, fitted.observed, forecaster, years, progress), posterior };
}

export function forecastWith(
  engine: Engine,
  observed: Observed,
  forecaster: Forecaster,
  years: number,
  progress?: Progress,
): Forecasts {
  const { specification, posterior, yearShifts } = forecaster;
  const { cohort } = observed;
  const standings = standingsOf(observed);
  const outlooks = everyStudent(cohort)
    .filter((student) => standings[student] === "current")
    .map((student) => outlookFor(observed, specification, student, years));
  const groups = groupsOf(cohort, outlooks);
  const input = engineOutlooksOf(specification, cohort, outlooks);
  const result = engine.forecast({
    cohort: engineCohortOf(specification, observed),
    posterior,
    outlooks: input,
    yearShifts,
    groups: groups.membership,
    progress: (share) => progress?.("Forecasting", share),
  });

  const students = outlooks.map((outlook, index): StudentForecast => {
    const forecastYears = yearsOf(
      outlook,
      cohort.year?.[outlook.lastRow] ?? null,
      result,
      input.firstSpring[index],
    );
    const likely = forecastYears.findIndex((year) => year.exitBy.estimate >= 0.5);
    return {
      student: cohort.studentIds[outlook.student],
      years: forecastYears,
      reason: forecastYears.length === 0 ? outlook.stopReason : null,
      stopReason: outlook.stopReason,
      ...(observed.profiles && specification.rule && forecastYears.length > 0
        ? domainOutlooksOf(observed, specification.rule, outlook.lastRow, {
            expectedScores: matrixRow(result.expectedScores, index),
            conditionChances: matrixRow(result.conditionChances, index),
          })
        : { domains: null, inTheWay: null }),
      likelyIndex: likely < 0 ? null : likely,
      ifStillClassified: observed.exited[outlook.lastRow] === UNKNOWN_OUTCOME,
    };
  });
  const notes = yearShifts
    ? []
    : [
        "The data span too few calendar years to show how much one year differs from another, so ranges leave that out.",
      ];
  return { students, expectedExits: groups.describe(result), notes, forecaster };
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
function yearShiftsOf(engine: Engine, fitted: FittedModel): Matrix | undefined {
  const { observed, specification, data, summary } = fitted;
  const { year } = observed.cohort;
  if (!year) return undefined;
  const [firstYear] = distinctSorted(year);
  const outlooks = checkableOutlooks(observed, specification);
  const { exitBy } = engine.forecast({
    cohort: data,
    posterior: drawPosterior(engine, fitted, DRAWS_FOR_PAST_YEARS),
    outlooks: engineOutlooksOf(specification, observed.cohort, outlooks),
    roughly: true,
  });
  const { past, shifts } = engine.yearVariation({
    chances: exitBy.estimate,
    outcomes: outlooks.map(({ lastRow }) => observed.exited[lastRow + 1]),
    year: outlooks.map(({ lastRow }) => year[lastRow + 1] - firstYear),
    yearsAhead: MAX_YEARS,
    draws: drawsFor(fitted),
    // Not the seed of the parameters' draws, whose random numbers these must not repeat.
    seed: summary.model.seed + 1,
  });
  return past.length > 0 ? shifts : undefined;
}

function yearsOf(
  { springs }: Outlook,
  lastYear: number | null,
  { exitBy, meetsRuleBy }: EngineForecast,
  first: number,
): ForecastYear[] {
  return springs.map(({ grade }, index) => {
    const before = index === 0 ? 0 : exitBy.estimate[first + index - 1];
    const exitIn = exitBy.estimate[first + index] - before;
    return {
      grade,
      year: lastYear === null ? null : lastYear + index + 1,
      exitBy: rangeAt(exitBy, first + index),
      exitIn,
      hazard: before < 1 ? exitIn / (1 - before) : 1,
      meetsRuleBy: orNull(meetsRuleBy[first + index]),
    };
  });
}
