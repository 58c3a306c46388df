// What is settled about growth before the joint model is fitted, by quick fits to one score that stands for the test.

import { indices } from "../../base/arrays.ts";
import { everyIndex, indicesWhere } from "../../base/typed-arrays.ts";
import type { Engine } from "../../engine/engine.ts";
import { matrixOf } from "../../engine/matrices.ts";
import type { LaplaceFit } from "../../engine/values.ts";
import { yearsIn } from "../design/columns.ts";
import { type Observed, observeSome } from "../design/observe.ts";
import type { Progress } from "../design/options.ts";
import { AS_REPORTED, isRescaled, type Rescaling, scaleOf } from "../design/rescaling.ts";
import { findNorms, screen } from "../design/screening.ts";
import { scoreOf } from "../rules/exit-rule.ts";
import { engineCohortOf } from "./engine-input.ts";
import type { Specification } from "./specification.ts";

// From a curve that is flat within two years to one that is all but straight.
const FLATTENINGS = [1, 1.5, 2.2, 3.3, 5, 9, 40];
const MIDDLE = Math.floor(FLATTENINGS.length / 2);
// The middle one, one on the wrong side of it, all on the other, and three rescalings.
const MOST_FITS = MIDDLE + 5;
const LOWER_TAILS = { mild: 2.5, strong: 1 };
// In log-likelihood. Scores are best left as reported, and a short file says little about the curve.
const RESCALING_MARGIN = { fixed: 10, perTest: 0.01 };
const FLATTENING_MARGIN = 2;
/** More students change no choice. */
const ENOUGH_STUDENTS = 8000;

export interface GrowthShape {
  flattening: number;
  rescaling: Rescaling;
  /** Calendar years whose scores stand out from the others'. */
  oddYears: number[];
}

interface Candidate {
  flattening: number;
  rescaling: Rescaling;
  fit: LaplaceFit;
  /** Of the scores as they were reported. */
  logLikelihood: number;
}

/** Odd years are looked for if the growth terms of `start` give each year but the first a mean of its own. */
export function findGrowthShape(
  engine: Engine,
  everyone: Observed,
  start: Specification,
  progress?: Progress,
): GrowthShape {
  const observed = screen(start.screening, start.screening ? thinned(engine, everyone) : everyone);
  const summary = observed.score.map((_, row) =>
    start.summaryWeights.reduce((sum, weight, score) => sum + weight * observed.scores[score][row], 0),
  );
  const { grade } = observed.cohort;
  const norms = start.screening ? findNorms(engine, observed.cohort, summary) : [];
  const model = {
    ...start.model,
    hazard: false,
    scoreTerm: "none",
    shared: "none",
    priors: "default",
  } as const;
  const plain = {
    ...start,
    model,
    hazard: null,
    rule: null,
    screening: null,
    summaryWeights: [1],
    typicalErrors: [0],
  };
  let fits = 0;
  const fitWith = (flattening: number, rescaling: Rescaling): Candidate => {
    const scale = scaleOf(rescaling, norms);
    const scores = [summary.map((value, row) => scale.toModel(value, grade[row]))];
    const done = fits++;
    const fit = engine.fitLaplace({
      cohort: engineCohortOf({ ...plain, growth: { ...start.growth, flattening } }, { ...observed, scores }),
      model,
      progress: (share) => progress?.("Finding the shape of growth", (done + share) / MOST_FITS),
    });
    const jacobian = summary.reduce(
      (sum, value, row) => sum + (Math.log(scale.slopeAt(value, grade[row])) || 0),
      0,
    );
    return {
      flattening,
      rescaling,
      fit,
      logLikelihood: fit.stop === "converged" ? fit.logLikelihood + jacobian : -Infinity,
    };
  };

  let best = fitWith(start.curvedSlopes ? FLATTENINGS[MIDDLE] : start.growth.flattening, AS_REPORTED);
  const improves = (candidate: Candidate, margin: number): boolean => {
    const isBetter = candidate.logLikelihood > best.logLikelihood + margin;
    if (isBetter) best = candidate;
    return isBetter;
  };
  if (start.screening && (start.rule?.weights.every((weights) => scoreOf(weights) >= 0) ?? true)) {
    const margin = RESCALING_MARGIN.fixed + RESCALING_MARGIN.perTest * summary.length;
    const isTailLong = improves(
      fitWith(best.flattening, { evenSpread: false, lowerTail: LOWER_TAILS.mild }),
      margin,
    );
    if (isTailLong)
      improves(fitWith(best.flattening, { evenSpread: false, lowerTail: LOWER_TAILS.strong }), 0);
    improves(fitWith(best.flattening, { ...best.rescaling, evenSpread: true }), isTailLong ? 0 : margin);
  }
  // Scores that need rescaling are usually those of unlike students, such as newcomers and others. Over three tests a
  // straight line then fits best merely because their rates differ.
  const steps = isRescaled(best.rescaling) && !showsLateGrowth(observed) ? [-1] : [1, -1];
  // The likelihood has one peak, so the search goes uphill from the middle.
  for (const step of start.curvedSlopes ? steps : []) {
    let next = MIDDLE + step;
    while (
      next in FLATTENINGS &&
      improves(fitWith(FLATTENINGS[next], best.rescaling), start.screening ? FLATTENING_MARGIN : 0)
    )
      next += step;
    if (next !== MIDDLE + step) break;
  }
  const { flattening, rescaling, fit } = best;
  return {
    flattening,
    rescaling,
    oddYears: fit.stop === "converged" ? findOddYears(engine, observed, start, fit) : [],
  };
}

/** Whether enough students are seen in a fourth year or later to tell if early gains go on. */
export function showsLateGrowth({ time }: Observed): boolean {
  const ENOUGH_TESTS = 30;
  return indicesWhere(time.length, (row) => time[row] >= 3).length >= ENOUGH_TESTS;
}

function thinned(engine: Engine, observed: Observed): Observed {
  const stride = observed.cohort.studentIds.length / ENOUGH_STUDENTS;
  if (stride <= 1) return observed;
  return observeSome(
    engine,
    observed,
    everyIndex(ENOUGH_STUDENTS).map((index) => index * stride),
  );
}

function findOddYears(
  engine: Engine,
  { cohort }: Observed,
  { model, growth, screening }: Specification,
  fit: LaplaceFit,
): number[] {
  const later = yearsIn(growth);
  // In one class, year and grade say the same thing.
  if (later.length === 0 || later.length < cohort.coverage.years.length - 1) return [];
  const years = [cohort.coverage.years[0], ...later];
  const blocks = engine.parameterBlocks({
    model: { ...model, hazard: false },
    scores: 1,
    growthColumns: growth.columns.length,
    hazardColumns: 0,
  });
  // The years' columns come last.
  const placeOf = (at: number): number => blocks.growth[0].start + growth.columns.length - years.length + at;
  const { columns, values } = fit.covariance;
  const odd = engine.findOddYears({
    year: Float64Array.from(years),
    effect: Float64Array.from(indices(years.length), (at) => at && fit.mode[placeOf(at)]),
    covariance: matrixOf(
      years.length,
      years.length,
      (a, b) => a && b && values[placeOf(a) * columns + placeOf(b)],
    ),
    suspect: Int32Array.from(years, (year) => Number(screening?.exitFreeYears.includes(year))),
    scatter: fit.estimates[blocks.residual.logSds.start],
  });
  return Array.from(odd, (at) => years[at]).sort();
}
