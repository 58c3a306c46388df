import type { Engine } from "../../engine/engine.ts";
import type { LastScores } from "../../engine/inference-calls.ts";
import { engineCohortOf, engineOutlooksOf, type Outlook } from "../engine-input.ts";
import { drawPosterior, type FittedModel } from "../fit.ts";
import type { Observed } from "../observe.ts";
import { outlookFrom } from "../outlooks.ts";
import type { Specification } from "../specify.ts";
import { calendarOf, HORIZONS, type Origin, originsOf } from "./follow-up.ts";
import type { CheckedForecast } from "./results.ts";

// Only the mean is needed, not a range.
const DRAWS = 30;
const NOT_FORECAST = -1;

type Followed = Outlook & Origin;

/** Forecasts from each origin in `heldOut`, by `fitted` and by a baseline trained on the same data. */
export function forecastHeldOut(
  engine: Engine,
  fitted: FittedModel,
  heldOut: Observed,
  origins: Origin[],
): CheckedForecast[] {
  const { specification, observed: training } = fitted;
  const outlooks = outlooksOf(heldOut, specification, origins);
  const input = engineOutlooksOf(specification, heldOut.cohort, outlooks);
  const { exitBy } = engine.forecast({
    cohort: engineCohortOf(specification, heldOut),
    posterior: drawPosterior(engine, fitted, DRAWS),
    outlooks: input,
    roughly: true,
  });
  const past = outlooksOf(training, specification, originsOf(training, calendarOf(training)));
  const baselines = engine.lastScoreBaseline({
    training: {
      ...baselineCases(training, past),
      periods: past.map(({ followed }) => followed),
      events: past.map(({ exited }) => Number(exited)),
    },
    targets: baselineCases(heldOut, outlooks),
  }).values;
  return outlooks.map(({ student, springs, followed, exited }, index) => ({
    student: heldOut.cohort.studentIds[student],
    grades: springs.map(({ grade }) => grade),
    chances: springs.map((_, spring) => exitBy.estimate[input.firstSpring[index] + spring]),
    baselines: springs.map((_, spring) => baselines[index * HORIZONS.length + spring]),
    followed,
    exited,
  }));
}

function outlooksOf(observed: Observed, specification: Specification, origins: Origin[]): Followed[] {
  return origins
    .map((origin) => ({ ...origin, ...outlookFrom(observed, specification, origin) }))
    .filter(({ springs }) => springs.length > 0);
}

function baselineCases({ cohort, score }: Observed, outlooks: Outlook[]): LastScores {
  return {
    score: outlooks.map(
      ({ student, lastRow }) =>
        score.subarray(cohort.firstRow[student], lastRow + 1).findLast((value) => !Number.isNaN(value)) ??
        Number.NaN,
    ),
    groups: {
      rows: outlooks.length,
      columns: HORIZONS.length,
      values: outlooks.flatMap(({ springs }) =>
        HORIZONS.map((years) => springs.at(years - 1)?.grade ?? NOT_FORECAST),
      ),
    },
  };
}
