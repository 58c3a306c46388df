// Next spring's four domain scores together, on the model's scale.

import { sum } from "../../base/arrays.ts";
import { everyIndex, indicesWhere, pick } from "../../base/typed-arrays.ts";
import { DOMAINS } from "../../cohort/cohort.ts";
import type { Engine } from "../../engine/engine.ts";
import { SDS_TO_RANGE_END } from "../../engine/generated/constants.ts";
import { matrixOf, matrixRow } from "../../engine/matrices.ts";
import type { Matrix, Ranges } from "../../engine/values.ts";
import type { Observed } from "../design/observe.ts";
import { meanScaleOf, ratedScalesOf, ratingWeightsOf, sharesIn } from "../rules/ratings.ts";
import { type Forecaster, predict } from "./forecaster.ts";
import type { Prediction } from "./prediction.ts";
import { comingRequests, type PredictionRequests } from "./requests.ts";

export interface Asked {
  engine: Engine;
  observed: Observed;
  forecaster: Forecaster;
  requests: PredictionRequests;
}

export interface NextDomains {
  /** A row per request, and a column per domain. */
  scores: { means: Matrix; sds: Matrix };
  correlation: number;
}

const STUDENTS_FOR_CORRELATION = 50;

/** The forecaster gives no correlation, but one follows from its chance that every domain passes its own mean. */
export function nextDomainsOf(
  { engine, observed, forecaster, requests }: Asked,
  { expectedScores, scoreSds }: Prediction,
): NextDomains {
  const domainsOf = (
    { values, columns }: Matrix,
    rows: ArrayLike<number>,
    width: number = DOMAINS.length,
  ): Matrix =>
    matrixOf(rows.length, width, (at, domain) =>
      domain < DOMAINS.length ? values[rows[at] * columns + domain] : -Infinity,
    );
  const scoresOf = (rows: ArrayLike<number>) => ({
    means: domainsOf(expectedScores, rows),
    sds: domainsOf(scoreSds, rows),
  });
  const { student, firstSpring } = requests;
  const some = indicesWhere(student.length, (at) => firstSpring[at + 1] > firstSpring[at]).slice(
    0,
    STUDENTS_FOR_CORRELATION,
  );
  const [all, few] = [everyIndex(student.length), some].map(scoresOf);
  if (some.length === 0 || few.means.values.some(Number.isNaN)) return { scores: all, correlation: 0 };
  const { specification } = forecaster;
  const { meetsRuleBy: known } = predict(
    engine,
    forecaster,
    { observed },
    comingRequests(observed, specification, pick(student, some), 1),
    { cuts: domainsOf(expectedScores, some, specification.rule?.weights.length) },
  );
  return { scores: all, correlation: engine.correlationGiving({ scores: few, low: few.means, known }) };
}

/** Per student, for a test with a rating: the mean of next spring's scores, counted in levels. */
export function nextMeansOf(asked: Asked, predicted: Prediction): Ranges {
  const { cohort } = asked.observed;
  const { student, lastRow, firstSpring, springs } = asked.requests;
  const { scores, correlation } = nextDomainsOf(asked, predicted);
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
    const sd = Math.sqrt(
      correlation * sum(parts) ** 2 + (1 - correlation) * sum(parts.map((part) => part ** 2)),
    );
    [low[own], estimate[own], high[own]] = [-1, 0, 1].map((side) =>
      ofPoints(means.map((mean) => mean + side * SDS_TO_RANGE_END * sd)),
    );
  });
  return { estimate, low, high };
}
