// Which profiles of levels give which rating, from the tests that have both.

import { indices, sum } from "../../base/arrays.ts";
import { SMALLEST_GROUP } from "../../base/privacy.ts";
import { countOf, listed } from "../../base/wording.ts";
import { type Cohort, DOMAINS, ScoreState } from "../../cohort/cohort.ts";
import { resultsOf } from "../../cohort/measures.ts";
import type { Standard } from "../../standards/standard.ts";
import type { Band } from "../../standards/test-definition.ts";
import { LevelCounts } from "./bracket.ts";
import { pointsFromGoalOf } from "./profile-input.ts";
import { leastLevelIn, meanIn, meanScoresOf, stepOfProfile } from "./ratings.ts";

/** Weights are tried in steps of 5%. */
const WEIGHT_STEPS = 20;
/** These figures go into a saved model, so each rests on more tests than the smallest group that may be shown. */
const FEWEST_SCORED = 2 * SMALLEST_GROUP;

/** The tests that share a profile and a rating. A level is 0 where the domain is exempt. */
interface Pattern {
  levels: number[];
  rating: number;
  rows: number[];
}

interface Fit {
  least: number;
  mean: number;
  misplaced: number;
}

function patternsOf(cohort: Cohort): Pattern[] {
  const results = DOMAINS.flatMap((domain) => resultsOf(cohort, domain) ?? []);
  const patterns = new Map<number, Pattern>();
  cohort.status?.forEach((rating, row) => {
    const levels = results.map(({ stateAt, reportedLevelAt }) =>
      stateAt(row) === ScoreState.exempt ? 0 : reportedLevelAt(row),
    );
    if (rating < 1 || !(sum(levels) > 0)) return;
    const key = levels.reduce((digits, level) => 10 * digits + level, rating);
    const pattern = patterns.get(key) ?? { levels, rating, rows: [] };
    patterns.set(key, pattern);
    pattern.rows.push(row);
  });
  return [...patterns.values()];
}

const lowestOf = ({ levels }: Pattern): number => Math.min(...levels.filter(Boolean));

/** Rounded, so that equal means are equal numbers. */
function meanOf({ levels }: Pattern, weights: number[]): number {
  const [total, taken] = [levels, levels.map(Math.sign)].map((own) =>
    sum(own.map((one, at) => one * weights[at])),
  );
  return Math.floor((1000 * total) / taken + 1e-6) / 1000;
}

/** The definition's conditions stand, unless others agree with more of the tests. */
function fitBand(patterns: Pattern[], weights: number[], band: Band, rating: number): Fit {
  const expected = meanIn(band)?.level ?? rating - 0.5;
  const fits = indices(rating + 1, leastLevelIn(band, 0)).flatMap((least): Fit[] => {
    const counts = new LevelCounts();
    let barred = 0;
    for (const pattern of patterns) {
      if (lowestOf(pattern) >= least)
        counts.add(meanOf(pattern, weights), pattern.rating, pattern.rows.length);
      else if (pattern.rating >= rating) barred += pattern.rows.length;
    }
    const { reached, misplaced } = counts.bracket(rating);
    return [
      { least, mean: expected, misplaced: barred + counts.misplacedBy(expected, rating) },
      ...(reached === null ? [] : [{ least, mean: reached, misplaced: barred + misplaced }]),
    ];
  });
  const isMoved = ({ mean }: Fit): number => Number(mean !== expected);
  return fits.sort((a, b) => a.misplaced - b.misplaced || isMoved(a) - isMoved(b))[0];
}

/** Every way to share out the steps, with some for each domain. */
function sharings(steps: number, domains: number): number[][] {
  if (domains === 1) return [[steps]];
  return indices(steps - domains + 2, 1).flatMap((own) =>
    sharings(steps - own, domains - 1).map((others) => [own, ...others]),
  );
}

function fitBands(patterns: Pattern[], bands: Band[]): { weights: number[]; fits: Fit[]; misplaced: number } {
  const fitWith = (weights: number[]) => {
    const fits = bands.slice(1).map((band, at) => fitBand(patterns, weights, band, at + 2));
    return { weights, fits, misplaced: sum(fits.map(({ misplaced }) => misplaced)) };
  };
  const usual = fitWith(DOMAINS.map((domain) => meanIn(bands.at(-1))?.weights?.[domain] ?? 1));
  // Other weights could explain away a few mistyped ratings.
  if (usual.misplaced < SMALLEST_GROUP) return usual;
  const best = sharings(WEIGHT_STEPS, DOMAINS.length)
    .map((steps) => fitWith(steps.map((own) => (100 * own) / WEIGHT_STEPS)))
    .reduce((least, one) => (one.misplaced < least.misplaced ? one : least));
  return 2 * best.misplaced < usual.misplaced ? best : usual;
}

