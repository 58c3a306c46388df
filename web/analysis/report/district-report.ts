// The district report's figures. They are the shared tables, so its pages can show nothing that those do not.

import { listed } from "../../base/wording.ts";
import { hasDomains } from "../../cohort/cohort.ts";
import { isEntryKnown } from "../../cohort/enrollment.ts";
import type { NamedTable } from "../../io/formats/write-csv.ts";
import { newStandardsOf } from "../../standards/ladders.ts";
import { blurCount } from "../planning/blur.ts";
import { projectCaseload } from "../planning/caseload.ts";
import { caseloadWarning } from "../planning/caseload-groups.ts";
import type { Release } from "../planning/release.ts";
import { markedIfSimulated, SUMMARIES, type Summary, summaryTable } from "../planning/summary-tables.ts";
import type { Disability } from "./disability.ts";
import { progressMeasureOf } from "./progress.ts";
import { resultsByYear, YEARS_AS_FORMER } from "./results-by-year.ts";

export interface DistrictReport {
  name: string | null;
  year: number;
  simulated: boolean;
  longTermYears: number;
  studentsPerTeacher: number | null;
  /** What a reader must know before the figures. */
  warnings: string[];
  definitions: [term: string, meaning: string][];
  tables: Record<Summary | "results", NamedTable>;
}

/** For files with years. */
export function districtReport(
  release: Release,
  name: string | null,
  disability: Disability | null,
): DistrictReport {
  const { engine, observed, report, longTermYears, caseload: choices } = release;
  const caseload = projectCaseload(engine, observed, report, choices);
  const summaries = Object.fromEntries(SUMMARIES.map((kind) => [kind, summaryTable(release, kind)]));
  const results = markedIfSimulated(release, resultsByYear(release, disability?.students ?? null));
  const [, ...later] = observed.cohort.coverage.years;
  const newStandard = newStandardsOf(observed.cohort.standard).findLast((spring) => later.includes(spring));
  const warnings = [
    report.whatIf && `This is a what-if. It supposes another exit rule: ${report.whatIf}.`,
    newStandard &&
      `The test's levels were set afresh in ${newStandard}, so shares before and after it are not comparable. That year's progress is judged on the new levels.`,
    report.awaiting && `${report.awaiting} That spring's results are of the other schools.`,
    report.noForecasts && "The files allow no forecasts, so the outlook uses past rates of exit.",
    caseload && caseloadWarning(caseload),
  ];
  return {
    name,
    year: report.lastYear ?? 0,
    simulated: report.simulated,
    longTermYears,
    studentsPerTeacher: choices.studentsPerTeacher ?? null,
    warnings: warnings.flatMap((warning) => warning || []),
    definitions: [
      ...defineResults(release, disability),
      ...(caseload ? defineOutlook(release, caseload) : []),
    ],
    tables: { results, ...(summaries as Record<Summary, NamedTable>) },
  };
}

function defineResults(release: Release, disability: Disability | null): DistrictReport["definitions"] {
  const { observed, report, longTermYears } = release;
  const { cohort, enrollment } = observed;
  const isEntryAlwaysKnown = enrollment.entry.every((_, student) => isEntryKnown(enrollment, student));
  const sources =
    report.cutSources.length > 0 ? ` Cut scores: ${report.cutSources.join("; ").replace(/\.$/, "")}.` : "";
  const proficient = hasDomains(cohort) ? "whose status is Proficient" : "whose test meets the exit rule";
  return [
    ["Made progress", progressMeasureOf(observed, report).definition],
    ["Proficient", `of those with a result, those ${proficient}.${sources}`],
    [
      "Exited",
      report.exitRecords
        ? "of those tested, those whom the district's records show to have exited after that spring."
        : "the files do not record exits, so this counts those whose last test met the exit rule.",
    ],
    [
      `Not proficient within ${longTermYears} years`,
      `of those tested, those who have had ${longTermYears} springs or more as an English learner and are not yet proficient.${isEntryAlwaysKnown ? "" : " Years before the files begin are not known for everyone, so the true share may be higher."}`,
    ],
    [
      "Former English learners",
      `those who exited in the ${YEARS_AS_FORMER} springs before, by their school at the time. Some may have moved away, and exits before ${cohort.coverage.years[0]} are not in the files.`,
    ],
    [
      "Disability",
      disability
        ? `the latest entry in the column ${disability.columns.map((header) => `"${header}"`).join(", or else ")}. A student with none is counted as having no disability.`
        : "the files have no column for it that could be read.",
    ],
  ];
}

function defineOutlook(
  { caseload: choices, smallest }: Release,
  { learnedFrom, leavingPercent, arrivals }: NonNullable<ReturnType<typeof projectCaseload>>,
): DistrictReport["definitions"] {
  const learned =
    learnedFrom.length > 0 ? `as in ${listed(learnedFrom.map(String))}` : "for lack of a year before";
  const leaving =
    choices.leavingPercent === undefined
      ? `${leavingPercent < 5 ? "under 5" : `about ${Math.round(leavingPercent)}`}%, ${learned}`
      : `${choices.leavingPercent}%, as set by the district`;
  const arriving =
    choices.arrivals === undefined
      ? `${blurCount(arrivals, smallest)}, ${learned}`
      : `${choices.arrivals}, as set by the district`;
  return [
    [
      "Outlook",
      `today's students, less expected exits, graduates and those who leave (${leaving}), plus arrivals each year (${arriving}). A range is meant to hold 8 times in 10.`,
    ],
    [
      "Privacy",
      `counts are given in bands of five, and shares are worked out from the bands. Groups of under ${smallest} students are merged, or shown as *. So parts may not add up to their total. A dash means that the files cannot say.`,
    ],
  ];
}

/** The workbook's sheets. */
export function reportSheets({ name, year, warnings, definitions, tables }: DistrictReport): NamedTable[] {
  const about = [
    ["Report", `English learners${name ? ` in ${name}` : ""}, spring ${year}`],
    ...warnings.map((warning) => ["Note", warning]),
    ...definitions,
  ];
  const filled = Object.values(tables).filter(({ rows }) => rows.length > 0);
  return [...filled, { name: "About", header: ["term", "meaning"], rows: about }];
}
