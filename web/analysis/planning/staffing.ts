// The caseload in whole students that add up, for staff. It shows small groups, so it is not for sharing.

import { indices } from "../../base/arrays.ts";
import { compareNames } from "../../base/name-order.ts";
import { gradeLabel } from "../../cohort/cohort.ts";
import type { Range } from "../../engine/values.ts";
import type { Cell, NamedTable } from "../../io/formats/write-csv.ts";
import { type Caseload, projectCaseload } from "./caseload.ts";
import { caseloadGroupsIn } from "./caseload-groups.ts";
import { ALL, GRADES, schoolLabel, schoolSlots } from "./merge-groups.ts";
import type { Release } from "./release.ts";

/** Whole numbers near `parts` that add up to `total`, by largest remainders. */
function apportion(total: number, parts: number[]): number[] {
  const whole = parts.map(Math.floor);
  const left = whole.reduce((rest, part) => rest - part, total);
  const byRemainder = indices(parts.length).sort((a, b) => parts[b] - whole[b] - (parts[a] - whole[a]));
  for (const at of byRemainder.slice(0, left)) whole[at]++;
  return whole;
}

/** The students at a school's slot and in a grade, where null stands for all. */
export type StaffingOf = (slot: number | null, grade: number | null) => Range;

export function staffingIn(caseload: Caseload, ahead: number): StaffingOf {
  const spring = caseload.springs[ahead];
  const groupOf = caseloadGroupsIn(spring, "byGrade");
  const slots = indices(schoolSlots(caseload));
  const exact: StaffingOf = (slot, grade) =>
    groupOf(slot === null ? slots : [slot], grade === null ? undefined : [grade, grade]).students;
  const bySchool = apportion(
    Math.round(spring.total.estimate),
    slots.map((slot) => exact(slot, null).estimate),
  );
  const cells = slots.map((slot) =>
    apportion(
      bySchool[slot],
      indices(GRADES).map((grade) => exact(slot, grade).estimate),
    ),
  );
  return (slot, grade) => {
    const estimate = (slot === null ? slots : [slot]).reduce(
      (sum, one) => sum + (grade === null ? bySchool[one] : cells[one][grade]),
      0,
    );
    const { low, high } = exact(slot, grade);
    return { estimate, low: Math.min(estimate, Math.round(low)), high: Math.max(estimate, Math.round(high)) };
  };
}

export function staffingTable({ engine, observed, report, kept, caseload: choices }: Release): NamedTable {
  const caseload = projectCaseload(engine, observed, report, choices, (entry) => !kept || kept[entry] === 1);
  const { studentsPerTeacher } = choices;
  const rowsOf = (known: Caseload): Cell[][] => {
    const schools = indices(known.schools.length > 0 ? schoolSlots(known) : 0)
      .map((slot) => ({ slot, name: schoolLabel(known, slot) }))
      .sort((a, b) => compareNames(a.name, b.name));
    return known.springs.flatMap(({ year }, ahead) => {
      const staffingOf = staffingIn(known, ahead);
      return [...schools, { slot: null, name: ALL }].flatMap(({ slot, name }) =>
        [...indices(GRADES), null].flatMap((grade) => {
          const { estimate, low, high } = staffingOf(slot, grade);
          const staff = studentsPerTeacher ? estimate / studentsPerTeacher : null;
          const label = grade === null ? ALL : gradeLabel(grade);
          return estimate > 0 ? [[name, label, year, estimate, low, high, staff]] : [];
        }),
      );
    });
  };
  return {
    name: "Staffing, not for sharing",
    header: ["school", "grade", "year", "students", "students_low", "students_high", "staff"],
    rows: caseload ? rowsOf(caseload) : [],
  };
}
