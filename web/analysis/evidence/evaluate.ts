// How often forecasts were right, when made only from what was known at the time.

import { indices } from "../../base/arrays.ts";
import { type Pool, runAll } from "../../base/pool.ts";
import { listed } from "../../cohort/phrases.ts";
import type { Engine } from "../../engine/engine.ts";
import type { Observed } from "../design/observe.ts";
import { DEFAULT_SEED, type ModelOptions, type Progress } from "../design/options.ts";
import { checkMethod } from "../fit/fit.ts";
import { specify } from "../fit/specify.ts";
import { checkForecastable } from "../forecast/forecaster.ts";
import { calendarOf, HORIZONS } from "./follow-up.ts";
import { scoreHorizon } from "./horizon.ts";
import type { Evaluation, Grouping, TrackRecord, TrialInput, TrialResult } from "./results.ts";

export type TrialTasks = { trial: { input: TrialInput; result: TrialResult } };

const FOLDS = 5;

export async function evaluateForecasts(
  engine: Engine,
  observed: Observed,
  asked: ModelOptions,
  { pool, groupings = [], progress }: { pool: Pool<TrialTasks>; groupings?: Grouping[]; progress?: Progress },
): Promise<Evaluation> {
  const { cohort, cuts } = observed;
  checkMethod(asked);
  checkForecastable({ observed, specification: specify(engine, observed, asked)[0] });
  // Refining moves a forecast's mean little, and there are eight fits to make.
  const options = { ...asked, method: asked.method ?? "laplace" };
  const calendar = cohort.year ? calendarOf(observed) : [];
  const origins = HORIZONS.flatMap((years) => calendar.at(-1 - years) ?? []);
  const splits: TrialInput["heldOut"][] = [
    ...indices(FOLDS).map((fold) => ({ fold, folds: FOLDS })),
    ...origins.map((after) => ({ after })),
  ];
  const trials = await runAll(
    pool,
    "trial",
    splits.map((heldOut) => ({ cohort, cuts, options, heldOut })),
    (share) => progress?.("Checking forecasts on held-out data", share),
  );

  const recordOf = (trialFor: (years: number) => TrialResult, dated: boolean): TrackRecord => {
    const record: TrackRecord = { horizons: [], skipped: [] };
    for (const years of HORIZONS) {
      const trial = trialFor(years);
      const seed = options.seed ?? DEFAULT_SEED;
      const scored =
        "reason" in trial ? trial : scoreHorizon(engine, trial.forecasts, years, { groupings, seed });
      const [from, to] = dated ? [origins[years - 1], calendar[calendar.length - 1]] : [null, null];
      if ("reason" in scored) record.skipped.push({ years, reason: scored.reason });
      else record.horizons.push({ ...scored, from, to });
    }
    return record;
  };
  const folds = joined(trials.slice(0, FOLDS));
  const noYear = cohort.year
    ? "The file has too few years with known outcomes."
    : "The file has no year column.";
  return {
    method: options.method,
    folds: FOLDS,
    heldOutStudents: recordOf(() => folds, false),
    heldOutYear: recordOf((years) => trials.at(FOLDS + years - 1) ?? { reason: noYear }, true),
    notes: untestedYearNotes(calendar),
  };
}

function joined(folds: TrialResult[]): TrialResult {
  return (
    folds.find((fold) => "reason" in fold) ?? {
      forecasts: folds.flatMap((fold) => ("forecasts" in fold ? fold.forecasts : [])),
    }
  );
}

function untestedYearNotes(calendar: number[]): string[] {
  const untested = indices(calendar.at(-1) ?? 0, calendar[0]).filter((year) => !calendar.includes(year));
  if (untested.length === 0) return [];
  return [
    `Next to nobody was tested in ${listed(untested.map(String))}, so horizons count only the other springs.`,
  ];
}
