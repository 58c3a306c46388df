// What is settled about growth before the joint model is fitted, by quick fits to one score that stands for the test.

import { indices } from "../../base/arrays.ts";
import { everyIndex } from "../../base/typed-arrays.ts";
import type { Engine } from "../../engine/engine.ts";
import { matrixOf } from "../../engine/matrices.ts";
import type { LaplaceFit } from "../../engine/values.ts";
import { yearsIn } from "../design/columns.ts";
import { type Observed, observeSome } from "../design/observe.ts";
import type { Progress } from "../design/options.ts";
import { AS_REPORTED, type Rescaling, scaleOf } from "../design/rescaling.ts";
import { findNorms, screen } from "../design/screening.ts";
import { scoreOf } from "../rules/exit-rule.ts";
import { engineCohortOf } from "./engine-input.ts";
import type { Specification } from "./specification.ts";

// From a curve that is flat within two years to one that is all but straight.
const FLATTENINGS = [1, 1.5, 2.2, 3.3, 5, 9, 40];
const MOST_FITS = 5;
const TAIL_BENDS = { mild: 0.4, strong: 1 };
// In log-likelihood. Scores are best left as reported.
const RESCALING_MARGIN = { fixed: 10, perTest: 0.01 };
/** More students change no choice. */
const ENOUGH_STUDENTS = 8000;

export interface GrowthShape {
  flattening: number;
  rescaling: Rescaling;
  /** Calendar years whose scores stand out from the others'. */
  oddYears: number[];
}

interface QuickFit {
  fit: LaplaceFit;
  /** Of the scores as they were reported. */
  logLikelihood: number;
}

function quickFitter(engine: Engine, observed: Observed, start: Specification, progress?: Progress) {
  const summary = observed.score.map((_, row) =>
    start.summaryWeights.reduce(
      (sum, weight, score) => sum + (weight && weight * observed.scores[score][row]),
      0,
    ),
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
  return (rescaling: Rescaling, flattening = start.growth.flattening): QuickFit => {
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
    return { fit, logLikelihood: fit.stop === "converged" ? fit.logLikelihood + jacobian : -Infinity };
  };
}

/** For a named model. The likelihood has one peak, so the search goes uphill from the middle. */
export function findFlattening(
  engine: Engine,
  observed: Observed,
  start: Specification,
  progress?: Progress,
): number {
  const fitWith = quickFitter(engine, observed, start, progress);
  const middle = Math.floor(FLATTENINGS.length / 2);
  let [best, highest] = [middle, fitWith(AS_REPORTED, FLATTENINGS[middle]).logLikelihood];
  for (const step of [1, -1]) {
    while (best + step in FLATTENINGS) {
      const { logLikelihood } = fitWith(AS_REPORTED, FLATTENINGS[best + step]);
      if (!(logLikelihood > highest)) break;
      [best, highest] = [best + step, logLikelihood];
    }
    if (best !== middle) break;
  }
  return FLATTENINGS[best];
}

/** For the default. Odd years are looked for if the growth terms of `start` give each year but the first a mean of its own. */
export function findScaleAndOddYears(
  engine: Engine,
  everyone: Observed,
  start: Specification,
  progress?: Progress,
): Omit<GrowthShape, "flattening"> {
  const observed = screen(start.screening, thinned(engine, everyone));
  const fitWith = quickFitter(engine, observed, start, progress);
  const mayRescale = start.rule?.weights.every((weights) => scoreOf(weights) >= 0) ?? true;
  const { rescaling, fit } = mayRescale
    ? findRescaling(fitWith, observed.score.length)
    : { rescaling: AS_REPORTED, ...fitWith(AS_REPORTED) };
  return { rescaling, oddYears: fit.stop === "converged" ? findOddYears(engine, observed, start, fit) : [] };
}

/** Each change comes in by degrees as its gain grows, so that no one student switches it on. `fit` is of the best that was tried. */
function findRescaling(
  fitWith: (rescaling: Rescaling) => QuickFit,
  tests: number,
): QuickFit & { rescaling: Rescaling } {
  const margin = RESCALING_MARGIN.fixed + RESCALING_MARGIN.perTest * tests;
  let best = fitWith(AS_REPORTED);
  let tailBend = 0;
  /** From 0, for a gain of `from` margins or less, to 1 for one margin more. */
  const degreeOf = (candidate: Rescaling, from: number): number => {
    const tried = fitWith(candidate);
    const gain = (tried.logLikelihood - best.logLikelihood) / margin;
    if (gain > 0) [best, tailBend] = [tried, candidate.tailBend];
    return Math.min(1, Math.max(0, gain - from)) || 0;
  };
  const { mild, strong } = TAIL_BENDS;
  const toMild = degreeOf({ evenSpread: 0, tailBend: mild }, 1 / 2);
  const toStrong = toMild && degreeOf({ evenSpread: 0, tailBend: strong }, -1 / 2);
  // Once scores are rescaled at all, a further change need only fit better.
  const evenSpread = degreeOf({ evenSpread: 1, tailBend }, 1 / 2 - toMild);
  return { ...best, rescaling: { evenSpread, tailBend: toMild * (mild + toStrong * (strong - mild)) } };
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
