import type { Matrix, Ranges } from "../engine/values.ts";
import { type Cohort, NO_SCHOOL } from "../io/cohort.ts";
import { rangeAt } from "./arrays.ts";
import type { Outlook } from "./engine-input.ts";
import type { ExpectedExits } from "./results.ts";

export interface Groups {
  /** A row per outlook: its groups by school and grade, by school, by grade, and of everyone. */
  membership: Matrix<number[]>;
  describe(exits: Ranges): ExpectedExits[];
}

interface Group {
  index: number;
  school: number | null;
  grade: number | null;
  students: number;
}

/** Students are listed under their current school and grade. */
export function groupsOf(cohort: Cohort, outlooks: Outlook[]): Groups {
  const groups = new Map<string, Group>();
  const values = outlooks.flatMap(({ lastRow, springs }) =>
    [cohort.school[lastRow], null].flatMap((school) =>
      [cohort.grade[lastRow], null].map((grade) => {
        const key = `${school} ${grade}`;
        const group = groups.get(key) ?? { index: groups.size, school, grade, students: 0 };
        groups.set(key, group);
        if (springs.length > 0) group.students++;
        return group.index;
      }),
    ),
  );
  const last = Number.MAX_SAFE_INTEGER;
  return {
    membership: { rows: outlooks.length, columns: 4, values },
    describe: (exits) =>
      [...groups.values()]
        .filter(({ school, students }) => students > 0 && (school !== NO_SCHOOL || cohort.schools.length > 0))
        .sort((a, b) => (a.school ?? last) - (b.school ?? last) || (a.grade ?? last) - (b.grade ?? last))
        .map(({ index, school, grade, students }) => ({
          school: school === null ? null : (cohort.schools[school] ?? "No school given"),
          grade,
          students,
          exits: rangeAt(exits, index),
        })),
  };
}
