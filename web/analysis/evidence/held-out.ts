// Forecasts by the forecaster that ships and by the baseline, each beside what happened.

import { indices } from "../../base/arrays.ts";
import { TooLittleData } from "../../base/too-little-data.ts";
import { indicesWhere, pick, tally } from "../../base/typed-arrays.ts";
import { NO_SCHOOL } from "../../cohort/cohort.ts";
import { clockOf } from "../../cohort/students.ts";
import type { Engine } from "../../engine/engine.ts";
import type { LastScores } from "../../engine/inference-calls.ts";
import { rangeAt } from "../../engine/matrices.ts";
import type { Ranges } from "../../engine/values.ts";
import type { Observed } from "../design/observe.ts";
import type { FittedModel } from "../fit/results.ts";
import { type Reference, referenceAlone } from "../forecast/adjust-reference.ts";
import { type Forecaster, predict } from "../forecast/forecaster.ts";
import { learnForecaster } from "../forecast/learn.ts";
import { forAverageYear } from "../forecast/own-forecaster.ts";
import { hasScoreUpTo, requestsOf, requestsWithin } from "../forecast/requests.ts";
import { reachOf, unsupportedRangeOf } from "../forecast/support.ts";
import {
  type Calendar,
  calendarOf,
  HORIZONS,
  type Origins,
  originsOf,
  pickEach,
  springsAfter,
  usualSpringsAfter,
} from "./follow-up.ts";
import { FEWEST_IN_A_GROUP } from "./group-columns.ts";
import type { CheckedForecasts, ExitTotal, ScoreCoverage, Trial } from "./results.ts";

const NOT_FORECAST = -1;

/** The students as a forecast may see them. `studentOf` turns an index in the whole cohort into one here. */
export interface Sight {
  observed: Observed;
  studentOf(student: number): number;
}

/** Origins as they are seen. Each is forecast for `reach` springs, of which `usual` come before any exit-free one. */
type Targets = Origins & Record<"seenStudent" | "seenRow" | "reach" | "usual", Int32Array>;

/**
 * `origins` are in `whole`, from which only the outcomes and the next scores are taken. Without a `sight` they are
 * other students in the fit's own years, so they are forecast, as by the baseline, for an average one of those years.
 */
export function forecastHeldOut(
  engine: Engine,
  training: { observed: Observed; fitted: FittedModel | null; reference: Reference | null },
  whole: Observed,
  origins: Origins,
  sight?: Sight,
): Trial {
  const { observed, fitted, reference } = training;
  const seen = sight?.observed ?? whole;
  const forecaster = learnForecaster(engine, observed, training);
  const { specification } = forecaster;
  const calendar = calendarOf(whole);
  const targets = withinReach(whole, calendar, specification, origins, sight ?? wholly(whole));
  const count = targets.student.length;
  if (count === 0) throw new TooLittleData("No student who was tested again could be forecast.");
  const requests = requestsOf(seen, { student: targets.seenStudent, lastRow: targets.seenRow }, (at) =>
    yearsAhead(seen, calendar, targets.seenRow[at]).slice(0, targets.reach[at]),
  );
  // Group 0 is everyone, and the schools follow.
  const school = targets.seenRow.map((row) => 1 + seen.cohort.school[row] - NO_SCHOOL);
  const membership = new Int32Array(2 * count).map((_, cell) => (cell % 2) * school[cell >> 1]);
  const { exitBy, nextScores, groupExits } = predict(
    engine,
    sight || forecaster.kind === "pooled" ? forecaster : forAverageYear(engine, forecaster),
    { observed: seen },
    requests,
    { groups: { rows: count, columns: 2, values: membership } },
  );
  const unadjusted = reference && referenceAlone(engine, reference, observed);
  const reached = unadjusted && requestsWithin(seen, unadjusted.specification, requests);
  const alone = unadjusted && reached && predict(engine, unadjusted, { observed: seen }, reached.requests);
  const byHorizon = (chances: Ranges | undefined, { firstSpring } = requests) =>
    new Float64Array(count * HORIZONS.length).map((_, cell) => {
      const at = Math.floor(cell / HORIZONS.length);
      const spring = firstSpring[at] + (cell % HORIZONS.length);
      return chances && spring < firstSpring[at + 1] ? chances.estimate[spring] : Number.NaN;
    });
  const cases = baselineCases(seen, calendar, targets);
  const forecasts: CheckedForecasts = {
    student: targets.student,
    reach: targets.reach,
    usual: targets.usual,
    followed: targets.followed,
    exited: targets.exited,
    grades: cases.groups.values,
    chances: byHorizon(exitBy),
    baselines: forecastByBaseline(engine, { observed, specification }, cases),
    references: byHorizon(alone?.exitBy, reached?.requests),
  };
  return {
    method: fitted?.summary.model.method ?? "laplace",
    forecasts,
    scores: coverageOf(whole, calendar, targets, nextScores),
    ...exitTotals(targets, school, groupExits),
  };
}

const wholly = (observed: Observed): Sight => ({ observed, studentOf: (student) => student });

