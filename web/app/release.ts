// The user's choices for what is shared.

import type { Observed } from "../analysis/design/observe.ts";
import { limitOnBandEdge } from "../analysis/planning/blur.ts";
import { type Caseload, type CaseloadChoices, projectCaseload } from "../analysis/planning/caseload.ts";
import { type PastGrowth, pastGrowth, type WithoutGrowth } from "../analysis/planning/growth.ts";
import type { Release } from "../analysis/planning/release.ts";
import { builtInReferenceFor } from "../analysis/reference/built-in.ts";
import { longTermYearsIn } from "../analysis/students/long-term.ts";
import { SMALLEST_GROUP } from "../base/privacy.ts";
import type { Analysis } from "./analysis.ts";
import type { Settings } from "./request.ts";
import { checkSettings } from "./settings/schema.ts";

export type ReleaseSettings = Pick<Settings, "smallestGroup" | "longTermYears" | "caseload" | "districtName">;

const growthByCohort = new WeakMap<Observed, PastGrowth | WithoutGrowth>();

/** It takes a forecast of every past test, so it is kept. */
function growthOf({ engine, observed, model }: Analysis): PastGrowth | WithoutGrowth {
  const reference =
    model?.forecaster.kind === "pooled" ? (model.reference ?? builtInReferenceFor(observed)) : null;
  const growth = growthByCohort.get(observed) ?? pastGrowth(engine, observed, reference);
  growthByCohort.set(observed, growth);
  return growth;
}

/** `students` are those whom a filter keeps, past ones included. */
export function releaseOf(analysis: Analysis, settings: ReleaseSettings, students?: Int32Array): Release {
  const { engine, observed, report } = analysis;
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
    growth: () => growthOf(analysis),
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
