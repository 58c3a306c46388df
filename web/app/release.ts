// The user's choices for what is shared.

import { limitOnBandEdge } from "../analysis/planning/blur.ts";
import { type Caseload, type CaseloadChoices, projectCaseload } from "../analysis/planning/caseload.ts";
import type { Release } from "../analysis/planning/release.ts";
import { longTermYearsIn } from "../analysis/students/long-term.ts";
import { SMALLEST_GROUP } from "../base/privacy.ts";
import type { Analysis } from "./analysis.ts";
import type { Settings } from "./request.ts";
import { checkSettings } from "./settings/schema.ts";

export type ReleaseSettings = Pick<Settings, "smallestGroup" | "longTermYears" | "caseload" | "districtName">;

/** `students` are those whom a filter keeps, past ones included. */
export function releaseOf(
  { engine, observed, report }: Analysis,
  settings: ReleaseSettings,
  students?: Int32Array,
): Release {
  const {
    smallestGroup = SMALLEST_GROUP,
    longTermYears = longTermYearsIn(report.state),
    caseload = {},
  } = settings;
  const kept = students ? new Uint8Array(report.students.entries) : null;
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
  checkSettings({ caseload: choices });
  return projectCaseload(engine, observed, report, choices);
}
