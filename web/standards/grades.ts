import { listed } from "../base/wording.ts";

export function gradeLabel(grade: number): string {
  return grade === 0 ? "K" : String(grade);
}

export function gradesNamed(grades: number[]): string {
  return `${grades.length === 1 ? "grade" : "grades"} ${listed(grades.map(gradeLabel))}`;
}
