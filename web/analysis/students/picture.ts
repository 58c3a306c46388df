// Where each student has been, is, and may be next spring, on one scale for a whole class.
//
// The scale is next spring's levels. A whole level is a stretch of it, so that 3.5 is half way through level 3's scores. A
// test without an overall score is drawn by its rating or else the domain to work on, and one without levels in points from next spring's cut.
// A student who has no next spring here is drawn by the standard of their latest test.

import { indices, orNull } from "../../base/arrays.ts";
import { DOMAINS } from "../../cohort/cohort.ts";
import { isEnrolled, STANDINGS } from "../../cohort/enrollment.ts";
import { lastRowOf } from "../../cohort/students.ts";
import type { Profiles, Ranges } from "../../engine/values.ts";
import type { Spring } from "../../standards/cuts.ts";
import { type KindName, kindOf } from "../../standards/kinds.ts";
import { levelOfScore, scoreForLevel } from "../../standards/ladders.ts";
import { levelsOf } from "../../standards/test-definition.ts";
import type { Observed } from "../design/observe.ts";
import type { ForecastColumns } from "../forecast/columns.ts";
import { comingTestOf } from "../rules/domain-prospects.ts";
import { meanScoreFor, meanScoresOf } from "../rules/ratings.ts";
import type { Target } from "../targets/results.ts";
import { NAMED_BANDS } from "../targets/rules.ts";
import { type Measure, resetBetween } from "./measures.ts";

/** More would crowd a line. */
const EARLIER_TESTS = 3;

export interface Picture {
  /** The earliest first, each as far from `now` as it was reported to be. */
  past: number[];
  /** How many of those are from before a reset that the latest test followed. */
  beforeReset: number;
  now: number | null;
  target: number | null;
  /** Next spring's 80% range. */
  likely: { low: number; high: number } | null;
  exit: number | null;
}

/** An entry per student. */
export interface PictureColumns {
  unit: "tenths" | "levels" | "points from the cut" | "points";
  /** A forecast may choose another domain. */
  followsDomainToWorkOn?: boolean;
  past: Float32Array[];
  beforeReset: Uint8Array;
  now: Float32Array;
  low: Float32Array;
  high: Float32Array;
  exit: Float32Array;
}

type Ladder = ReturnType<Measure["ladderIn"]>;

/** The lowest and highest levels have no end, and are taken to be as wide as the one beside them. */
function withinLevel(level: number, score: number, ladder: { cuts: number[] } | null): number {
  if (!ladder || Number.isNaN(score)) return level + 0.5;
  const { cuts } = ladder;
  const inner = Math.min(cuts.length - 1, Math.max(2, level));
  const width = cuts[inner] - cuts[inner - 1];
  const share = level === 1 ? 1 - (cuts[1] - score) / (2 * width) : (score - cuts[level - 1]) / width;
  return level + (Number.isNaN(share) ? 0.5 : Math.min(0.95, Math.max(0, share)));
}

interface Known {
  hasLevels: boolean;
  toWorkOn: Int8Array;
  forecasts: ForecastColumns | null;
}

/** Next spring's range for one of the judged measures, and the score that it is counted from, given the cut that exits. */
type NextRange = (measure: number, cut: number) => [Ranges | null | undefined, origin: number];

const PICTURES: Record<KindName, typeof tabulatePictures> = {
  overall: (observed, judged, known) =>
    picturesOfScores(observed, judged, known, () => [known.forecasts?.nextScore, 0]),
  profile: (observed, judged, known) => ({
    ...picturesOfScores(observed, judged, known, (domain, cut) => [
      known.forecasts?.domains?.nextMargins?.[domain],
      cut,
    ]),
    followsDomainToWorkOn: true,
  }),
  rating: (observed, _, { forecasts }) => picturesOfRatings(observed, forecasts?.nextMean),
};

/** `judged` are the measures that the test is judged by. */
export function tabulatePictures(observed: Observed, judged: Measure[], known: Known): PictureColumns {
  return PICTURES[kindOf(observed.cohort.standard).name](observed, judged, known);
}