/** What the tests that have scores show of the mean of those: where each band begins, and where each profile lies. */
function fitToScores(
  cohort: Cohort,
  patterns: Pattern[],
): { onScores: (number | undefined)[]; aboveMiddle: number[] } {
  const { standard } = cohort;
  const byRow = meanScoresOf(cohort, pointsFromGoalOf(cohort));
  const means = patterns.map(({ rows }) => rows.map((row) => byRow[row]).filter(Number.isFinite));
  const meansWhere = (test: (pattern: Pattern) => boolean) =>
    means.filter((_, pattern) => test(patterns[pattern])).flat();
  const bands = standard.bands ?? [];
  const onScores = bands.slice(1).map((band, at) => {
    const allowed = Float64Array.from(
      meansWhere((pattern) => lowestOf(pattern) >= leastLevelIn(band, 0)),
    ).sort();
    const reached = meansWhere(({ rating }) => rating >= at + 2).length;
    const isEnough = Math.min(reached, allowed.length - reached) >= FEWEST_SCORED;
    return isEnough ? inHundredths(allowed[allowed.length - reached]) : undefined;
  });
  const aboveMiddle = indices(DOMAINS.length * (bands.length - 1) + 1).map((step) => {
    const own = meansWhere(({ levels }) => stepOfProfile(levels) === step);
    const above = sum(own) / own.length - (1.5 + step / DOMAINS.length);
    return own.length >= FEWEST_SCORED ? inHundredths(Math.max(-1, Math.min(1, above))) : 0;
  });
  return { onScores, aboveMiddle };
}

const inHundredths = (value: number): number => Math.round(100 * value) / 100;

/** For a test that has a `rating`. */
export function learnBands(cohort: Cohort): { standard: Standard; notes: string[] } {
  const { bands = [], rating } = cohort.standard;
  const patterns = patternsOf(cohort);
  const { weights, fits } = fitBands(patterns, bands);
  const of = [...DOMAINS];
  const [listening, speaking, reading, writing] = weights;
  const asking = (means: (number | undefined)[]): Band[] =>
    bands.map((band, at) => {
      if (at === 0) return band;
      const { least, mean } = fits[at - 1];
      const onMean = {
        of,
        level: mean,
        weights: { listening, speaking, reading, writing },
        onScores: means[at - 1],
      };
      return { name: band.name, conditions: least > 1 ? [onMean, { of, level: least }] : [onMean] };
    });
  const { onScores, aboveMiddle } = fitToScores(
    { ...cohort, standard: { ...cohort.standard, bands: asking([]) } },
    patterns,
  );

  const isEven = new Set(weights).size === 1;
  const takes = fits.map(
    ({ least, mean }, at) =>
      `${bands[at + 1].name} from ${mean}${least > 1 ? `, with level ${least} in every domain` : ""}`,
  );
  const ratingBy = (pattern: Pattern): number =>
    2 +
    fits.findLastIndex(({ least, mean }) => lowestOf(pattern) >= least && meanOf(pattern, weights) >= mean);
  const [tests, misfits] = [patterns, patterns.filter((pattern) => ratingBy(pattern) !== pattern.rating)].map(
    (some) => sum(some.map(({ rows }) => rows.length)),
  );
  const note = [
    `The ${rating} is taken to go by the mean of the domains' levels${isEven ? "" : `, weighted ${listed(DOMAINS.map((domain, at) => `${domain} ${weights[at]}`))}`}: ${takes.join("; ")}.`,
    tests === 0
      ? "The files have no rating to check that against, and the state may ask for more."
      : `That gives the files' own rating for ${misfits === 0 ? "all" : `all but ${misfits}`} of ${countOf(tests, "test")}. Where the files have one, it is theirs that is shown.`,
  ];
  return {
    standard: { ...cohort.standard, bands: asking(onScores), scoresAboveMiddle: aboveMiddle },
    notes: [note.join(" ")],
  };
}
