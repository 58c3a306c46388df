// The CSV files that the page and the command line both write.
import type { Classification, StudentForecast } from "../analysis/results.ts";
import type { ReadAccount } from "./account.ts";
import { DOMAINS, gradeLabel } from "./cohort.ts";
import { type Cell, writeCsv } from "./write-csv.ts";

const FORECAST_YEAR_HEADER = ["years_ahead", "grade", "year", "exit_by", "low", "high", "exit_in"];

/** A row per student per spring. A student with no forecast has one row, with the reason. */
export function forecastsCsv(forecasts: StudentForecast[]): string {
  const rows = forecasts.flatMap(({ student, years, reason, ifStillClassified }) => {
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
    return springs.map((spring) => [student, ...spring, Number(ifStillClassified), reason]);
  });
  return writeCsv(["student", ...FORECAST_YEAR_HEADER, "if_still_classified", "reason"], rows);
}

const STATE_CODES = { scored: null, blank: null, exempt: "E", notAttempted: "N" };

/** A row per test. Scores keep the cohort file's codes for exempt and not attempted. */
export function classificationsCsv(results: Classification[]): string {
  const perDomain = DOMAINS.flatMap((domain) => [domain, `${domain}_level`, `${domain}_points_needed`]);
  const rows = results.map(({ student, grade, year, profile }) => [
    student,
    gradeLabel(grade),
    year,
    profile.status,
    ...DOMAINS.flatMap((domain) => {
      const { score, state, level, pointsNeeded } = profile.domains[domain];
      return [score ?? STATE_CODES[state], level, pointsNeeded];
    }),
    profile.reason,
  ]);
  return writeCsv(["student", "grade", "year", "status", ...perDomain, "reason"], rows);
}

/** Every row that was left out, changed or flagged. */
export function accountCsv({ entries }: ReadAccount): string {
  const rows = entries.map(({ file, row, student, effect, reason }) => [file, row, student, effect, reason]);
  return writeCsv(["file", "row", "student", "effect", "reason"], rows);
}
