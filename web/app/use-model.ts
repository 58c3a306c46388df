// Forecasts from a saved model, for students whom it may never have seen.

import { type Observed, observe } from "../analysis/design/observe.ts";
import { aboutModel } from "../analysis/saved/about.ts";
import type { SavedModel } from "../analysis/saved/format.ts";
import { unpackForecaster } from "../analysis/saved/load-model.ts";
import { checkModelApplies } from "../analysis/saved/read-for-model.ts";
import { damagedModel } from "../analysis/saved/read-model.ts";
import { withSavedRule } from "../analysis/saved/saved-standard.ts";
import type { Forecasts } from "../analysis/students/current-forecasts.ts";
import { SMALLEST_GROUP } from "../base/privacy.ts";
import { indicesWhere, pick } from "../base/typed-arrays.ts";
import { countOf, quoteList } from "../base/wording.ts";
import { type Cohort, type Coverage, NO_SCHOOL } from "../cohort/cohort.ts";
import { resultsOf } from "../cohort/measures.ts";
import { firstRowsOf, lastYearOf } from "../cohort/students.ts";
import type { Engine } from "../engine/engine.ts";
import { InvalidArgument, NumericalFailure } from "../engine/errors.ts";
import { kindOf } from "../standards/kinds.ts";
import type { CohortModel } from "./model.ts";

const YEARS_UNTIL_STALE = 2;

export function loadForecaster(engine: Engine, saved: SavedModel, read: Cohort): CohortModel {
  checkModelApplies(saved, read);
  const cohort = withSavedRule(read, saved.standard);
  const observed = observe(engine, cohort, firstGradeFor(saved, cohort.coverage));
  return {
    observed,
    forecaster: unpackForecaster(engine, saved, observed),
    fitted: null,
    savedModel: { ...aboutModel(saved), oneTestEach: !cohort.coverage.hasHistories },
    notes: [
      ...historyNotes(cohort),
      ...schoolNotes(saved, cohort),
      ...ageNotes(saved, cohort),
      ...levelNotes(observed),
      ...observed.notes,
    ],
  };
}

/** Files that begin where the model's did are seen as the fit saw them. Later ones hide years that the fit saw. */
function firstGradeFor(
  { fittedOn }: SavedModel,
  { years, lowestGrade, hasHistories }: Coverage,
): number | null {
  const beginsLater =
    !hasHistories || lowestGrade > fittedOn.lowestGrade || years[0] > (fittedOn.firstYear ?? -Infinity);
  return beginsLater ? fittedOn.usualFirstGrade : null;
}

/** Numbers that are each in range can still be impossible together, which only the engine finds out. */
export function validated(forecast: () => Forecasts): Forecasts {
  const nonsense = damagedModel("its numbers give no forecast");
  let forecasts: Forecasts;
  try {
    forecasts = forecast();
  } catch (error) {
    throw error instanceof NumericalFailure || error instanceof InvalidArgument ? nonsense : error;
  }
  const isChance = (value: number) => value >= 0 && value <= 1;
  const exitBy = forecasts.students.forecasts?.exitBy;
  if (!exitBy || [exitBy.estimate, exitBy.low, exitBy.high].every((chances) => chances.every(isChance)))
    return forecasts;
  throw nonsense;
}

function historyNotes(cohort: Cohort): string[] {
  return [
    cohort.coverage.hasHistories
      ? "Forecasts are surest with each student's whole history, so include every year that you have."
      : "The files cover one spring, so a forecast rests on one test. Add these students' earlier years to get surer ones.",
  ];
}

function schoolNotes({ model, schools }: SavedModel, cohort: Cohort): string[] {
  if (!model.schoolEffects) return [];
  const known = new Set(schools.map(({ name }) => name));
  const first = new Set(pick(cohort.school, firstRowsOf(cohort)));
  const unknown = cohort.schools.filter((name, index) => first.has(index) && !known.has(name));
  return [
    ...(unknown.length > 0
      ? [
          `The model holds nothing about ${quoteList(unknown, 5)}, which may be new, spelled differently, or had under ${SMALLEST_GROUP} students. Students who began there are forecast as at a typical school.`,
        ]
      : []),
    ...(first.has(NO_SCHOOL) ? ["Students without a school are forecast as at a typical one."] : []),
  ];
}

function ageNotes({ fittedOn: { lastYear } }: SavedModel, cohort: Cohort): string[] {
  const age = (lastYearOf(cohort) ?? Number.NaN) - (lastYear ?? Number.NaN);
  return age >= YEARS_UNTIL_STALE
    ? [`The model is ${countOf(age, "year")} older than these tests. Ask for a newer one.`]
    : [];
}

/** A class is too small to correct the model's cuts, but it can show that they have changed. */
function levelNotes({ cohort }: Observed): string[] {
  const scores = cohort.scores.map((column) => ({ ...column, levels: null }));
  const domains = kindOf(cohort.standard).domains.map((domain) =>
    [cohort, { ...cohort, scores }].flatMap((one) => resultsOf(one, domain) ?? []),
  );
  const differing = indicesWhere(cohort.grade.length, (row) =>
    domains.some(([given, byCuts]) => Math.abs(byCuts.levelAt(row) - given.levelAt(row)) > 0),
  );
  if (differing.length === 0) return [];
  return [
    `In ${countOf(differing.length, "test")}, a level in your files differs from what the model's cut scores give. Your files' levels are shown, and forecasts use the model's cuts.`,
  ];
}
