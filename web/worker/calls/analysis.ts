import {
  addTargets,
  attempt,
  bitOf,
  listingOf,
  type Outcome,
  openAnalysis,
  outcomeOf,
  type Ranks,
  ranksOf,
  reportBeforeForecasts,
  run,
  type SchoolTargets,
  type StudentDetail,
  schoolTargetsOf,
  type TargetChoices,
  type Targets,
} from "../../app/index.ts";
import type { Problem } from "../../base/problem.ts";
import type { Composite } from "../../standards/what-if.ts";
import { moved, packForTransfer, unpackTransfer } from "../hand-over.ts";
import { held, heldAnalysis, heldCohort } from "../held.ts";
import type { AnalysisTransfer, Inputs, ListedReport, RuleCounts } from "../messages.ts";
import { reportProgress } from "../progress.ts";
import { lastingHost, settingsIn } from "../requests.ts";

/** Loads the engine ahead of the first call that needs it. */
export async function warmUp(): Promise<void> {
  await lastingHost();
}

/** To show while `analyse` runs. */
export async function firstList(inputs: Inputs): Promise<ListedReport | null> {
  const report = reportBeforeForecasts((await lastingHost()).engine, heldCohort(), inputs);
  if (!report) return null;
  const listing = listingOf(report);
  // Who is near exit will go by the chances.
  listing.lists = listing.lists.map((bits) => bits & ~bitOf("near-exit"));
  return { report, listing };
}

/** Of the cohort that `check` has read. Keeps the analysis, for `student` and the tables. */
export async function analyse(inputs: Inputs): Promise<Problem[]> {
  const loaded = heldCohort();
  const outcome = await outcomeOf(
    run({ task: "analysis", settings: settingsIn(inputs) }, { ...(await lastingHost()), loaded }),
  );
  if ("problems" in outcome) return outcome.problems;
  held.analysis = outcome.value;
  return [];
}

/** The worker is spent afterwards. */
export function handOver(): AnalysisTransfer {
  return moved(packForTransfer(heldAnalysis()));
}

/** Keeps another worker's analysis. */
export async function hold(transfer: AnalysisTransfer): Promise<void> {
  held.analysis = openAnalysis((await lastingHost()).engine, unpackTransfer(transfer));
}

export function list(): ListedReport {
  const { report } = heldAnalysis();
  const listing = listingOf(report, reportProgress);
  return moved({ report: structuredClone(report), listing });
}

export function student(index: number): StudentDetail {
  return heldAnalysis().student(index);
}

export function setTargets(
  choices: TargetChoices,
): Outcome<{ targets: Targets | null; ranks: Partial<Ranks> }> {
  const analysis = heldAnalysis();
  return attempt(() => ({
    targets: addTargets(analysis, choices),
    ranks: ranksOf(analysis.report.students, ["target", "targetChance"]),
  }));
}

export function schoolTargets(): Outcome<SchoolTargets[]> {
  return attempt(() => schoolTargetsOf(heldAnalysis()));
}

export function compareRules(composite: Composite): Outcome<RuleCounts> {
  return attempt(() => {
    const { differing: _, ...counts } = heldAnalysis().compareRules(composite);
    return counts;
  });
}
