import type { StudentSummary } from "../results.ts";

/** States draw the line at five, six or seven years. */
export const LONG_TERM_YEARS = { usual: 5, fewest: 3, most: 10 };

/**
 * The chance of still being an English learner after `years` springs as one. `already` if they have passed, and
 * `beyond` if the forecast does not reach that far.
 */
export function longTermOutlook(
  { yearsClassified, forecast }: StudentSummary,
  years: number,
): number | "already" | "beyond" | "entryUnknown" {
  if (yearsClassified === null) return "entryUnknown";
  if (yearsClassified >= years) return "already";
  const spring = forecast?.years[years - yearsClassified - 1];
  return spring ? 1 - spring.exitBy.estimate : "beyond";
}

/** Current students, as indices. `likely` ones are more likely than not to pass the threshold. */
export function longTermGroups(students: StudentSummary[], years: number, school: string | null = null) {
  const groups = { already: [], likely: [], unlikely: [], beyond: [], entryUnknown: [] } as Record<
    "already" | "likely" | "unlikely" | "beyond" | "entryUnknown",
    number[]
  >;
  students.forEach((student, index) => {
    if (student.standing !== "current" || (school !== null && student.school !== school)) return;
    const outlook = longTermOutlook(student, years);
    // Exit can be more likely than not well before a threshold that the forecast does not reach.
    const exitsSooner = outlook === "beyond" && typeof student.forecast?.likelyIndex === "number";
    const group = typeof outlook === "string" ? outlook : outlook >= 0.5 ? "likely" : "unlikely";
    groups[exitsSooner ? "unlikely" : group].push(index);
  });
  return groups;
}
