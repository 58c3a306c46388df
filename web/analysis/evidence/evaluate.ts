// How often forecasts were right, when made only from what was known at the time.

import { indices } from "../../base/arrays.ts";
import { type Pool, runAll } from "../../base/pool.ts";
import { listed } from "../../base/wording.ts";
import type { Engine } from "../../engine/engine.ts";
import type { Observed } from "../design/observe.ts";
import { DEFAULT_SEED, type ModelOptions, type Progress } from "../design/options.ts";
import { checkMethod } from "../fit/fit.ts";
import { specify } from "../fit/specify.ts";
import type { Reference } from "../forecast/adjust-reference.ts";
import { checkForecastable } from "../forecast/own-forecaster.ts";
import { type Calendar, calendarOf, HORIZONS, springsAfter, usualSpringsAfter } from "./follow-up.ts";
import { casesAt, scoreHorizon } from "./horizon.ts";
import type {
  Evaluation,
  Grouping,
  Horizon,
  PastYear,
  ScoreCoverage,
  TrackRecord,
  Trial,
  TrialInput,
  TrialResult,
  Unavailable,
} from "./results.ts";

export type TrialTasks = { trial: { input: TrialInput; result: TrialResult } };

export interface EvaluationMeans {
  pool: Pool<TrialTasks>;
  reference?: Reference | null;
  groupings?: Grouping[];
  /** With false, students are held out only if no past year can be tested. */
  alwaysHoldOutStudents?: boolean;
  progress?: Progress;
}

const FOLDS = 5;

const isTrial = (result: TrialResult): result is Trial => "forecasts" in result;

export async function evaluateForecasts(
  engine: Engine,
  observed: Observed,
  options: ModelOptions,
  { pool, reference = null, groupings = [], alwaysHoldOutStudents = true, progress }: EvaluationMeans,
): Promise<Evaluation> {
  const { cohort } = observed;
  checkMethod(options);
  checkForecastable({ observed, specification: specify(engine, observed, options)[0] });
  const runTrials = (stage: string, splits: TrialInput["heldOut"][]) =>
    runAll(
      pool,
      "trial",
      splits.map((heldOut) => ({ cohort, options, reference, heldOut })),
      (share) => progress?.(stage, share),
    );
  const seed = options.seed ?? DEFAULT_SEED;
  const score = (trials: Trial[], years: number, { usualOnly = true, by = groupings } = {}) =>
    scoreHorizon(engine, casesAt(trials, years, usualOnly), { groupings: by, seed });

  const calendar = calendarOf(observed);
  // One spring alone shows no growth, and no exit after a test.
  const origins = cohort.year ? calendar.springs.slice(1, -1) : [];
  const dated = await runTrials(
    "Forecasting each past year",
    origins.map((after) => ({ after })),
  );
  const noYear = {
    reason: cohort.year ? "The file has too few years with known outcomes." : "The file has no year column.",
  };
  const tested = dated.filter(isTrial);
  const untested = origins.flatMap((from, at) => {
    const trial = dated[at];
    return isTrial(trial) ? [] : { from, reason: trial.reason };
  });
  const pooled = recordOf((years) =>
    tested.length > 0 ? score(tested, years) : (untested.at(-1) ?? noYear),
  );
  const byYear = origins.flatMap((from, at) => {
    const trial = dated[at];
    if (!isTrial(trial)) return [];
    return pastYearOf(calendar, from, trial, (years) => score([trial], years, { usualOnly: false, by: [] }));
  });
  const heldOutYear = recordOf((years) => {
    const trial = dated.at(-years) ?? noYear;
    if (!isTrial(trial)) return trial;
    const scored = score([trial], years, { usualOnly: false });
    const [from, to] = [origins[origins.length - years], calendar.springs[calendar.springs.length - 1]];
    return "reason" in scored ? scored : { ...scored, from, to };
  });

  const followsYears = pooled.horizons[0]?.years === 1;
  const folds =
    followsYears && !alwaysHoldOutStudents
      ? []
      : await runTrials(
          "Forecasting held-out students",
          indices(FOLDS).map((fold) => ({ fold, folds: FOLDS })),
        );
  const failure =
    folds.length === 0
      ? { reason: "Students were not held out, since past years could be tested." }
      : folds.find((fold): fold is Unavailable => !isTrial(fold));
  const folded = failure ? [] : folds.filter(isTrial);
  return {
    method: [...folded, ...tested].at(-1)?.method ?? options.method ?? "laplace",
    folds: FOLDS,
    reference: reference && { name: reference.name, source: reference.source },
    verdictFrom: followsYears ? "pastYears" : "heldOutStudents",
    pastYears: {
      ...pooled,
      scores: totalCoverage(tested),
      byYear,
      untested,
    },
    heldOutYear,
    heldOutStudents: {
      ...recordOf((years) => failure ?? score(folded, years)),
      scores: totalCoverage(folded),
    },
    notes: cohort.year ? calendarNotes(calendar) : [],
  };
}

type Scoring = Horizon | Unavailable;

function recordOf(scoreAt: (years: number) => Scoring): TrackRecord {
  const record: TrackRecord = { horizons: [], skipped: [] };
  for (const years of HORIZONS) {
    const scored = scoreAt(years);
    if ("reason" in scored) record.skipped.push({ years, reason: scored.reason });
    else record.horizons.push(scored);
  }
  return record;
}

function pastYearOf(
  calendar: Calendar,
  from: number,
  { scores, exits, schoolExits }: Trial,
  scoreAt: (years: number) => Scoring,
): PastYear {
  const springs = springsAfter(calendar, from);
  const usual = usualSpringsAfter(calendar, from);
  return {
    from,
    to: springs[0],
    pooled: usual > 0,
    horizons: springs.slice(0, usual).flatMap((to, at) => {
      const scored = scoreAt(at + 1);
      return "reason" in scored ? [] : { ...scored, from, to };
    }),
    scores,
    exits,
    schools: { checked: schoolExits.length, inside: schoolExits.filter(({ inside }) => inside).length },
  };
}

function totalCoverage(trials: Trial[]): ScoreCoverage {
  const total = (side: keyof ScoreCoverage) => trials.reduce((sum, { scores }) => sum + scores[side], 0);
  return { below: total("below"), within: total("within"), above: total("above") };
}

function calendarNotes({ springs, exitFree, pending }: Calendar): string[] {
  const untested = indices(springs.at(-1) ?? 0, springs[0]).filter((year) => !springs.includes(year));
  const about = (years: number[], note: (named: string) => string) =>
    years.length > 0 ? [note(listed(years.map(String)))] : [];
  return [
    ...about(
      untested,
      (named) => `Next to nobody was tested in ${named}, so years ahead count only the other springs.`,
    ),
    ...about(
      exitFree,
      (named) =>
        `Next to nobody exited after spring ${named}. A forecast is for a year in which exits are made as usual, so forecasts that reach such a spring are left out of the pooled figures, for Exitcast and the simple method alike.`,
    ),
    ...about(
      pending,
      (named) =>
        `Next to nobody has exited after spring ${named}. Those exits may be yet to be entered, so no forecast is checked against them.`,
    ),
  ];
}
