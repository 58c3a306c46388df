// How a student is named on screen. With names hidden, that is a number which means nothing outside this page.

import type { StudentSummary } from "../../analysis/report/student-table.ts";
import { namesHidden } from "../state/preferences.ts";
import { displayName, schoolName, springName } from "./students.ts";

/** `index` points into the report's students. */
export function shownName(student: StudentSummary, index: number): string {
  return namesHidden.value ? `Student #${index + 1}` : displayName(student);
}

export function shownTitle(student: StudentSummary, index: number): string {
  return namesHidden.value || student.name ? shownName(student, index) : `Student ${student.id}`;
}

/** Null where the id is hidden, or is already standing in for the name. */
export function shownId({ name, id }: StudentSummary): string | null {
  return name && !namesHidden.value ? id : null;
}

export function particulars(student: StudentSummary): string {
  const facts = [
    shownId(student) && `ID ${student.id}`,
    schoolName(student.school),
    `Latest test in ${springName(student)}`,
    student.yearsClassified === null
      ? student.yearsAtLeast > 1 && `At least ${student.yearsAtLeast} years as an English learner`
      : `Year ${student.yearsClassified} as an English learner`,
  ];
  return facts.filter(Boolean).join(" · ");
}
