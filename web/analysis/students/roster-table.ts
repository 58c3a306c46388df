import { indices } from "../../base/arrays.ts";
import { sequenceOf } from "../../base/sequence.ts";
import { DOMAINS, gradeLabel } from "../../cohort/cohort.ts";
import { isEnrolled, type Standing } from "../../cohort/enrollment.ts";
import { textIn } from "../../cohort/student-columns.ts";
import type { Range } from "../../engine/values.ts";
import type { Cell, NamedTable } from "../../io/formats/write-csv.ts";
import { MAX_YEARS } from "../design/options.ts";
import { longTermOutlook } from "./long-term.ts";
import type { StudentReport } from "./results.ts";
import { STATE_CODES } from "./student-exports.ts";
import type { StudentSummary } from "./student-table.ts";
import { studentAt } from "./student-table.ts";

type Field = [header: string, cell: (student: StudentSummary, index: number) => Cell | undefined];

const STANDING_CELLS: Record<Standing, { broad: "current" | "exited" | "left"; exact: string }> = {
  current: { broad: "current", exact: "current" },
  awaiting: { broad: "current", exact: "awaiting_results" },
  metRule: { broad: "exited", exact: "met_rule" },
  metRuleEarlier: { broad: "exited", exact: "met_rule_earlier" },
  exited: { broad: "exited", exact: "exited" },
  graduated: { broad: "left", exact: "graduated" },
  left: { broad: "left", exact: "left" },
};

const DOMAIN_FIELDS: Field[] = [
  ["status", ({ profile }) => profile?.status],
  ...DOMAINS.flatMap((domain, at): Field[] => [
    [
      domain,
      ({ profile }) =>
        profile && (profile.domains[domain].score ?? STATE_CODES[profile.domains[domain].state]),
    ],
    [`${domain}_level`, ({ profile }) => profile?.domains[domain].level],
    [`${domain}_level_change`, ({ levelChanges }) => levelChanges?.[at]],
    [`${domain}_points_needed`, ({ profile }) => profile?.domains[domain].pointsNeeded],
    [`${domain}_gain_expected`, ({ forecast }) => forecast?.domains?.[domain]?.expectedGain],
    [`${domain}_chance`, ({ forecast }) => forecast?.domains?.[domain]?.chance],
  ]),
  ["in_the_way", ({ forecast, profile }) => forecast?.inTheWay ?? profile?.furthestDomain],
];

const SCORE_FIELDS: Field[] = [
  ["score", ({ score }) => score],
  ["level_change", ({ levelChanges }) => levelChanges?.[0]],
];

/** They follow the others, whose places programs may rely on. */
function levelFields({ test, noForecasts }: StudentReport): Field[] {
  const next =
    (end: keyof Range): Field[1] =>
    ({ forecast }) =>
      forecast?.nextScore?.[end];
  const hasDomains = DOMAINS.every((domain) => test.parts.includes(domain));
  const fields: (Field | false)[] = [
    ["level", ({ results }) => results?.overall.level],
    ["next_cut", ({ results }) => results?.overall.goalCut],
    ["points_needed", ({ results }) => results?.overall.pointsNeeded],
    ...test.parts.flatMap((part): Field[] => [
      [
        part,
        ({ results }) => results?.parts[part]?.score ?? STATE_CODES[results?.parts[part]?.state ?? "blank"],
      ],
      [`${part}_level`, ({ results }) => results?.parts[part]?.level],
      [`${part}_level_change`, ({ results }) => results?.parts[part]?.change],
      [`${part}_points_needed`, ({ results }) => results?.parts[part]?.pointsNeeded],
    ]),
    hasDomains && ["in_the_way", ({ forecast, results }) => forecast?.inTheWay ?? results?.toWorkOn],
    ["staff_decide", ({ results }) => results && Number(results.isForStaff)],
    noForecasts === null && ["next_score", next("estimate")],
    noForecasts === null && ["next_score_low", next("low")],
    noForecasts === null && ["next_score_high", next("high")],
  ];
  return fields.filter((field) => field !== false);
}

const FORECAST_FIELDS: Field[] = [
  ...indices(MAX_YEARS).flatMap((ahead): Field[] => [
    [`exit_by_${ahead + 1}`, ({ forecast }) => forecast?.years[ahead]?.exitBy.estimate],
    [`low_${ahead + 1}`, ({ forecast }) => forecast?.years[ahead]?.exitBy.low],
    [`high_${ahead + 1}`, ({ forecast }) => forecast?.years[ahead]?.exitBy.high],
    [`meets_rule_by_${ahead + 1}`, ({ forecast }) => forecast?.years[ahead]?.meetsRuleBy],
  ]),
  [
    "likely_years_ahead",
    ({ forecast }) => (typeof forecast?.likelyIndex === "number" ? forecast.likelyIndex + 1 : null),
  ],
  ["no_forecast_reason", ({ forecast }) => forecast?.reason],
];

const TARGET_FIELDS: Field[] = [
  ["target_level", ({ target }) => target?.level],
  ["target_score", ({ target }) => target?.score],
  ["target_chance", ({ target }) => target?.chance],
  ["met_last_target", ({ target }) => (typeof target?.metLast === "boolean" ? Number(target.metLast) : null)],
];

/** A row for each of `students`, which are indices into the report's. */
export function rosterTable(
  report: StudentReport,
  students: ArrayLike<number>,
  longTermYears: number,
): NamedTable {
  const longTerm = (student: StudentSummary, index: number): Cell => {
    const outlook =
      isEnrolled(student.standing) && student.tests > 0
        ? longTermOutlook(report.students, index, longTermYears)
        : null;
    if (outlook === "already") return 1;
    return typeof outlook === "number" && student.yearsClassified !== null ? outlook : null;
  };
  const fields: Field[] = [
    ["student", ({ id }) => id],
    ["name", ({ name }) => name],
    ["school", ({ school }) => school],
    ["grade", ({ gradeNow }) => (gradeNow === null ? null : gradeLabel(gradeNow))],
    ["year", ({ year }) => year],
    ["standing", ({ standing }) => STANDING_CELLS[standing].broad],
    ["tests", ({ tests }) => tests],
    ["years_classified", ({ yearsClassified }) => yearsClassified],
    ...(report.hasDomains ? DOMAIN_FIELDS : SCORE_FIELDS),
    ...(report.noForecasts === null ? FORECAST_FIELDS : []),
    [`still_classified_after_${longTermYears}_years`, longTerm],
    ["simulated", () => Number(report.simulated)],
    ["enrollment", ({ standing, tests }) => (tests > 0 ? STANDING_CELLS[standing].exact : "no_test_yet")],
    ["years_at_least", ({ yearsAtLeast }) => yearsAtLeast],
    ["test", () => report.test.name || null],
    ...(report.hasDomains ? [] : levelFields(report)),
    ...(report.students.targets ? TARGET_FIELDS : []),
  ];
  const taken = new Set(fields.map(([header]) => header));
  for (const column of report.students.columns)
    fields.push([
      taken.has(column.header) ? `${column.header} (yours)` : column.header,
      (_, index) => textIn(column, index),
    ]);
  return {
    name: "Students",
    header: fields.map(([header]) => header),
    rows: sequenceOf(students.length, (row) => {
      const student = studentAt(report.students, students[row]);
      return fields.map(([, cell]) => cell(student, students[row]) ?? null);
    }),
  };
}