function picturesOfScores(
  observed: Observed,
  judged: Measure[],
  { hasLevels, toWorkOn }: Known,
  nextRangeOf: NextRange,
): PictureColumns {
  const { cohort, enrollment } = observed;
  const { grade, year, firstRow, standard } = cohort;
  const [beforeReset, resetIn] = [new Uint8Array(cohort.studentIds.length), resetBetween(observed)];
  const column = () => new Float32Array(cohort.studentIds.length).fill(Number.NaN);
  const [past, now, low, high, exit] = [
    indices(EARLIER_TESTS).map(column),
    column(),
    column(),
    column(),
    column(),
  ];
  const inTenths = levelsOf(standard, judged[0].name)?.step !== 1;
  const hasCuts = now.some((_, student) => !Number.isNaN(judged[0].goalOf(student).cut));
  for (let student = 0; student < now.length; student++) {
    const last = lastRowOf(cohort, student);
    const measure = judged.find(({ name }) => name === DOMAINS[toWorkOn[student]]) ?? lowestOf(judged, last);
    const isCurrent = isEnrolled(STANDINGS[enrollment.standing[student]]);
    const next = isCurrent ? comingTestOf(cohort, student) : { grade: grade[last], spring: year?.[last] };
    const goal = isCurrent ? measure.goalOf(student) : measure.goalIn(next.grade, next.spring);
    const place = (level: number, score: number, ladder: Ladder): number => {
      if (!hasLevels) return hasCuts ? score - goal.cut : score;
      return inTenths ? level : withinLevel(level, score, ladder);
    };
    const ofTest = (row: number, spring: Spring): number =>
      place(measure.levelIn(row, spring), measure.scoreIn(row, spring), measure.ladderIn(grade[row], spring));
    const asReported = (row: number): number => ofTest(row, hasLevels ? year?.[row] : next.spring);
    now[student] = ofTest(last, next.spring);
    // A reset moves each grade's levels by its own amount, so earlier tests that were restated one by one could show a rise as a fall.
    const moved = now[student] - asReported(last) || 0;
    past.forEach((own, back) => {
      const row = last - 1 - back;
      if (row < firstRow[student]) return;
      own[student] = asReported(row) + moved;
      if (hasLevels && !Number.isNaN(own[student]) && resetIn(year?.[row], year?.[last]))
        beforeReset[student]++;
    });

    const ladder = measure.ladderIn(next.grade, next.spring);
    const ofScore = (score: number): number => place(levelOfScore(ladder, score), score, ladder);
    exit[student] = (hasLevels && goal.level) || ofScore(goal.cut);
    const [range, origin] = nextRangeOf(judged.indexOf(measure), scoreForLevel(ladder, goal.level));
    if (range)
      [low[student], high[student]] = [
        ofScore(origin + range.low[student]),
        ofScore(origin + range.high[student]),
      ];
  }
  const unit = hasLevels ? (inTenths ? "tenths" : "levels") : hasCuts ? "points from the cut" : "points";
  return { unit, past, beforeReset, now, low, high, exit };
}

/** The mean of the scores places a test within its rating. */
function picturesOfRatings({ cohort, scores, profiles }: Observed, next?: Ranges): PictureColumns {
  const { status: ratings } = profiles as Profiles;
  const starts = (cohort.standard.bands ?? []).slice(1).map(meanScoreFor);
  const [top, means] = [starts.length + 1, meanScoresOf(cohort, scores)];
  const ladder = { cuts: [-Infinity, ...starts] };
  const ofMean = (mean: number): number =>
    Number.isNaN(mean) ? mean : withinLevel(2 + starts.findLastIndex((start) => mean >= start), mean, ladder);
  const each = (place: (student: number) => number): Float32Array =>
    new Float32Array(cohort.studentIds.length).map((_, student) => place(student));
  const [now, ...past] = indices(EARLIER_TESTS + 1).map((back) =>
    each((student) => {
      const row = lastRowOf(cohort, student) - back;
      return row >= cohort.firstRow[student] && ratings[row] > 0
        ? withinLevel(ratings[row], means[row], ladder)
        : Number.NaN;
    }),
  );
  const [low, high] = [next?.low, next?.high].map((ends) =>
    each((student) => ofMean(ends?.[student] ?? Number.NaN)),
  );
  return {
    unit: "levels",
    past,
    beforeReset: new Uint8Array(now.length),
    now,
    low,
    high,
    exit: each(() => top),
  };
}

function lowestOf(measures: Measure[], row: number): Measure {
  return measures.reduce((lowest, one) =>
    (one.levelAt(row) || Infinity) < (lowest.levelAt(row) || Infinity) ? one : lowest,
  );
}

function placeOfTarget(
  unit: PictureColumns["unit"],
  { level, score }: Target,
  goalCut: number | null,
): number | null {
  if (typeof level === "string") return NAMED_BANDS[level]?.place ?? null;
  if (unit === "tenths" || unit === "levels") return level;
  if (unit === "points" || score === null) return score;
  return goalCut === null ? null : score - goalCut;
}

/** `goalCut` is the overall score's. */
export function pictureAt(
  { unit, past, beforeReset, now, low, high, exit }: PictureColumns,
  student: number,
  target: Target | null,
  goalCut: number | null,
): Picture {
  const at = (column: Float32Array): number => Number(column[student].toPrecision(6));
  return {
    past: past.map(at).filter(Number.isFinite).reverse(),
    beforeReset: beforeReset[student],
    now: orNull(at(now)),
    target: target && placeOfTarget(unit, target, goalCut),
    likely: Number.isNaN(at(low) + at(high)) ? null : { low: at(low), high: at(high) },
    exit: orNull(at(exit)),
  };
}
