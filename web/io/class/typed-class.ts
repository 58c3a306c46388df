// A class as a teacher types it: a row for each child, and a cell for each result.

import { DOMAINS, LAST_GRADE, PARTS } from "../../cohort/cohort.ts";
import { judgedMeasuresOf } from "../../standards/standard.ts";
import type { ScoreName, TestDefinition } from "../../standards/test-definition.ts";
import { parseGrade } from "../cells/cells.ts";

/** The cells by their columns' keys: these three, those of `resultKey`, and any that a saved model needs. */
export type TypedStudent = { name?: string; grade?: string; began?: string } & Record<
  string,
  string | undefined
>;

export interface TypedClass {
  /** Its name or postal code. */
  state?: string;
  /** The id of the test, where it is not the state's. */
  test?: string;
  /** The overall level that exits, where no source gives the state's. */
  exitLevel?: string;
  school?: string;
  /** That of the latest test. Grades are those of the school year after it. */
  spring: number;
  earliestSpring: number;
  students: TypedStudent[];
}

/** Beside the test's own scores: the parts that the exit rule names, and the columns of a saved model. */
export interface Needs {
  parts: ScoreName[];
  covariates: string[];
}

export const MOST_STUDENTS = 200;
export const MEASURES: ScoreName[] = ["score", ...PARTS];

export const titleOf = (measure: ScoreName): string =>
  measure === "score" ? "Overall" : measure[0].toUpperCase() + measure.slice(1);

export const resultKey = (measure: ScoreName, spring: number): string => `${titleOf(measure)} ${spring}`;

export const schoolYearOf = (spring: number): string => `${spring - 1}-${String(spring).slice(2)}`;

export const isFilled = (student: TypedStudent): boolean =>
  Object.values(student).some((cell) => cell?.trim());

/** Results come out in late spring, so until May the latest are those of the year before. */
export function latestSpring(today = new Date()): number {
  return today.getFullYear() - Number(today.getMonth() < 4);
}

export function emptyClass(spring = latestSpring()): TypedClass {
  return { spring, earliestSpring: spring - 1, students: [] };
}

/** The latest first. */
export function springsOf({ spring, earliestSpring }: TypedClass): number[] {
  return Array.from({ length: Math.max(1, spring + 1 - earliestSpring) }, (_, back) => spring - back);
}

/** Of earlier springs, forecasts need only what the test is judged by. */
export function measuresAsked(test: TestDefinition, isLatest: boolean, needs: Needs): ScoreName[] {
  const asked = new Set([
    ...judgedMeasuresOf(test),
    ...(isLatest && test.levels ? DOMAINS : []),
    ...needs.parts,
  ]);
  return MEASURES.filter((measure) => asked.has(measure));
}

/** The children move up with the year. */
export function withLatestSpring(typed: TypedClass, spring: number): TypedClass {
  const students = typed.students.map((student) => {
    const grade = parseGrade(student.grade?.trim() ?? "");
    if (typeof grade !== "number") return student;
    const moved = grade + spring - typed.spring;
    return { ...student, grade: moved < 0 || moved > LAST_GRADE ? "" : String(moved || "K") };
  });
  return { ...typed, spring, earliestSpring: Math.min(typed.earliestSpring, spring - 1), students };
}
