// A saved model holds nothing about a small school. So that it forecasts just as the fit does, neither uses one's effects.

import { indices } from "../../base/arrays.ts";
import { SMALLEST_GROUP } from "../../base/privacy.ts";
import { tally } from "../../base/typed-arrays.ts";
import type { CombinedModel, EngineCohort, EngineModel, Posterior } from "../../engine/values.ts";

/** After the named schools, the engine has a slot for students without one, and a slot that is always empty. */
const UNNAMED_SLOTS = 2;

/** Indices into the cohort's schools. A student counts for the school whose effects they inform. */
export function largeSchools({ school, schools }: EngineCohort, { schoolEffects }: EngineModel): number[] {
  if (!schoolEffects) return [];
  const sizes = tally(school, schools);
  return indices(schools - UNNAMED_SLOTS).filter((index) => sizes[index] >= SMALLEST_GROUP);
}

/** `values` has as many for each slot. Every small school gets the empty slot's: those of a school that nothing is known about. */
function ofLargeSchoolsOnly(values: Float64Array, data: EngineCohort, large: number[]): Float64Array {
  const size = values.length / data.schools;
  const kept = values.map((_, at) => values[values.length - size + (at % size)]);
  for (const school of large) kept.set(values.subarray(school * size, (school + 1) * size), school * size);
  return kept;
}

export function withLargeSchoolsOnly(posterior: Posterior, data: EngineCohort): Posterior {
  const values = ofLargeSchoolsOnly(
    posterior.schoolEffects.values,
    data,
    largeSchools(data, posterior.model),
  );
  return { ...posterior, schoolEffects: { ...posterior.schoolEffects, values } };
}

export function combinedWithLargeSchoolsOnly(model: CombinedModel, data: EngineCohort): CombinedModel {
  const { joint, decision } = model;
  const large = largeSchools(data, joint.model);
  return {
    ...model,
    joint: withLargeSchoolsOnly(joint, data),
    decision: decision && {
      ...decision,
      schoolEffects: ofLargeSchoolsOnly(decision.schoolEffects, data, large),
      schoolVariances: ofLargeSchoolsOnly(decision.schoolVariances, data, large),
    },
  };
}
