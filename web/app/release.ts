// The user's choices for what is shared.

import { type Observed, observe } from "../analysis/design/observe.ts";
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
function growthOf(analysis: Analysis): PastGrowth | WithoutGrowth {
  const growth = growthByCohort.get(analysis.observed) ?? growthBesideReference(analysis);
  growthByCohort.set(analysis.observed, growth);
  return growth;
}

function growthBesideReference({ engine, observed, model }: Analysis): PastGrowth | WithoutGrowth {
  if (model?.reference) return pastGrowth(engine, observed, model.reference);
  const { secondTest, ...standard } = observed.cohort.standard;
  // Published growth is of the English test alone, so it serves here even where it cannot forecast.
  const english = secondTest ? observe(engine, { ...observed.cohort, standard }) : observed;
  const isWanted = secondTest || model?.forecaster.kind === "pooled";
  return pastGrowth(engine, english, isWanted ? builtInReferenceFor(english) : null);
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
