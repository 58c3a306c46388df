import { gradeLabel } from "./cohort.ts";

export function listed(items: string[]): string {
  return new Intl.ListFormat("en-GB").format(items);
}

export function gradesNamed(grades: number[]): string {
  return `${grades.length === 1 ? "grade" : "grades"} ${listed(grades.map(gradeLabel))}`;
}
