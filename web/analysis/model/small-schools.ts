// A saved model holds nothing about a small school. So that it forecasts just as the fit does, neither uses one's effects.
import type { EngineCohort, Posterior } from "../../engine/values.ts";
import { countBy, indices, matrixOf } from "../arrays.ts";

export const FEWEST_STUDENTS = 10;

/** After the named schools, the engine has a slot for students without one, and a slot that is always empty. */
const UNNAMED_SLOTS = 2;

/** Indices into the cohort's schools. A student counts for the school whose effects they inform. */
export function largeSchools({ school, schools }: EngineCohort): number[] {
  const sizes = countBy(school, (index) => index);
  return indices(schools - UNNAMED_SLOTS).filter((index) => (sizes.get(index) ?? 0) >= FEWEST_STUDENTS);
}

/** Every other school gets the empty slot's effects, which are those of a school that nothing is known about. */
export function withLargeSchoolsOnly(posterior: Posterior, data: EngineCohort): Posterior {
  const { rows, columns, values } = posterior.schoolEffects;
  const size = rows / data.schools;
  const large = new Set(largeSchools(data));
  const rowUsed = (row: number) => (large.has(Math.floor(row / size)) ? row : rows - size + (row % size));
  const schoolEffects = matrixOf(rows, columns, (row, draw) => values[rowUsed(row) * columns + draw]);
  return { ...posterior, schoolEffects };
}
