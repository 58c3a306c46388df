import { gradeLabel } from "../io/cohort.ts";

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en-US")} ${noun}${count === 1 ? "" : "s"}`;
}

export function listed(items: string[]): string {
  return new Intl.ListFormat("en-GB").format(items);
}

export function gradesNamed(grades: number[]): string {
  return `${grades.length === 1 ? "grade" : "grades"} ${listed(grades.map(gradeLabel))}`;
}
