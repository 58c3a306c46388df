// The share of each school's students who met their targets, and the share that is expected to. These are exact, for staff.

import { indices, sum } from "../../base/arrays.ts";
import { compareNames } from "../../base/name-order.ts";
import { filterIndices, tally } from "../../base/typed-arrays.ts";
import { NO_SCHOOL, NO_SCHOOL_NAME } from "../../cohort/cohort.ts";
import { nextTestOf, schoolNow, schoolsNow } from "../../cohort/enrollment.ts";
import { lastYearOf, rowsOf } from "../../cohort/students.ts";
import type { Engine } from "../../engine/engine.ts";
import type { Range } from "../../engine/values.ts";
import type { Observed } from "../design/observe.ts";
import type { Forecaster } from "../forecast/forecaster.ts";
import { NOT_JUDGED, type Targets } from "./results.ts";

export interface SchoolTargets {
  /** Null stands for all of them. */
  school: string | null;
  /** Among the tests taken there that had a target, by spring. Files without years have one entry. */
  past: { year: number | null; students: number; met: number; share: number }[];
  /** Among those who are there now and have a chance. The range allows for an unusual year, in the district and in the school. */
  expected: { year: number | null; students: number; share: Range } | null;
}

/** For the joint model alone, which does not estimate them. The combined forecaster starts from the same. */
const USUAL_SHARES = { year: 0.01, school: 0.01 };

/** A school has about so many grades, whose years differ independently. */
const GRADES = 6;

function sharedVariancesOf(forecaster: Forecaster | null): typeof USUAL_SHARES {
  if (forecaster?.kind === "pooled") {
    const { year, grade, schoolYear, schools } = forecaster.common;
    return {
      year: year + grade / GRADES,
      school: schoolYear + sum([...schools]) / schools.length,
    };
  }
  if (forecaster?.kind !== "combined") return USUAL_SHARES;
  const { year, grade, school } = forecaster.model.transition.shares;
  return { year: year + grade / GRADES, school };
}

/** Among `students`. Everyone comes first, and then the schools by name. */
export function targetsBySchool(
  engine: Engine,
  { cohort }: Observed,
  forecaster: Forecaster | null,
  { met, chance }: Targets,
  students: Int32Array,
): SchoolTargets[] {
  const names = [...schoolsNow(cohort), NO_SCHOOL_NAME];
  const slotOf = (school: number): number => (school === NO_SCHOOL ? names.length - 1 : school);
  const all = names.length;
  const counts = indices(all + 1).map(() => new Map<number | null, { students: number; met: number }>());
  for (const student of students) {
    for (const row of rowsOf(cohort, student).filter((one) => met[one] !== NOT_JUDGED)) {
      const year = cohort.year?.[row] ?? null;
      if (Number(year) < (cohort.coverage.wholeFrom ?? 0)) continue;
      for (const byYear of [counts[slotOf(cohort.school[row])], counts[all]]) {
        const before = byYear.get(year) ?? { students: 0, met: 0 };
        byYear.set(year, { students: before.students + 1, met: before.met + met[row] });
      }
    }
  }

  const year = cohort.year && Number(lastYearOf(cohort)) + 1;
  const coming = filterIndices(
    students,
    (student) =>
      !Number.isNaN(chance?.[student] ?? Number.NaN) && nextTestOf(cohort, student).spring === year,
  );
  const school = coming.map((student) => slotOf(schoolNow(cohort, student)));
  const sizes = [...tally(school, all), coming.length];
  const { estimate, low, high } = engine.expectedSuccesses({
    chances: Float64Array.from(coming, (student) => Number(chance?.[student])),
    school,
    schools: all,
    shared: sharedVariancesOf(forecaster),
  });

  const named = all > 1 ? indices(all).sort((a, b) => compareNames(names[a], names[b])) : [];
  return [all, ...named]
    .filter((slot) => sizes[slot] > 0 || counts[slot].size > 0)
    .map((slot) => {
      const size = sizes[slot];
      const share = { estimate: estimate[slot] / size, low: low[slot] / size, high: high[slot] / size };
      return {
        school: names[slot] ?? null,
        past: [...counts[slot]]
          .map(([spring, own]) => ({ year: spring, ...own, share: own.met / own.students }))
          .sort((a, b) => Number(a.year) - Number(b.year)),
        expected: size > 0 ? { year, students: size, share } : null,
      };
    });
}
