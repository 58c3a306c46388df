// The CSV files about students that the page and the command line both write.

import { mapped } from "../../base/sequence.ts";
import { type Cohort, DOMAINS, gradeLabel } from "../../cohort/cohort.ts";
import { type Cell, csvPieces } from "../../io/formats/write-csv.ts";
import type { StudentForecast } from "../forecast/results.ts";
import type { Classification } from "../rules/results.ts";
import type { RuleComparison } from "./results.ts";

const FORECAST_YEAR_HEADER = ["years_ahead", "grade", "year", "exit_by", "low", "high", "exit_in"];

export const PARTICULARS_HEADER = ["name", "school", "simulated"];

/** The cells that end each of a student's rows. */
export type Particulars = (
  student: string,
) => [name: string | null, school: string | null, simulated: number];

/** The school is that of the latest test. Students are asked for in the cohort's order, so each is found at once. */
export function particularsOf(cohort: Cohort): Particulars {
  let student = 0;
  return (id) => {
    student = cohort.studentIds.indexOf(id, student);
    if (student < 0) student = cohort.studentIds.indexOf(id);
    const school = cohort.schools[cohort.school[cohort.firstRow[student + 1] - 1]];
    return [cohort.studentNames?.[student] || null, school ?? null, Number(cohort.simulated)];
  };
}

function* forecastRows(forecasts: Iterable<StudentForecast>, particulars: Particulars): Generator<Cell[]> {
  for (const { student, years, reason, ifStillClassified } of forecasts) {
    const springs: Cell[][] = years.map(({ grade, year, exitBy, exitIn }, index) => [
      index + 1,
      gradeLabel(grade),
      year,
      exitBy.estimate,
      exitBy.low,
      exitBy.high,
      exitIn,
    ]);
    if (springs.length === 0) springs.push(FORECAST_YEAR_HEADER.map(() => null));
    for (const spring of springs)
      yield [student, ...spring, Number(ifStillClassified), reason, ...particulars(student)];
  }
}

/** A row per student per spring. A student with no forecast has one row, with the reason. */
export function forecastsCsv(
  forecasts: Iterable<StudentForecast>,
  particulars: Particulars,
): Iterable<string> {
  return csvPieces(
    ["student", ...FORECAST_YEAR_HEADER, "if_still_classified", "reason", ...PARTICULARS_HEADER],
    forecastRows(forecasts, particulars),
  );
}

export const STATE_CODES = { scored: null, blank: null, exempt: "E", notAttempted: "N" };

/** A row per test. Scores keep the cohort file's codes for exempt and not attempted. */
export function classificationsCsv(
  results: Iterable<Classification>,
  particulars: Particulars,
): Iterable<string> {
  const perDomain = DOMAINS.flatMap((domain) => [domain, `${domain}_level`, `${domain}_points_needed`]);
  const rows = mapped(results, ({ student, grade, year, profile }) => [
    student,
    gradeLabel(grade),
    year,
    profile.status,
    ...DOMAINS.flatMap((domain) => {
      const { score, state, level, pointsNeeded } = profile.domains[domain];
      return [score ?? STATE_CODES[state], level, pointsNeeded];
    }),
    profile.reason,
    ...particulars(student),
  ]);
  return csvPieces(
    ["student", "grade", "year", "status", ...perDomain, "reason", ...PARTICULARS_HEADER],
    rows,
  );
}

/** The students who would exit under one rule and not the other. */
export function ruleComparisonCsv({ differing }: RuleComparison, particulars: Particulars): Iterable<string> {
  return csvPieces(
    ["student", "grade", "profile", "exits_under", ...PARTICULARS_HEADER],
    mapped(differing, ({ student, grade, profile, exitsUnder }) => [
      student,
      gradeLabel(grade),
      profile,
      exitsUnder,
      ...particulars(student),
    ]),
  );
}
