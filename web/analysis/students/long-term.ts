import { isEnrolled, isEntryKnown, STANDINGS } from "../../cohort/enrollment.ts";
import { stateNamed } from "../../standards/states.ts";
import { exitChanceOf, likelyIndexOf, type StudentTable } from "./student-table.ts";

/** States draw the line at five, six or seven years. */
export const LONG_TERM_YEARS = { usual: 5, fewest: 3, most: 10 };

/** Unless the user chooses others. */
export function longTermYearsIn(state: string | null): number {
  return stateNamed(state)?.longTermYears ?? LONG_TERM_YEARS.usual;
}

export type LongTermGroup = "already" | "likely" | "unlikely" | "beyond" | "entryUnknown";

/**
 * The chance of still being an English learner after `years` springs as one. `already` if they have passed, and
 * `beyond` if the forecast does not reach that far. Where entry is unknown it is a lower bound, since years before the
 * files began only bring the threshold nearer.
 */
export function longTermOutlook(
  students: StudentTable,
  index: number,
  years: number,
): number | "already" | "beyond" {
  if (index >= students.count)
    return Number(students.newcomerYears[index - students.count]?.years) >= years ? "already" : "beyond";
  const yearsClassified = students.yearsClassified[index] + students.yearsToNext[index] - 1;
  if (yearsClassified >= years) return "already";
  const chance = exitChanceOf(students, index, years - yearsClassified - 1);
  return Number.isNaN(chance) ? "beyond" : 1 - chance;
}

/** Null unless the student is enrolled. `likely` ones are more likely than not to pass the threshold. */
export function longTermGroupOf(students: StudentTable, index: number, years: number): LongTermGroup | null {
  const outlook = longTermOutlook(students, index, years);
  // Without a forecast, a newcomer counts only once their years have passed.
  if (index >= students.count) return outlook === "already" ? outlook : null;
  if (!isEnrolled(STANDINGS[students.standing[index]])) return null;
  if (outlook === "already") return outlook;
  if (outlook !== "beyond" && outlook >= 0.5) return "likely";
  if (!isEntryKnown(students, index)) return "entryUnknown";
  // Exit can be more likely than not well before a threshold that the forecast does not reach.
  return outlook === "beyond" && likelyIndexOf(students, index) === null ? outlook : "unlikely";
}
