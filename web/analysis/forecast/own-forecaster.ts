// The forecaster that one district's files give by themselves.

import { InputError } from "../../base/problem.ts";
import { TooLittleData } from "../../base/too-little-data.ts";
import type { Occasions } from "../../cohort/occasions.ts";
import type { Engine } from "../../engine/engine.ts";
import { SDS_TO_RANGE_END } from "../../engine/generated/constants.ts";
import type { CombinedModel, Matrix, Posterior, Ranges, Trajectory } from "../../engine/values.ts";
import type { Observed } from "../design/observe.ts";
import type { Progress } from "../design/options.ts";
import { asSeen, engineCohortOf, engineOccasionsOf } from "../fit/engine-input.ts";
import { drawPosterior } from "../fit/fit.ts";
import { forecastDrawsOf } from "../fit/inference/draws.ts";
import type { FittedModel } from "../fit/results.ts";
import type { Specification } from "../fit/specification.ts";
import { scalesOf } from "../fit/specification.ts";
import { linkErrorOf } from "../rules/complete-test.ts";
import { furtherPartsOf } from "../rules/further-conditions.ts";
import { whyNoRule } from "../rules/state-notes.ts";
import { mapRanges, type Prediction, type PredictionOptions, type Subjects } from "./prediction.ts";
import type { PredictionRequests } from "./requests.ts";
import { engineRequestsOf } from "./requests.ts";
import { combinedWithLargeSchoolsOnly, withLargeSchoolsOnly } from "./small-schools.ts";
import { estimateYearShifts } from "./year-shifts.ts";

export type OwnForecaster = { specification: Specification } & (
  | { kind: "combined"; model: CombinedModel }
  | { kind: "joint"; posterior: Posterior; yearShifts: Matrix | undefined }
);

const PREPARING_SHARE = 0.1;

/** Throws `TooLittleData` if the fit did not converge. */
export function trainForecaster(engine: Engine, fitted: FittedModel, progress?: Progress): OwnForecaster {
  checkForecastable(fitted);
  const { observed, specification, data, summary } = fitted;
  if (!specification.screening) {
    const posterior = withLargeSchoolsOnly(
      drawPosterior(engine, fitted, forecastDrawsOf(fitted), progress),
      data,
    );
    return {
      kind: "joint",
      specification,
      posterior,
      yearShifts: estimateYearShifts(engine, fitted, progress),
    };
  }
  if (!summary.converged) throw new TooLittleData(summary.convergence.message);
  const report = (share: number) => progress?.("Learning from past years", share);
  report(0);
  const { histories } = asSeen(engine, specification, observed, data, "learning");
  report(PREPARING_SHARE);
  const model = engine.trainCombined({
    fitted: data,
    histories,
    progress: (share) => report(PREPARING_SHARE + (1 - PREPARING_SHARE) * share),
    model: specification.model,
    fit: fitted.approximation,
    sample: fitted.sample?.draws,
    linkError: linkErrorOf(observed.cohort, ["score", ...furtherPartsOf(observed.cohort.standard)]),
  });
  return { kind: "combined", specification, model: combinedWithLargeSchoolsOnly(model, data) };
}

/** The same forecaster, with exits made as in the files' average year and not as of late. */
export function forAverageYear(engine: Engine, forecaster: OwnForecaster): OwnForecaster {
  return forecaster.kind === "combined"
    ? { ...forecaster, model: engine.forAverageYear(forecaster.model) }
    : forecaster;
}

export function predictOwn(
  engine: Engine,
  forecaster: OwnForecaster,
  { observed, data = engineCohortOf(forecaster.specification, observed) }: Subjects,
  requests: PredictionRequests,
  { cuts, detail, ...options }: PredictionOptions = {},
): Prediction {
  const { specification } = forecaster;
  const askedOf = (springs: Occasions) => {
    const asked = engineRequestsOf(specification, observed.cohort, { ...requests, springs });
    if (cuts) asked.springs.cut = cuts;
    return { ...options, requests: asked };
  };
  const combined = (model: CombinedModel) => {
    const { histories, springsOf } = asSeen(engine, specification, observed, data, "forecasting");
    return engine.forecastCombined({ ...askedOf(springsOf(requests.springs)), histories, model, detail });
  };
  const chances =
    forecaster.kind === "combined"
      ? combined(forecaster.model)
      : engine.forecast({
          ...askedOf(requests.springs),
          cohort: data,
          posterior: forecaster.posterior,
          yearShifts: forecaster.yearShifts,
        });
  const { expectedScores, scoreSds } = chances;
  const nextScores = scalesOf(specification).map((scale, score) => {
    const at = (sds: number) =>
      new Float64Array(expectedScores.rows).map((_, request) => {
        const cell = request * expectedScores.columns + score;
        const value = expectedScores.values[cell] + sds * scoreSds.values[cell];
        return Number.isNaN(value)
          ? value
          : scale.toReported(value, requests.springs.grade[requests.firstSpring[request]]);
      });
    return { estimate: at(0), low: at(-SDS_TO_RANGE_END), high: at(SDS_TO_RANGE_END) };
  });
  return { ...chances, nextScores };
}

/** For a cohort of one. `springs` are that student's tests, and then the coming springs. */
export function traceOwn(
  engine: Engine,
  forecaster: OwnForecaster,
  alone: Observed,
  springs: Occasions,
): Trajectory {
  const { specification } = forecaster;
  const cohort = engineCohortOf(specification, alone);
  const askedOf = (own: Occasions) => ({
    student: 0,
    occasions: engineOccasionsOf(specification, alone.cohort, own, "future"),
  });
  const combined = (model: CombinedModel) => {
    const { histories, springsOf } = asSeen(engine, specification, alone, cohort, "forecasting");
    return engine.traceCombined({ ...askedOf(springsOf(springs)), histories, model });
  };
  const traced =
    forecaster.kind === "combined"
      ? combined(forecaster.model)
      : engine.trajectory({ ...askedOf(springs), cohort, posterior: forecaster.posterior });
  const scales = scalesOf(specification);
  const inPoints = (ranges: Ranges): Ranges =>
    mapRanges(ranges, (value, cell) =>
      scales[cell % scales.length].toReported(value, springs.grade[Math.floor(cell / scales.length)]),
    );
  return { curve: inPoints(traced.curve), score: inPoints(traced.score), average: inPoints(traced.average) };
}

export function forecasterNotes(forecaster: OwnForecaster): string[] {
  if (forecaster.kind === "combined") return [];
  const { posterior, yearShifts } = forecaster;
  const { shrunkDraws, parameters } = posterior;
  return [
    ...(yearShifts
      ? []
      : [
          "The data span too few calendar years to show how much one year differs from another, so ranges leave that out.",
        ]),
    ...(shrunkDraws > 0
      ? [
          `Some outcomes never happen in these files, such as an exit below the cut. ${shrunkDraws} of ${parameters.columns} draws expected several, and were shrunk toward the estimates.`,
        ]
      : []),
  ];
}

export function checkForecastable({
  observed,
  specification,
}: Pick<FittedModel, "observed" | "specification">): void {
  if (specification.model.hazard || specification.rule) return;
  const why = observed.cohort.exited ? null : whyNoRule(observed.cohort);
  if (why) throw new InputError({ ...why, message: `Nothing says when a student exits. ${why.message}` });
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
