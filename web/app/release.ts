// The user's choices for what is shared, checked.

import { limitOnBandEdge } from "../analysis/planning/blur.ts";
import { type Caseload, type CaseloadChoices, projectCaseload } from "../analysis/planning/caseload.ts";
import type { Release } from "../analysis/planning/release.ts";
import { LONG_TERM_YEARS } from "../analysis/students/long-term.ts";
import { SMALLEST_GROUP } from "../base/privacy.ts";
import { InputError } from "../base/problem.ts";
import { formatCount } from "../base/wording.ts";
import type { Analysis } from "./analysis.ts";
import { checkWholeNumber, type Settings } from "./request.ts";

export const SMALLEST_GROUPS = { fewest: SMALLEST_GROUP, most: 100 };

export const CASELOAD_LIMITS = {
  leavingPercent: { name: "The percent who leave", least: 0, most: 100 },
  arrivals: { name: "The number of arrivals", least: 0, most: 1_000_000 },
  studentsPerTeacher: { name: "The number of students per teacher", least: 1, most: 1000 },
};

export type ReleaseSettings = Pick<Settings, "smallestGroup" | "longTermYears" | "caseload" | "districtName">;

function checkCaseloadChoices(choices: CaseloadChoices): void {
  for (const [key, { name, least, most }] of Object.entries(CASELOAD_LIMITS)) {
    const value = choices[key as keyof typeof CASELOAD_LIMITS];
    if (value === undefined || (typeof value === "number" && value >= least && value <= most)) continue;
    throw new InputError({
      message: `${name} cannot be ${JSON.stringify(value)}.`,
      fix: `Give a number from ${least} to ${formatCount(most)}.`,
    });
  }
}

/** Before the fit, which can take long. */
export function checkReleaseSettings(
  settings: ReleaseSettings,
): Required<Omit<ReleaseSettings, "districtName">> {
  const { smallestGroup = SMALLEST_GROUP, longTermYears = LONG_TERM_YEARS.usual, caseload = {} } = settings;
  checkWholeNumber("The smallest group", smallestGroup, SMALLEST_GROUPS.fewest, SMALLEST_GROUPS.most);
  checkWholeNumber("The long-term threshold", longTermYears, LONG_TERM_YEARS.fewest, LONG_TERM_YEARS.most);
  checkCaseloadChoices(caseload);
  return { smallestGroup, longTermYears, caseload };
}

/** `students` are those whom a filter keeps, past ones included. */
export function releaseOf(
  { engine, observed, report }: Analysis,
  settings: ReleaseSettings,
  students?: Int32Array,
): Release {
  const { smallestGroup, longTermYears, caseload } = checkReleaseSettings(settings);
  const kept = students ? new Uint8Array(report.students.count) : null;
  if (kept) for (const student of students ?? []) kept[student] = 1;
  return {
    engine,
    observed,
    report,
    kept,
    smallest: limitOnBandEdge(smallestGroup),
    longTermYears,
    caseload,
  };
}

/** Exact, for the screen. Null for files without years. */
export function caseloadOf(
  { engine, observed, report }: Analysis,
  choices: CaseloadChoices,
): Caseload | null {
  checkCaseloadChoices(choices);
  return projectCaseload(engine, observed, report, choices);
}
