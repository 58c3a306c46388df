// Between a reference and its saved form.

import { indices } from "../../base/arrays.ts";
import type { Cohort } from "../../cohort/cohort.ts";
import { matrixOf, matrixRow } from "../../engine/matrices.ts";
import type { CommonVariances } from "../../engine/values.ts";
import type { Member } from "../forecast/pool-member.ts";
import type { PooledForecaster } from "../forecast/pooled-forecaster.ts";
import type { TableForecaster } from "../forecast/table-forecaster.ts";
import { tableOf } from "../reference/built-in.ts";
import type { SavedFit, SavedReference } from "./format.ts";
import type { SavedTable } from "./reference-format.ts";

const schoolEffectsIn = ({ forecaster, extraGrowth = [] }: Member): Float64Array[] => [
  ...(forecaster.kind === "table" ? [forecaster.model.adjustment.schools] : []),
  ...extraGrowth.map(({ bySchool }) => bySchool),
];

/** It names only the schools that are large enough to have an effect. */
export function referenceToSave(pooled: PooledForecaster, { schools }: Cohort): SavedReference {
  const effects = pooled.members.flatMap(schoolEffectsIn);
  const named = indices(schools.length).filter((school) => effects.some((own) => own[school] !== 0));
  const ofSchools = (values: Float64Array) => [...named, schools.length].map((slot) => values[slot]);
  const { year, grade, schoolYear } = pooled.common;
  return {
    name: pooled.reference.name,
    source: pooled.reference.source,
    isAdjusted: pooled.isAdjusted,
    ownWeight: pooled.own?.weight ?? 0,
    schools: named.map((school) => schools[school]),
    common: { year, grade, schoolYear, schools: ofSchools(pooled.common.schools) },
    members: pooled.members.map(({ forecaster, weight, exitsByRule = false, extraGrowth = [], savedAs }) => ({
      weight,
      exitsByRule,
      extraGrowth: extraGrowth.map(({ byGrade, bySchool, units }) => ({
        byGrade: [...byGrade],
        bySchool: ofSchools(bySchool),
        units,
      })),
      ...(forecaster.kind === "table"
        ? { table: tableToSave(forecaster, ofSchools) }
        : { fit: savedAs as SavedFit }),
    })),
  };
}

function tableToSave(
  { spring, model: { table, adjustment, further, exitRates } }: TableForecaster,
  ofSchools: (values: Float64Array) => number[],
): SavedTable {
  return {
    spring,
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
  };
}

export type InSlots = (values: number[]) => Float64Array;

/** From a saved list by school to one for the cohort's schools. Any that is not among `names` gets the last entry. */
export function schoolSlotsFor(names: string[], { schools }: Cohort): InSlots {
  const places = new Map(names.map((name, place) => [name, place]));
  const slots = [...schools.map((name) => places.get(name) ?? -1), -1];
  return (values) => Float64Array.from(slots, (slot) => values.at(slot) ?? 0);
}

export const unpackCommon = ({ common }: SavedReference, inSlots: InSlots): CommonVariances => ({
  ...common,
  schools: inSlots(common.schools),
});

export function unpackTable(saved: SavedTable, common: CommonVariances, inSlots: InSlots): TableForecaster {
  const { spring, grades, shifts, slopes, scatters, upperSlope, schoolShifts, further, exitRates } = saved;
  return {
    kind: "table",
    spring,
    model: {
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
    },
  };
}
