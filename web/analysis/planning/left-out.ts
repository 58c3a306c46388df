import { countOf, formatCount } from "../../base/wording.ts";
import { NO_SCHOOL_NAME } from "../../cohort/cohort.ts";
import { enrolledStudents } from "../../cohort/enrollment.ts";
import type { Report } from "./results.ts";

const DATED_LATER = "Their last test is dated after the springs that the files cover.";

export interface LeftOut {
  enrolled: number;
  /** How many are left out for each reason, most first. */
  reasons: [reason: string, students: number][];
}

/** The enrolled students whom the table of expected exits does not count. A null school stands for all of them. */
export function leftOutOfPlan(
  { students, lastYear }: Pick<Report, "students" | "lastYear">,
  school: string | null = null,
): LeftOut {
  const { forecasts, schools, year } = students;
  const reasons = new Map<string, number>();
  let enrolled = 0;
  for (const student of enrolledStudents(students)) {
    if (school !== null && (schools[students.school[student]] ?? NO_SCHOOL_NAME) !== school) continue;
    enrolled++;
    if (!forecasts) continue;
    const isDatedLater = year !== null && year[student] > (lastYear ?? Infinity);
    const hasForecast = forecasts.firstSpring[student + 1] > forecasts.firstSpring[student];
    const reason = hasForecast
      ? isDatedLater && DATED_LATER
      : forecasts.reasons[forecasts.stopReason[student]];
    if (reason) reasons.set(reason, (reasons.get(reason) ?? 0) + 1);
  }
  return { enrolled, reasons: [...reasons].sort(([, a], [, b]) => b - a) };
}

/** Null if nobody is left out. */
export function leftOutSentence({ enrolled, reasons }: LeftOut): string | null {
  const leftOut = reasons.reduce((sum, [, students]) => sum + students, 0);
  if (leftOut === 0) return null;
  return `Expected exits leave out ${formatCount(leftOut)} of the ${countOf(enrolled, "current student")}.`;
}
