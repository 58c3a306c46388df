// How much of a covariate's association with exit runs through growth in scores.

import { countBy, distinctSorted, indices } from "../../base/arrays.ts";
import type { Pool } from "../../base/pool.ts";
import { TooLittleData } from "../../base/too-little-data.ts";
import { indicesWhere, pick } from "../../base/typed-arrays.ts";
import type { Cohort, Covariate } from "../../cohort/cohort.ts";
import { firstRowsOf, studentOfEachRow } from "../../cohort/students.ts";
import type { Engine } from "../../engine/engine.ts";
import { quantilesOf } from "../../engine/quantiles.ts";
import { numbersOf } from "../design/columns.ts";
import type { Observed } from "../design/observe.ts";
import type { ModelOptions, Progress } from "../design/options.ts";
import { covariatesOf } from "../design/terms.ts";
import { drawPosterior, fitObserved } from "../fit/fit.ts";
import type { ChainTasks } from "../fit/inference/mcmc.ts";
import { refineFit } from "../fit/inference/refine.ts";
import type { FittedModel } from "../fit/results.ts";
import { specify } from "../fit/specify.ts";
import { engineRequestsOf, type PredictionRequests, requestsOf } from "../forecast/requests.ts";
import { reachOf, unsupportedRangeOf } from "../forecast/support.ts";
import { FEWEST_IN_A_GROUP } from "./group-columns.ts";
import type { Association, GroupComparison } from "./results.ts";

const MOST_YEARS = 3;
const DRAWS = 200;
/** They differ only in school, first grade and other covariates, so a few stand for all. */
const MOST_STUDENTS = 60;

type Level = { label: string; value: number };

/** `asRead` must have been read with `column` as a covariate. */
export async function splitAssociation(
  engine: Engine,
  asRead: Observed,
  column: string,
  asked: ModelOptions,
  pool: Pool<ChainTasks>,
  { progress, labelOf = String }: { progress?: Progress; labelOf?: (value: number) => string } = {},
): Promise<GroupComparison["association"]> {
  if (asked.model === "m1" || asked.model === "m2") {
    throw new TooLittleData(`In ${asked.model}, exit does not depend on growth. Choose m3, m4 or m5.`);
  }
  const covariate = atFirstRecord(asRead.cohort, column);
  const cohort = { ...asRead.cohort, covariates: new Map(asRead.cohort.covariates).set(column, covariate) };
  const observed = { ...asRead, cohort };
  const [reference, ...others] = levelsToCompare(engine, cohort, covariate, labelOf);
  if (others.length === 0)
    throw new TooLittleData(`Fewer than two groups have ${FEWEST_IN_A_GROUP} students.`);

  const options = withColumn(engine, observed, column, asked);
  const fitted = await refineFit(
    engine,
    fitObserved(engine, observed, options, progress),
    options,
    pool,
    progress,
  );
  const posterior = drawPosterior(engine, fitted, DRAWS, progress);
  const requests = newcomers(fitted);
  const requestsAt = ({ value }: Level) =>
    engineRequestsOf(fitted.specification, everyoneAt(cohort, column, covariate, value), requests);
  const contrasts = others.map((level, index): Association => {
    const split = engine.splitAssociation({
      cohort: fitted.data,
      posterior,
      reference: requestsAt(reference),
      compared: requestsAt(level),
      progress: (share) => progress?.("Splitting the association", (index + share) / others.length),
    });
    const { reference: referenceChance, compared: comparedChance, ...parts } = split;
    const years = requests.firstSpring[1];
    return {
      reference: reference.label,
      compared: level.label,
      years,
      referenceChance,
      comparedChance,
      ...parts,
    };
  });
  return { contrasts, model: fitted.summary.model };
}

/** A later value can follow from the outcome: a child who does well is moved to another program. */
function atFirstRecord(cohort: Cohort, column: string): Covariate {
  const covariate = cohort.covariates.get(column);
  if (!covariate) throw new Error(`The cohort was read without the covariate "${column}".`);
  const firstRows = pick(cohort.firstRow, studentOfEachRow(cohort));
  return covariate.kind === "number"
    ? { ...covariate, values: pick(covariate.values, firstRows) }
    : { ...covariate, codes: pick(covariate.codes, firstRows) };
}

/** The largest group first. A number with many values is compared at its quartiles. */
function levelsToCompare(
  engine: Engine,
  cohort: Cohort,
  covariate: Covariate,
  labelOf: (value: number) => string,
): Level[] {
  const column = numbersOf(covariate);
  const values = pick(column, firstRowsOf(cohort));
  const sizes = countBy(values, (value) => value);
  if (covariate.kind === "number" && sizes.size > 2) {
    const quartiles = distinctSorted(quantilesOf(engine, values, [0.25, 0.75]));
    return quartiles.map((value) => ({ label: String(Number(value.toPrecision(4))), value }));
  }
  const large = [...sizes].filter(([, size]) => size >= FEWEST_IN_A_GROUP);
  return covariate.kind === "number"
    ? distinctSorted(large.map(([value]) => value)).map((value) => ({ label: labelOf(value), value }))
    : large
        .sort((a, b) => b[1] - a[1] || a[0] - b[0])
        .map(([value]) => ({ label: covariate.levels[value], value }));
}

/** The column enters the level and pace of growth, and the hazard, unless the user's terms already name it there. */
function withColumn(engine: Engine, observed: Observed, column: string, options: ModelOptions): ModelOptions {
  const { growth, hazard, curvedSlopes } = specify(engine, observed, options).at(-1) ?? {};
  const adding = (formula: string, terms: string): string =>
    covariatesOf({ growth: formula }).includes(column) ? formula : `${formula} + ${terms}`;
  return {
    ...options,
    ...(growth && {
      growth: adding(growth.formula, `${column} + ${column}:${curvedSlopes ? "curve" : "time"}`),
    }),
    ...(hazard && { hazard: adding(hazard.formula, column) }),
  };
}

/** Students as they were before their first test, over as many springs as the data support for most of them. */
function newcomers({ observed, specification }: FittedModel): PredictionRequests {
  const whyUnsupported = unsupportedRangeOf(observed, specification);
  const firstRows = firstRowsOf(observed.cohort);
  const reach = firstRows.map((row) => reachOf(whyUnsupported, row, indices(MOST_YEARS)));
  for (let years = MOST_YEARS; years > 0; years--) {
    const able = indicesWhere(reach.length, (student) => reach[student] >= years);
    if (able.length < reach.length / 2) continue;
    const count = Math.min(MOST_STUDENTS, able.length);
    const student = new Int32Array(count).map(
      (_, index) => able[Math.floor(((index + 0.5) * able.length) / count)],
    );
    return requestsOf(observed, { student, lastRow: student.map((one) => firstRows[one] - 1) }, () =>
      indices(years),
    );
  }
  throw new TooLittleData("The data do not support a chance of exit in most students' first year.");
}

function everyoneAt(cohort: Cohort, column: string, covariate: Covariate, value: number): Cohort {
  const constant: Covariate =
    covariate.kind === "number"
      ? { ...covariate, values: covariate.values.map(() => value) }
      : { ...covariate, codes: covariate.codes.map(() => value) };
  return { ...cohort, covariates: new Map(cohort.covariates).set(column, constant) };
}