function yearsAhead({ cohort }: Observed, calendar: Calendar, row: number): number[] {
  const now = clockOf(cohort)[row];
  return springsAfter(calendar, now).map((year) => year - now);
}

function withinReach(
  whole: Observed,
  calendar: Calendar,
  specification: Forecaster["specification"],
  origins: Origins,
  { observed: seen, studentOf }: Sight,
): Targets {
  const whyUnsupported = unsupportedRangeOf(seen, specification);
  const seenStudent = origins.student.map(studentOf);
  const seenRow = origins.lastRow.map(
    (row, at) => seen.cohort.firstRow[seenStudent[at]] + row - whole.cohort.firstRow[origins.student[at]],
  );
  // Where the rule stands in for exits, a student who was tested again may then have seemed to have exited.
  const reach = seenRow.map((row, at) =>
    seen.exited[row] !== 1 && hasScoreUpTo(seen, seenStudent[at], row)
      ? reachOf(whyUnsupported, row, yearsAhead(seen, calendar, row))
      : 0,
  );
  const usual = seenRow.map((row) => usualSpringsAfter(calendar, clockOf(seen.cohort)[row]));
  return pickEach(
    { ...origins, seenStudent, seenRow, reach, usual },
    indicesWhere(reach.length, (at) => reach[at] > 0),
  );
}

/** It learns from the same data as the model, and like the model not from exit-free springs. */
function forecastByBaseline(
  engine: Engine,
  { observed, specification }: { observed: Observed; specification: Forecaster["specification"] },
  targets: LastScores,
): Float64Array {
  const calendar = calendarOf(observed);
  const all = withinReach(observed, calendar, specification, originsOf(observed, calendar), wholly(observed));
  const past = pickEach(
    { ...all, reach: all.reach.map((reach, at) => Math.min(reach, all.usual[at])) },
    indicesWhere(all.usual.length, (at) => all.usual[at] > 0),
  );
  if (past.student.length === 0) throw new TooLittleData("No earlier year shows who exits after a test.");
  return engine.lastScoreBaseline({
    training: {
      ...baselineCases(observed, calendar, past),
      periods: past.followed.map((followed, at) => Math.min(followed, past.usual[at])),
      events: past.exited.map((exited, at) => (past.followed[at] <= past.usual[at] ? exited : 0)),
    },
    targets,
  }).values;
}

function baselineCases(seen: Observed, calendar: Calendar, { seenStudent, seenRow, reach }: Targets) {
  const { cohort, score } = seen;
  const values = new Int32Array(seenRow.length * HORIZONS.length).fill(NOT_FORECAST);
  seenRow.forEach((row, at) => {
    const ahead = yearsAhead(seen, calendar, row).slice(0, reach[at]);
    values.set(
      ahead.map((years) => cohort.grade[row] + years),
      at * HORIZONS.length,
    );
  });
  return {
    score: new Float64Array(seenRow.length).map(
      (_, at) =>
        score
          .subarray(cohort.firstRow[seenStudent[at]], seenRow[at] + 1)
          .findLast((value) => !Number.isNaN(value)) ?? Number.NaN,
    ),
    groups: { rows: seenRow.length, columns: HORIZONS.length, values },
  } satisfies LastScores;
}

/** Each of a test's reported scores counts, outliers too. */
function coverageOf(
  { cohort, scores }: Observed,
  calendar: Calendar,
  { lastRow, usual }: Targets,
  nextScores: Ranges[],
): ScoreCoverage {
  const clock = clockOf(cohort);
  const coverage = { below: 0, within: 0, above: 0 };
  lastRow.forEach((row, at) => {
    if (usual[at] === 0 || clock[row + 1] !== springsAfter(calendar, clock[row])[0]) return;
    for (let score = 0; score < cohort.scores.length; score++) {
      const [actual, { low, high }] = [scores[score][row + 1], nextScores[score]];
      if (Number.isNaN(actual + low[at])) continue;
      coverage[actual < low[at] ? "below" : actual > high[at] ? "above" : "within"]++;
    }
  });
  return coverage;
}

function exitTotals(
  { followed, exited }: Targets,
  group: Int32Array,
  expected: Ranges,
): Pick<Trial, "exits" | "schoolExits"> {
  const groups = group.reduce((most, one) => Math.max(most, one), 0) + 1;
  const leavers = indicesWhere(group.length, (at) => exited[at] === 1 && followed[at] === 1);
  const [students, exits] = [tally(group, groups), tally(pick(group, leavers), groups)];
  const totalOf = (index: number, size: number, observed: number): ExitTotal => {
    const range = rangeAt(expected, index);
    const inside = observed >= Math.round(range.low) && observed <= Math.round(range.high);
    return { students: size, observed, expected: range, inside };
  };
  return {
    exits: totalOf(0, group.length, leavers.length),
    schoolExits: indices(groups, 2)
      .filter((school) => students[school] >= FEWEST_IN_A_GROUP)
      .map((school) => totalOf(school, students[school], exits[school])),
  };
}
