// A test whose overall level is a rating that follows from its domains' levels, as the model sees it.
//
// A rating asks for a mean of whole levels, which no weighted sum of scores gives exactly. So forecasts ask for a
// mean of the scores that as many tests reach, and past tests keep the rating that they had.

import { indices, sum } from "../../base/arrays.ts";
import { type Cohort, DOMAINS, LAST_GRADE, ScoreState } from "../../cohort/cohort.ts";
import type { Profiles } from "../../engine/values.ts";
import type { Spring } from "../../standards/cuts.ts";
import type { Standard } from "../../standards/standard.ts";
import type { Band } from "../../standards/test-definition.ts";
import { goalCutsOf, levelCutsOf } from "./profile-input.ts";

/** Where no grade has scores, any unit will do. */
const POINTS_IN_A_LEVEL = 100;

/** A domain's scale in one grade, in points from the latest cut of the highest level. */
export interface RatedScale {
  /** Of each level from 2. */
  starts: number[];
  /** Of a level, on average. */
  width: number;
}

const scaleOf = (starts: number[]): RatedScale => ({
  starts,
  width: (starts[starts.length - 1] - starts[0]) / (starts.length - 1) || POINTS_IN_A_LEVEL,
});

function ownStartsOf(standard: Standard, grade: number, spring?: Spring): (number[] | null)[] {
  const origins = goalCutsOf(standard, grade);
  return levelCutsOf(standard, grade, spring).map((cuts, domain) =>
    cuts && !Number.isNaN(origins[domain]) ? cuts.map((cut) => cut - origins[domain]) : null,
  );
}

/** By domain: the mean of the grades that have cuts. */
function usualScalesOf(standard: Standard): RatedScale[] {
  const top = Number(standard.levels?.highest);
  const byGrade = indices(LAST_GRADE + 1).map((grade) => ownStartsOf(standard, grade));
  return DOMAINS.map((_, domain) => {
    const known = byGrade.map((own) => own[domain]).filter((starts) => starts !== null);
    return scaleOf(
      indices(top - 1).map((at) =>
        known.length > 0
          ? sum(known.map((starts) => starts[at])) / known.length
          : (at + 2 - top) * POINTS_IN_A_LEVEL,
      ),
    );
  });
}

const knownScales = new WeakMap<Standard, Map<Spring, RatedScale[][]>>();

/** By grade and then by domain. A grade that is rated without scores has the usual ones. */
export function ratedScalesOf(standard: Standard, spring?: Spring): RatedScale[][] {
  const known = knownScales.get(standard) ?? new Map<Spring, RatedScale[][]>();
  if (!known.has(spring)) {
    const usual = usualScalesOf(standard);
    const scales = indices(LAST_GRADE + 1).map((grade) =>
      ownStartsOf(standard, grade, spring).map((starts, domain) =>
        starts ? scaleOf(starts) : usual[domain],
      ),
    );
    knownScales.set(standard, known.set(spring, scales));
  }
  return known.get(spring) as RatedScale[][];
}

/** How many quarters of a level a profile's mean is above the lowest. A level is 0 where there is none. */
export function stepOfProfile(levels: number[]): number {
  const given = levels.filter(Boolean);
  return Math.round(DOMAINS.length * (sum(given) / given.length - 1));
}

/**
 * Gives a domain that has a level and no score the middle of that level, moved by the standard's `scoresAboveMiddle`.
 * A child who is at the lowest level in every domain is mostly well below its middle.
 */
export function fillFromLevels(
  { standard, grade }: Cohort,
  { levels }: Profiles,
  scores: Float64Array[],
): void {
  const scales = ratedScalesOf(standard);
  scores.forEach((column, domain) => {
    levels[domain].forEach((level, row) => {
      if (level === 0 || !Number.isNaN(column[row])) return;
      const scale = scales[grade[row]][domain];
      const above = standard.scoresAboveMiddle?.[stepOfProfile(levels.map((own) => own[row]))] ?? 0;
      column[row] = Math.round(middleOf(level, scale) + above * scale.width);
    });
  });
}

function middleOf(level: number, { starts, width }: RatedScale): number {
  return ((starts[level - 2] ?? starts[0] - width) + (starts[level - 1] ?? width)) / 2;
}

/** Of each domain's points in the mean of the scores. */
export function ratingWeightsOf(standard: Standard): number[] {
  const { weights } = meanIn(standard.bands?.at(-1)) ?? {};
  return usualScalesOf(standard).map(({ width }, domain) => (weights?.[DOMAINS[domain]] ?? 1) / width);
}

export const meanIn = (band: Band | undefined) => band?.conditions.find(({ weights }) => weights);

/** The level that a band asks of a domain, whatever the others are. */
export function leastLevelIn({ conditions }: Band, domain: number): number {
  const asked = conditions.filter(
    ({ of, count, weights }) => !weights && !count && of.includes(DOMAINS[domain]),
  );
  return Math.max(1, ...asked.map(({ level }) => level));
}

/** Until enough tests have scores: a level's middle is half a unit above it, and a mean of four moves in quarters. */
export function meanScoreFor(band: Band): number {
  const { onScores, level = -Infinity } = meanIn(band) ?? {};
  return onScores ?? level + 0.5 - 0.5 / DOMAINS.length;
}

/** Between a weighted mean of points and the scale on which the scores of level 3 run from 3 to 4. */
export function meanScaleOf(scales: RatedScale[], shares: number[]) {
  const top = scales[0].starts.length + 1;
  const [origin, unit] = [({ starts }: RatedScale) => starts[top - 2], ({ width }: RatedScale) => width].map(
    (of) => sum(scales.map((scale, domain) => shares[domain] * of(scale))),
  );
  return {
    toPoints: (mean: number): number => origin + unit * (mean - top),
    ofPoints: (points: number[]): number =>
      top + (sum(shares.map((share, domain) => (share > 0 ? share * points[domain] : 0))) - origin) / unit,
  };
}

/** The shares of the domains that a test is not exempt from. */
export function sharesIn({ scores }: Cohort, weights: number[], row: number): number[] {
  const own = weights.map((weight, domain) =>
    scores[domain].states[row] === ScoreState.exempt ? 0 : weight,
  );
  return own.map((weight) => weight / sum(own));
}

/** Per test, on that scale. `scores` are in points from the highest level. */
export function meanScoresOf(cohort: Cohort, scores: Float64Array[]): Float64Array {
  const [scales, weights] = [ratedScalesOf(cohort.standard), ratingWeightsOf(cohort.standard)];
  return Float64Array.from(cohort.grade, (grade, row) =>
    meanScaleOf(scales[grade], sharesIn(cohort, weights, row)).ofPoints(scores.map((column) => column[row])),
  );
}
