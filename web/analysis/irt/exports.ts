import { indices } from "../../base/arrays.ts";
import { DOMAINS, gradeLabel } from "../../cohort/cohort.ts";
import { SIMULATED_HEADER } from "../../io/columns/columns.ts";
import { type Cell, writeCsv } from "../../io/formats/write-csv.ts";
import type { CalibratedItem, Calibration } from "./calibrate.ts";
import type { GrowthReport, StudentGrowth } from "./growth.ts";
import { domainPlaces } from "./scales.ts";
import type { ScoredStudent, Scores } from "./score.ts";

/** It also marks a file as holding posterior means. */
export const ANSWERED_HEADER = "answered";

export interface Sheet {
  header: string[];
  rows: Cell[][];
}

type Column<Row> = [header: string, cell: (row: Row) => Cell | undefined];

function csvOf<Row>(rows: Row[], columns: Column<Row>[], simulated: boolean): string {
  const all: Column<Row>[] = simulated ? [...columns, [SIMULATED_HEADER, () => 1]] : columns;
  return writeCsv(
    all.map(([header]) => header),
    rows.map((row) => all.map(([, cell]) => cell(row) ?? null)),
  );
}

/** Leaves out the columns that would be empty. */
function filled<Row>(rows: Row[], columns: Column<Row>[]): Column<Row>[] {
  return columns.filter(([, cell]) => rows.some((row) => (cell(row) ?? null) !== null));
}

function rounded(value: number | null | undefined, digits: number): number | null {
  return value === null || value === undefined ? null : Number(value.toFixed(digits));
}

/** It can be read back as items, but has no place for the correlations. */
export function calibrationCsv({ dimensions, items, simulated }: Calibration): string {
  const steps = indices(Math.max(...items.map(({ intercepts }) => intercepts.length)));
  const parameters = (
    suffix: string,
    from: (item: CalibratedItem) => CalibratedItem["se"],
  ): Column<CalibratedItem>[] => [
    ...dimensions.map((name, d): Column<CalibratedItem> => [name + suffix, (item) => from(item).slopes[d]]),
    ...steps.map(
      (step): Column<CalibratedItem> => [`d${step + 1}${suffix}`, (item) => from(item).intercepts[step]],
    ),
    ...filled(items, [[`guessing${suffix}`, (item) => from(item).guessing || null]]),
  ];
  return csvOf(
    items,
    [
      ["item", ({ item }) => item],
      ...parameters("", (item) => item),
      ["categories", ({ categories }) => categories.join(" ")],
      ...parameters("_se", ({ se }) => se),
      ...filled(items, [["note", ({ reason }) => reason]]),
    ],
    simulated,
  );
}

export const SCORED_ITEMS = "Scored items";

/** A plain cohort file: the four domains where the dimensions are those, and otherwise one `score`. */
export function scoresCsv(
  { dimensions, scoreNames, students, hasLevels, simulated }: Scores,
  test = SCORED_ITEMS,
): string {
  const places = domainPlaces(dimensions);
  const main = Math.max(
    0,
    scoreNames.findLastIndex((name) => name.toLowerCase() === "overall"),
  );
  const headerOf = (name: string, index: number): string => {
    if (places) return DOMAINS[places.indexOf(index)] ?? name;
    // A cohort reader would take a bare "reading" for one of four domains.
    return index === main ? "score" : `${name}_part`;
  };
  const scoreColumns = scoreNames.flatMap((name, index): Column<ScoredStudent>[] => [
    [headerOf(name, index), ({ scaleScores }) => rounded(scaleScores[index], 4)],
    [`${headerOf(name, index)}_se`, ({ scaleSe }) => rounded(scaleSe[index], 2)],
  ]);
  const levelColumns: Column<ScoredStudent>[] = [
    ...dimensions.flatMap((name, d): Column<ScoredStudent>[] => [
      [`${headerOf(name, d)}_level`, ({ levels }) => levels?.[d]],
      [
        `chance_of_${headerOf(name, d)}_level`,
        ({ levels, levelChances }) => rounded(levelChances?.[d]?.[(levels?.[d] ?? 0) - 1], 3),
      ],
    ]),
    ["profile", ({ profile }) => profile],
    ["chance_of_profile", ({ profileChance }) => rounded(profileChance, 3)],
    ["status", ({ status }) => status],
    ...(["Emerging", "Progressing", "Proficient"] as const).map(
      (status): Column<ScoredStudent> => [
        `chance_${status.toLowerCase()}`,
        ({ statusChances }) => rounded(statusChances?.[status], 3),
      ],
    ),
  ];
  return csvOf(
    students,
    [
      ["student", ({ student }) => student],
      ...filled(students, [
        ["school", ({ school }) => school],
        ["year", ({ year }) => year],
        ["grade", ({ grade }) => (grade === null ? null : gradeLabel(grade))],
        ["exited", ({ exited }) => exited],
      ]),
      ...scoreColumns,
      ...(hasLevels ? levelColumns : []),
      [ANSWERED_HEADER, ({ answered }) => answered],
      // Four domains with no name beside them would be read as the default test's.
      ...(places ? [["test", () => test] satisfies Column<ScoredStudent>] : []),
    ],
    simulated,
  );
}

/** A row per student and measure. The reliability stands beside each percentile, so that it travels with it. */
export function growthCsv(report: GrowthReport): string {
  const rows = [report, ...report.domains].flatMap(({ measure, reliability, students }) =>
    students.map((own) => ({ ...own, measure, reliability })),
  );
  type Row = StudentGrowth & { measure: string; reliability: number };
  return csvOf(
    rows,
    [
      ["student", ({ student }) => student],
      ...filled(rows, [["school", ({ school }) => school]]),
      ["measure", ({ measure }) => measure],
      ...(["sgp", "se", "low", "high", "reliability"] as const).map(
        (key): Column<Row> => [key, (row) => rounded(row[key], 3)],
      ),
      ["reason", ({ reason }) => reason],
    ],
    report.simulated,
  );
}
