import { listed } from "../base/wording.ts";
import type { Spring } from "./cuts.ts";

export function gradeLabel(grade: number): string {
  return grade === 0 ? "K" : String(grade);
}

export function gradesNamed(grades: number[]): string {
  return `${grades.length === 1 ? "grade" : "grades"} ${listed(grades.map(gradeLabel))}`;
}

/** Works each grade and spring out once, for what is asked of every test or student. */
export function byGradeAndSpring<Value>(
  find: (grade: number, spring: Spring) => Value,
): (grade: number, spring: Spring) => Value {
  const known = new Map<number, Value>();
  return (grade, spring) => {
    const key = 100 * (spring ?? 0) + grade;
    const value = known.get(key);
    if (value !== undefined) return value;
    const found = find(grade, spring);
    known.set(key, found);
    return found;
  };
}
