// A saved model holds nothing about a small school. So that it forecasts just as the fit does, neither uses one's effects.

import { indices } from "../../base/arrays.ts";
import { tally } from "../../base/typed-arrays.ts";
import type { EngineCohort, Posterior } from "../../engine/values.ts";

export const FEWEST_STUDENTS = 10;

/** After the named schools, the engine has a slot for students without one, and a slot that is always empty. */
const UNNAMED_SLOTS = 2;

/** Indices into the cohort's schools. A student counts for the school whose effects they inform. */
export function largeSchools({ school, schools }: EngineCohort): number[] {
  const sizes = tally(school, schools);
  return indices(schools - UNNAMED_SLOTS).filter((index) => sizes[index] >= FEWEST_STUDENTS);
}

/** Every other school gets the empty slot's effects, which are those of a school that nothing is known about. */
export function withLargeSchoolsOnly(posterior: Posterior, data: EngineCohort): Posterior {
  const values = posterior.schoolEffects.values.slice();
  const size = values.length / data.schools;
  const large = new Set(largeSchools(data));
  for (let school = 0; school < data.schools; school++) {
    if (!large.has(school)) values.copyWithin(school * size, values.length - size);
  }
  return { ...posterior, schoolEffects: { ...posterior.schoolEffects, values } };
}
