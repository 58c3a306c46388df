// The reference in a saved model: what it was, and how the district's files adjusted it.

import * as v from "valibot";
import { indices } from "../../base/arrays.ts";
import type { Cohort } from "../../cohort/cohort.ts";
import { matrixOf, matrixRow } from "../../engine/matrices.ts";
import type { TableModel } from "../../engine/values.ts";
import type { PooledForecaster } from "../forecast/pooled-forecaster.ts";
import { GROWTH_TABLE, tableOf } from "../reference/built-in.ts";

const between = (low: number, high: number) => v.pipe(v.number(), v.minValue(low), v.maxValue(high));
const text = v.pipe(v.string(), v.maxLength(2000));
const share = between(0, 1);
const inSds = between(-50, 50);
const byGrade = <Item extends v.GenericSchema>(item: Item) => v.pipe(v.array(item), v.length(13));
const bySchool = <Item extends v.GenericSchema>(item: Item) => v.pipe(v.array(item), v.maxLength(20_001));

const TABLE = v.object({
  spring: between(1900, 2200),
  grades: GROWTH_TABLE,
  shifts: byGrade(inSds),
  slopes: byGrade(inSds),
  scatters: byGrade(between(0.01, 50)),
  upperSlope: inSds,
  schoolShifts: bySchool(inSds),
  further: v.nullable(
    v.object({ meanGaps: byGrade(between(-1e6, 1e6)), variance: between(1e-6, 1e12), lastingShare: share }),
  ),
  exitRates: v.nullable(v.pipe(v.array(byGrade(share)), v.length(5))),
});

/** Lists by school are in the order of `schools`, and end with any other school. */
export const SAVED_REFERENCE = v.object({
  name: text,
  source: text,
  isAdjusted: v.boolean(),
  ownWeight: share,
  schools: bySchool(text),
  common: v.object({ year: share, grade: share, schoolYear: share, schools: bySchool(share) }),
  table: TABLE,
});

export type SavedReference = v.InferOutput<typeof SAVED_REFERENCE>;

/** It names only the schools that are large enough to have an effect. */
export function referenceToSave(pooled: PooledForecaster, cohort: Cohort): SavedReference {
  const [{ forecaster }] = pooled.members;
  if (forecaster.kind !== "table") throw new Error("Only a table can be saved.");
  const { table, adjustment, further, exitRates } = forecaster.model;
  const named = indices(cohort.schools.length).filter((school) => adjustment.schools[school] !== 0);
  const ofSchools = (values: Float64Array) => [...named, cohort.schools.length].map((slot) => values[slot]);
  const { year, grade, schoolYear, schools } = pooled.common;
  return {
    ...pooled.reference,
    isAdjusted: pooled.isAdjusted,
    ownWeight: pooled.own?.weight ?? 0,
    schools: named.map((school) => cohort.schools[school]),
    common: { year, grade, schoolYear, schools: ofSchools(schools) },
    table: {
      spring: forecaster.spring,
      grades: JSON.parse(
        JSON.stringify(table.grades, (_, value) => (value instanceof Float64Array ? [...value] : value)),
      ),
      shifts: [...adjustment.shifts],
      slopes: [...adjustment.slopes],
      scatters: [...adjustment.scatters],
      upperSlope: adjustment.upperSlope,
      schoolShifts: ofSchools(adjustment.schools),
      further: further ? { ...further, meanGaps: [...further.meanGaps] } : null,
      exitRates: exitRates ? indices(exitRates.rows).map((row) => matrixRow(exitRates, row)) : null,
    },
  };
}

export function unpackReference(
  saved: SavedReference,
  cohort: Cohort,
): Omit<PooledForecaster, "kind" | "specification" | "own"> {
  const places = new Map(saved.schools.map((name, place) => [name, place]));
  const other = saved.schools.length;
  const slots = [...cohort.schools.map((name) => places.get(name) ?? other), other];
  const inSlots = (values: number[]) => Float64Array.from(slots, (slot) => values[slot]);
  const common = { ...saved.common, schools: inSlots(saved.common.schools) };
  const { spring, grades, shifts, slopes, scatters, upperSlope, schoolShifts, further, exitRates } =
    saved.table;
  const model: TableModel = {
    table: tableOf(grades),
    adjustment: {
      shifts: Float64Array.from(shifts),
      slopes: Float64Array.from(slopes),
      scatters: Float64Array.from(scatters),
      upperSlope,
      schools: inSlots(schoolShifts),
      common,
    },
    further: further ? { ...further, meanGaps: Float64Array.from(further.meanGaps) } : undefined,
    exitRates: exitRates
      ? matrixOf(exitRates.length, exitRates[0].length, (row, grade) => exitRates[row][grade])
      : undefined,
  };
  return {
    reference: { name: saved.name, source: saved.source },
    isAdjusted: saved.isAdjusted,
    members: [{ forecaster: { kind: "table", model, spring }, weight: 1 - saved.ownWeight }],
    common,
  };
}
