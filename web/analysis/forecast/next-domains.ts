// Next spring's four domain scores together, on the model's scale.

import { sum } from "../../base/arrays.ts";
import { DOMAINS } from "../../cohort/cohort.ts";
import type { Engine } from "../../engine/engine.ts";
import { SDS_TO_RANGE_END } from "../../engine/generated/constants.ts";
import { matrixOf, matrixRow } from "../../engine/matrices.ts";
import type { Matrix, Ranges } from "../../engine/values.ts";
import type { Observed } from "../design/observe.ts";
import { meanScaleOf, ratedScalesOf, ratingWeightsOf, sharesIn } from "../rules/ratings.ts";
import type { Forecaster } from "./forecaster.ts";
import type { Prediction } from "./prediction.ts";
import type { PredictionRequests } from "./requests.ts";

export interface Asked {
  engine: Engine;
  observed: Observed;
  forecaster: Forecaster;
  requests: PredictionRequests;
}

export interface NextDomains {
  /** A row per request, and a column per domain. */
  scores: { means: Matrix; sds: Matrix };
  /** Per request. */
  correlations: Float64Array;
}

const PAIRS = (DOMAINS.length * (DOMAINS.length - 1)) / 2;
// Beyond this, the engine's integral over what the domains share is too coarse.
const HIGHEST_CORRELATION = 0.9;

/** A student's correlation is the mean of the domains' pairs, which come before those of any further score. */
export function nextDomainsOf({ expectedScores, scoreSds, scoreCorrelations }: Prediction): NextDomains {
  const domainsOf = ({ values, rows, columns }: Matrix): Matrix =>
    matrixOf(rows, DOMAINS.length, (at, domain) => values[at * columns + domain]);
  const correlations = new Float64Array(expectedScores.rows).map((_, request) => {
    const mean = sum(matrixRow(scoreCorrelations, request, PAIRS)) / PAIRS;
    return mean > 0 ? Math.min(mean, HIGHEST_CORRELATION) : 0;
  });
  return { scores: { means: domainsOf(expectedScores), sds: domainsOf(scoreSds) }, correlations };
}

/** Per student, for a test with a rating: the mean of next spring's scores, counted in levels. */
export function nextMeansOf(
  { cohort }: Observed,
  requests: PredictionRequests,
  predicted: Prediction,
): Ranges {
  const { student, lastRow, firstSpring, springs } = requests;
  const { scores, correlations } = nextDomainsOf(predicted);
  const weights = ratingWeightsOf(cohort.standard);
  const [estimate, low, high] = [0, 1, 2].map(() =>
    new Float64Array(cohort.studentIds.length).fill(Number.NaN),
  );
  student.forEach((own, request) => {
    const spring = firstSpring[request];
    if (firstSpring[request + 1] === spring) return;
    const shares = sharesIn(cohort, weights, lastRow[request]);
    const { ofPoints } = meanScaleOf(
      ratedScalesOf(cohort.standard, springs.year?.[spring])[springs.grade[spring]],
      shares,
    );
    const [means, sds] = [scores.means, scores.sds].map((matrix) => matrixRow(matrix, request));
    const parts = shares.map((share, domain) => share * sds[domain]);
    const correlation = correlations[request];
    const sd = Math.sqrt(
      correlation * sum(parts) ** 2 + (1 - correlation) * sum(parts.map((part) => part ** 2)),
    );
    [low[own], estimate[own], high[own]] = [-1, 0, 1].map((side) =>
      ofPoints(means.map((mean) => mean + side * SDS_TO_RANGE_END * sd)),
    );
  });
  return { estimate, low, high };
}
