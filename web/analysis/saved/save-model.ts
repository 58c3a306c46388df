// Every field is named here on purpose: nothing reaches the file because it happened to be in an object.

import { SMALLEST_GROUP } from "../../base/privacy.ts";
import { InputError } from "../../base/problem.ts";
import { quoteList } from "../../base/wording.ts";
import type { Cohort } from "../../cohort/cohort.ts";
import { lastYearOf, studentsByValue } from "../../cohort/students.ts";
import type { Engine } from "../../engine/engine.ts";
import { quartilesOf } from "../../engine/quantiles.ts";
import { covariatesIn, type Encoding, numbersOf } from "../design/columns.ts";
import type { FittedModel } from "../fit/results.ts";
import { usualFirstGrade } from "../fit/specify.ts";
import { type Forecaster, ownPartOf } from "../forecast/forecaster.ts";
import { largeSchools } from "../forecast/small-schools.ts";
import { findClassLeads } from "./class-leads.ts";
import { columnsOf, drawsToSave, effectsPerStudent } from "./draws.ts";
import { FORMAT_NAME, FORMAT_VERSION, type SavedModel, type SavedTerms } from "./format.ts";
import { regressionsToSave } from "./regressions.ts";
import { referenceToSave } from "./saved-reference.ts";
import { standardToSave } from "./saved-standard.ts";

/** In interquartile ranges beyond the quartiles. */
const PLAUSIBLE_REACH = 4;

/** As JSON. `timeColumn` is the header that the user named as time, if any. */
export function saveModel(
  engine: Engine,
  fitted: FittedModel,
  whole: Forecaster,
  { timeColumn = null, publisher }: { timeColumn?: string | null; publisher?: string } = {},
): string {
  const { observed, specification, summary, data } = fitted;
  const { cohort } = observed;
  const forecaster = ownPartOf(whole);
  if (!forecaster) throw new Error("Only a model that was fitted here can be saved.");
  const { growth, hazard, steps } = specification;
  const encodings = hazard ? [growth, hazard] : [growth];
  refuseSmallGroups(cohort, encodings);
  const posterior = forecaster.kind === "combined" ? forecaster.model.joint : forecaster.posterior;
  const schools = largeSchools(data, specification.model);
  const scores = steps.map(({ origin, step }, score) => ({
    plausible: plausibleRange(engine, (cohort.scores[score] ?? cohort.scores[0]).values),
    step,
    // The origin is the lowest actual score, and only its place between two steps matters.
    offset: step > 0 ? origin - step * Math.floor(origin / step) : 0,
    summaryWeight: specification.summaryWeights[score],
    typicalError: specification.typicalErrors[score],
  }));
  const { priors, link, scoreTerm, shared, randomSlopes, schoolEffects } = specification.model;
  const model = {
    name: specification.name,
    method: summary.model.method,
    priors,
    seed: summary.model.seed,
    link,
    scoreTerm,
    shared,
    randomSlopes,
    curvedSlopes: specification.curvedSlopes,
    schoolEffects,
    scoreCentre: posterior.scoreCentre,
    growth: termsOf(growth),
    hazard: hazard && termsOf(hazard),
  };
  const size = effectsPerStudent({ model, scores }) + 1;
  const effectsOf = (school: number) => columnsOf(posterior.schoolEffects, school * size, size);
  const covariates = new Set(encodings.flatMap(covariatesIn));
  return modelText({
    format: FORMAT_NAME,
    version: FORMAT_VERSION,
    test: { name: cohort.test.name, scale: cohort.test.scale },
    standard: standardToSave(fitted),
    simulated: cohort.simulated,
    fittedOn: {
      students: cohort.studentIds.length,
      firstYear: cohort.coverage.years[0] ?? null,
      lastYear: lastYearOf(cohort),
      lowestGrade: cohort.coverage.lowestGrade,
      usualFirstGrade: usualFirstGrade(cohort),
    },
    scores,
    timeColumn,
    covariates: [...covariates].map((name) => covariateOf(cohort, name)),
    supportedGrades: specification.supportedGrades,
    model,
    draws: drawsToSave(engine, { model, scores }, posterior.parameters),
    schools: schools.map((school) => ({
      name: cohort.schools[school],
      effects: effectsOf(school),
    })),
    otherSchools: effectsOf(data.schools - 1),
    yearShifts:
      forecaster.kind === "joint" && forecaster.yearShifts ? columnsOf(forecaster.yearShifts) : null,
    combined:
      forecaster.kind === "combined"
        ? regressionsToSave(
            forecaster.model,
            specification,
            [...schools, data.schools - 1],
            findClassLeads(engine, forecaster, observed),
          )
        : null,
    publisher,
    reference: whole.kind === "pooled" ? referenceToSave(whole, cohort) : undefined,
  });
}

function modelText(model: SavedModel): string {
  return `${JSON.stringify(model)}\n`;
}

function termsOf({
  formula,
  columns,
  intercepts,
  grades,
  times,
  longestTime,
  flattening,
  pooledGrades,
}: Encoding): SavedTerms {
  return { formula, columns, intercepts, grades, times, longestTime, flattening, pooledGrades };
}

/** Wide and coarse, so that it tells one scale from another and gives away no score. */
function plausibleRange(engine: Engine, values: Float64Array): [number, number] {
  const [low, , high] = quartilesOf(engine, values);
  const reach = PLAUSIBLE_REACH * (high - low || Math.abs(high) || 1);
  const unit = 10 ** Math.floor(Math.log10(reach));
  return [unit * Math.floor((low - reach) / unit), unit * Math.ceil((high + reach) / unit)];
}

function covariateOf({ covariates }: Cohort, name: string): SavedModel["covariates"][number] {
  const covariate = covariates.get(name);
  return { name, levels: covariate?.kind === "category" ? covariate.levels : null };
}

/** The coefficient of a small group would describe its few students, and a category's name may point to one. */
function refuseSmallGroups(cohort: Cohort, encodings: Encoding[]): void {
  for (const [name, covariate] of cohort.covariates) {
    if (!encodings.flatMap(covariatesIn).includes(name)) continue;
    const { students } = studentsByValue(cohort, numbersOf(covariate));
    const levels = covariate.kind === "category" ? covariate.levels.length : students.length;
    const isMeasure = covariate.kind === "number" && levels > 2;
    if (isMeasure || (students.length === levels && students.every((size) => size >= SMALLEST_GROUP)))
      continue;
    throw new InputError({
      column: name,
      message: `One of this column's values belongs to fewer than ${SMALLEST_GROUP} students, and a saved model must not describe so small a group.`,
      fix: "Merge that value with another, or take the column out of the model.",
    });
  }
  const terms = encodings.flatMap(({ ofFew }) => ofFew);
  if (terms.length === 0) return;
  throw new InputError({
    message: `The effect of ${quoteList(terms)} rests on fewer than ${SMALLEST_GROUP} students, and a saved model must not describe so small a group.`,
    fix: "Take that term out of the model.",
  });
}
