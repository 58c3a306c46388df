// The CSV files that the page and the command line both write.
import type { Classification, Report, StudentForecast } from "../analysis/results.ts";
import type { ReadAccount } from "./account.ts";
import { type Cohort, DOMAINS, gradeLabel } from "./cohort.ts";
import { type Cuts, describeBracket } from "./cuts.ts";
import { LEVELS } from "./cuts-table.ts";
import { type Cell, writeCsv } from "./write-csv.ts";

const FORECAST_YEAR_HEADER = ["years_ahead", "grade", "year", "exit_by", "low", "high", "exit_in"];

export const PARTICULARS_HEADER = ["name", "school", "simulated"];

/** The cells that end each of a student's rows. */
export type Particulars = (
  student: string,
) => [name: string | null, school: string | null, simulated: number];

/** The school is that of the latest test. */
export function particularsOf(cohort: Cohort): Particulars {
  const indexOf = new Map(cohort.studentIds.map((id, index) => [id, index]));
  return (id) => {
    const student = indexOf.get(id) ?? -1;
    const school = cohort.schools[cohort.school[cohort.firstRow[student + 1] - 1]];
    return [cohort.studentNames?.[student] || null, school ?? null, Number(cohort.simulated)];
  };
}

export function particularsIn({ students, simulated }: Report): Particulars {
  const byId = new Map(students.map((student) => [student.id, student]));
  return (id) => [byId.get(id)?.name ?? null, byId.get(id)?.school ?? null, Number(simulated)];
}

/** A row per student per spring. A student with no forecast has one row, with the reason. */
export function forecastsCsv(forecasts: StudentForecast[], particulars: Particulars): string {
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
    return springs.map((spring) => [
      student,
      ...spring,
      Number(ifStillClassified),
      reason,
      ...particulars(student),
    ]);
  });
  return writeCsv(
    ["student", ...FORECAST_YEAR_HEADER, "if_still_classified", "reason", ...PARTICULARS_HEADER],
    rows,
  );
}

export const STATE_CODES = { scored: null, blank: null, exempt: "E", notAttempted: "N" };

/** A row per test. Scores keep the cohort file's codes for exempt and not attempted. */
export function classificationsCsv(results: Classification[], particulars: Particulars): string {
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
    ...particulars(student),
  ]);
  return writeCsv(
    ["student", "grade", "year", "status", ...perDomain, "reason", ...PARTICULARS_HEADER],
    rows,
  );
}

/** A cuts file. A cut that was estimated has its bracket in the note. */
export function cutsCsv(cuts: Cuts): string {
  if (cuts.kind === "score") {
    const { byGrade, secondByGrade, brackets, source } = cuts;
    const rows = [...byGrade].map(([grade, cut]) => {
      const bracket = brackets?.get(grade);
      const second = secondByGrade ? [secondByGrade.get(grade) ?? null] : [];
      return [
        gradeLabel(grade),
        cut,
        ...second,
        source,
        bracket ? `Estimated: ${describeBracket(bracket)}` : null,
      ];
    });
    return writeCsv(["grade", "cut", ...(secondByGrade ? ["cut2"] : []), "source", "note"], rows);
  }
  const rows = cuts.rows.map(({ grade, domain, lowestScores, source, brackets = [] }) => {
    const spans = brackets.flatMap((bracket, at) =>
      bracket ? `level ${at + 2} ${describeBracket(bracket)}` : [],
    );
    return [
      gradeLabel(grade),
      domain,
      ...lowestScores,
      source,
      spans.length > 0 ? `Estimated: ${spans.join("; ")}` : null,
    ];
  });
  return writeCsv(["grade", "domain", ...LEVELS, "source", "note"], rows);
}

/** Every row that was left out, changed or flagged. */
export function accountCsv({ entries }: ReadAccount): string {
  const header = ["file", "row", "student", "effect", "reason", "year"] as const;
  const rows = entries.map((entry) => header.map((key) => entry[key]));
  return writeCsv([...header], rows);
}
