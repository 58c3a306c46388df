// How a student is named on screen. With names hidden, that is a label which means nothing outside this page.

import type { StudentSummary } from "../../analysis/students/student-table.ts";
import { SMALLEST_GROUP } from "../../base/privacy.ts";
import { capitalised } from "../../base/wording.ts";
import { namesHidden } from "../state/preferences.ts";
import { results } from "../state/results.ts";
import { standInsOf } from "../state/stand-ins.ts";
import { displayName, gradeName, schoolName, yearWords } from "./students.ts";

/** `index` points into the report's students. */
export function shownName(student: StudentSummary, index: number): string {
  if (!namesHidden.value) return displayName(student);
  const students = results.value?.report.students;
  return students ? `Student ${standInsOf(students).labelOf(index)}` : "Student";
}

export function shownTitle(student: StudentSummary, index: number): string {
  return namesHidden.value || student.name ? shownName(student, index) : `Student ${student.id}`;
}

/** Null where the id is hidden, or is already standing in for the name. */
export function shownId({ name, id }: StudentSummary): string | null {
  return name && name !== id && !namesHidden.value ? id : null;
}

export function particulars(student: StudentSummary): string {
  const facts = [
    shownId(student) && `ID ${student.id}`,
    schoolName(student.school),
    student.teacher,
    student.gradeNow !== null && capitalised(gradeName(student.gradeNow)),
    student.yearNow !== null && `English learner, ${yearWords(student)}`,
  ];
  return facts.filter(Boolean).join(" · ");
}

/** For a button that saves a list. Hiding names changes the screen, and not the file. */
export function withNames(label: string): string {
  return namesHidden.value ? `${label}, with names and IDs` : label;
}

/** A value that few students share may be a name that slipped into the column. `students` is null for too few. */
export function shownGroup(label: string, students: number | null): string {
  return namesHidden.value && (students ?? 0) < SMALLEST_GROUP ? "A small group" : label;
}
