import {
  addTargets,
  attempt,
  listingOf,
  loadEngine,
  type Outcome,
  openAnalysis,
  outcomeOf,
  type Ranks,
  ranksOf,
  run,
  type SchoolTargets,
  type StudentDetail,
  schoolTargetsOf,
  type TargetChoices,
  type Targets,
} from "../../app/index.ts";
import type { Composite } from "../../standards/what-if.ts";
import { moved, packForTransfer, unpackTransfer } from "../hand-over.ts";
import { held, heldAnalysis } from "../held.ts";
import type { AnalysisTransfer, Inputs, ListedReport, RuleCounts } from "../messages.ts";
import { reportProgress } from "../progress.ts";
import { host, settingsIn } from "../requests.ts";

/** Of the cohort that `check` has read. The worker is spent afterwards. */
export async function analyse(inputs: Inputs): Promise<Outcome<AnalysisTransfer>> {
  const { loaded } = held;
  if (!loaded) throw new Error("This worker has read no cohort.");
  const outcome = await outcomeOf(
    run({ task: "analysis", settings: settingsIn(inputs) }, { ...host, loaded }),
  );
  return "problems" in outcome ? outcome : moved({ value: packForTransfer(outcome.value) });
}

/** Keeps another worker's analysis, for `student` and the tables. */
export async function hold(transfer: AnalysisTransfer): Promise<ListedReport> {
  held.analysis = openAnalysis(await loadEngine(), unpackTransfer(transfer));
  const { report } = held.analysis;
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
