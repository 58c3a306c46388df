import type { Engine } from "../../engine/engine.ts";
import type { LastScores } from "../../engine/inference-calls.ts";
import type { Observed } from "../design/observe.ts";
import type { FittedModel } from "../fit/results.ts";
import type { Specification } from "../fit/specification.ts";
import { predict, trainForecaster } from "../forecast/forecaster.ts";
import { hasScoreUpTo, requestsOf } from "../forecast/requests.ts";
import { reachOf, unsupportedRangeOf } from "../forecast/support.ts";
import { calendarOf, HORIZONS, type Origin, originsOf } from "./follow-up.ts";
import type { CheckedForecast } from "./results.ts";

const NOT_FORECAST = -1;

/** Forecasts from each origin in `heldOut`, by `fitted` and by a baseline trained on the same data. */
export function forecastHeldOut(
  engine: Engine,
  fitted: FittedModel,
  heldOut: Observed,
  origins: Origin[],
): CheckedForecast[] {
  const { specification, observed: training } = fitted;
  const targets = withinReach(heldOut, specification, origins);
  const starts = {
    student: Int32Array.from(targets, ({ student }) => student),
    lastRow: Int32Array.from(targets, ({ lastRow }) => lastRow),
  };
  const requests = requestsOf(heldOut, starts, (request) => targets[request].ahead);
  const { exitBy } = predict(engine, trainForecaster(engine, fitted), { observed: heldOut }, requests);

  const past = withinReach(training, specification, originsOf(training, calendarOf(training)));
  const baselines = engine.lastScoreBaseline({
    training: {
      ...baselineCases(training, past),
      periods: past.map(({ followed }) => followed),
      events: past.map(({ exited }) => Number(exited)),
    },
    targets: baselineCases(heldOut, targets),
  }).values;
  return targets.map(({ student, lastRow, ahead, followed, exited }, index) => ({
    student: heldOut.cohort.studentIds[student],
    grades: ahead.map((years) => heldOut.cohort.grade[lastRow] + years),
    chances: ahead.map((_, spring) => exitBy.estimate[requests.firstSpring[index] + spring]),
    baselines: ahead.map((_, spring) => baselines[index * HORIZONS.length + spring]),
    followed,
    exited,
  }));
}

/** The origins that can be forecast from, each with only the springs that can be forecast. */
function withinReach(observed: Observed, specification: Specification, origins: Origin[]): Origin[] {
  const whyUnsupported = unsupportedRangeOf(observed, specification);
  return origins
    .filter(({ student, lastRow }) => hasScoreUpTo(observed, student, lastRow))
    .map((origin) => ({
      ...origin,
      ahead: origin.ahead.slice(0, reachOf(whyUnsupported, origin.lastRow, origin.ahead)),
    }))
    .filter(({ ahead }) => ahead.length > 0);
}

function baselineCases({ cohort, score }: Observed, origins: Origin[]): LastScores {
  return {
    score: origins.map(
      ({ student, lastRow }) =>
        score.subarray(cohort.firstRow[student], lastRow + 1).findLast((value) => !Number.isNaN(value)) ??
        Number.NaN,
    ),
    groups: {
      rows: origins.length,
      columns: HORIZONS.length,
      values: origins.flatMap(({ lastRow, ahead }) =>
        HORIZONS.map((years) =>
          years <= ahead.length ? cohort.grade[lastRow] + ahead[years - 1] : NOT_FORECAST,
        ),
      ),
    },
  };
}
