import type { EngineForecast, Matrix } from "../engine/values.ts";
import { type Cohort, NO_SCHOOL, NO_SCHOOL_NAME } from "../io/cohort.ts";
import { rangeAt } from "./arrays.ts";
import type { Outlook } from "./engine-input.ts";
import type { ExpectedExits } from "./results.ts";

export interface Groups {
  /** A row per outlook: its groups by school and grade, by school, by grade, and of everyone. */
  membership: Matrix<number[]>;
  describe(totals: Pick<EngineForecast, "groupExits" | "groupRemaining">): ExpectedExits[];
}

interface Group {
  index: number;
  school: number | null;
  grade: number | null;
  /** For each spring ahead: how many have a forecast that reaches it. */
  reached: number[];
}

/** Students are listed under their current school and grade. */
export function groupsOf(cohort: Cohort, outlooks: Outlook[]): Groups {
  const groups = new Map<string, Group>();
  const values = outlooks.flatMap(({ lastRow, springs }) =>
    [cohort.school[lastRow], null].flatMap((school) =>
      [cohort.grade[lastRow], null].map((grade) => {
        const key = `${school} ${grade}`;
        const group = groups.get(key) ?? { index: groups.size, school, grade, reached: [] };
        groups.set(key, group);
        for (const ahead of springs.keys()) group.reached[ahead] = (group.reached[ahead] ?? 0) + 1;
        return group.index;
      }),
    ),
  );
  const last = Number.MAX_SAFE_INTEGER;
  return {
    membership: { rows: outlooks.length, columns: 4, values },
    describe: ({ groupExits, groupRemaining }) =>
      [...groups.values()]
        .filter(
          ({ school, reached }) => reached.length > 0 && (school !== NO_SCHOOL || cohort.schools.length > 0),
        )
        .sort((a, b) => (a.school ?? last) - (b.school ?? last) || (a.grade ?? last) - (b.grade ?? last))
        .map(({ index, school, grade, reached }) => ({
          school: school === null ? null : (cohort.schools[school] ?? NO_SCHOOL_NAME),
          grade,
          students: reached[0],
          exits: rangeAt(groupExits, index),
          springs: reached.slice(0, groupExits.estimate.length / groups.size).map((students, ahead) => ({
            students,
            exits: rangeAt(groupExits, ahead * groups.size + index),
            remaining: rangeAt(groupRemaining, ahead * groups.size + index),
          })),
        })),
  };
}
