// The CSV files about students that the page and the command line both write.

import { mapped } from "../../base/sequence.ts";
import { type Cohort, DOMAINS, gradeLabel } from "../../cohort/cohort.ts";
import { schoolNow, schoolsNow } from "../../cohort/enrollment.ts";
import { type Cell, csvPieces } from "../../io/formats/write-csv.ts";
import type { StudentForecast } from "../forecast/results.ts";
import type { Classification } from "../rules/results.ts";
import { STATE_CODES } from "./fields.ts";
import type { RuleComparison } from "./results.ts";

const FORECAST_YEAR_HEADER = ["years_ahead", "grade", "year", "exit_by", "low", "high", "exit_in"];

const PARTICULARS_HEADER = ["name", "school", "simulated", "test"];

/** The cells that end each of a student's rows. */
export interface Particulars {
  header: string[];
  cellsOf(student: string): Cell[];
}

export const WHAT_IF_HEADER = "what_if";

/** The school is the roster's, or that of the latest test. Students are asked for in the cohort's order, so each is found at once. */
export function particularsOf(cohort: Cohort, whatIf: string | null = null): Particulars {
  let student = 0;
  const { studentIds } = cohort;
  const newcomers = new Map(cohort.newcomers.map((newcomer) => [newcomer.id, newcomer]));
  const find = (id: string) => {
    student = studentIds.indexOf(id, student);
    if (student < 0) student = studentIds.indexOf(id);
    return { name: cohort.studentNames?.[student], school: schoolsNow(cohort)[schoolNow(cohort, student)] };
  };
  return {
    header: [...PARTICULARS_HEADER, ...(whatIf ? [WHAT_IF_HEADER] : [])],
    cellsOf(id) {
      const { name, school } = newcomers.get(id) ?? find(id);
      return [
        name || null,
        school ?? null,
        Number(cohort.simulated),
        cohort.test.name || null,
        ...(whatIf ? [whatIf] : []),
      ];
    },
  };
}

function* forecastRows(forecasts: Iterable<StudentForecast>, particulars: Particulars): Generator<Cell[]> {
  for (const { student, years, reason, ifStillClassified, level, inTheWay, estimatedLevel } of forecasts) {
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
      yield [
        student,
        ...spring,
        Number(ifStillClassified),
        reason,
        ...particulars.cellsOf(student),
        level,
        inTheWay,
        estimatedLevel,
      ];
  }
}

/** A row per student per spring. A student with no forecast has one row, with the reason. */
export function forecastsCsv(
  forecasts: Iterable<StudentForecast>,
  particulars: Particulars,
): Iterable<string> {
  return csvPieces(
    [
      "student",
      ...FORECAST_YEAR_HEADER,
      "if_still_classified",
      "reason",
      ...particulars.header,
      "level",
      "in_the_way",
      "estimated_level",
    ],
    forecastRows(forecasts, particulars),
  );
}

/** A row per test. Scores keep the cohort file's codes for exempt and not attempted. */
export function classificationsCsv(
  results: Iterable<Classification>,
  particulars: Particulars,
): Iterable<string> {
  const perDomain = DOMAINS.flatMap((domain) => [domain, `${domain}_level`, `${domain}_points_needed`]);
  const rows = mapped(results, ({ student, grade, year, profile, overall }) => [
    student,
    gradeLabel(grade),
    year,
    profile.status,
    ...DOMAINS.flatMap((domain) => {
      const { score, state, level, pointsNeeded } = profile.domains[domain];
      return [score ?? STATE_CODES[state], level, pointsNeeded];
    }),
    profile.reason,
    ...particulars.cellsOf(student),
    overall?.score ?? null,
    overall?.level ?? null,
  ]);
  return csvPieces(
    ["student", "grade", "year", "status", ...perDomain, "reason", ...particulars.header, "score", "level"],
    rows,
  );
}

/** The students who would exit under one rule and not the other. */
export function ruleComparisonCsv({ differing }: RuleComparison, particulars: Particulars): Iterable<string> {
  return csvPieces(
    ["student", "grade", "profile", "exits_under", ...particulars.header],
    mapped(differing, ({ student, grade, profile, exitsUnder }) => [
      student,
      gradeLabel(grade),
      profile,
      exitsUnder,
      ...particulars.cellsOf(student),
    ]),
  );
}
