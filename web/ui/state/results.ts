import { batch, effect, type Signal, signal } from "@preact/signals";
import { transfer } from "comlink";
import type { Comparison, Evidence, GroupComparison, Unavailable } from "../../analysis/evidence/results.ts";
import type { Review } from "../../analysis/evidence/review/results.ts";
import type { Report } from "../../analysis/planning/results.ts";
import type { Outcome } from "../../app/outcome.ts";
import { READING } from "../../app/request.ts";
import type { AnalysisTransfer, Inputs } from "../../worker/messages.ts";
import { type ScaleWording, scaleWording } from "../wording/scale.ts";
import { choices } from "./choices.ts";
import {
  checkWith,
  clearDraft,
  type Draft,
  latestInputs,
  pendingInputs,
  showDraft,
  takeReader,
} from "./draft.ts";
import { comparisonJob, evidenceJob, groupsJob, mainJob, reviewJob, type Work } from "./job.ts";
import { namesHidden } from "./preferences.ts";
import { createRoster, type Roster } from "./roster.ts";
import { forgetVisitedStudents, goTo } from "./route.ts";
import type { RunningWorker } from "./worker.ts";

export interface Results {
  inputs: Inputs;
  report: Report;
  /** Holds the analysis, and answers for each student. */
  worker: RunningWorker;
  roster: Roster;
  scale: ScaleWording;
  evidence: Signal<Evidence | null>;
  comparison: Signal<Comparison | Unavailable | null>;
  groups: Signal<GroupComparison | Unavailable | null>;
  review: Signal<{ review: Review; notes: string[] } | Unavailable | null>;
}

/** Replaced only by an analysis that has finished, unless they leave no room for it. */
export const results = signal<Results | null>(null);

/** In a new worker. WebAssembly never gives memory back, so the one that fitted the model has to end. */
async function hold(
  analysis: AnalysisTransfer,
): Promise<Pick<Results, "report" | "roster" | "worker"> | null> {
  const finished = await mainJob.runAndKeep("Listing the students", async (service) => {
    const { report, listing } = await service.hold(transfer(analysis, analysis.buffers));
    return { report, roster: createRoster(report, listing) };
  });
  return finished && { ...finished.value, worker: finished.worker };
}

function endResults(): void {
  for (const job of [evidenceJob, comparisonJob, groupsJob, reviewJob]) job.cancel();
  results.value?.worker.end();
  forgetVisitedStudents();
}

/** Two analyses of more students than this would not fit in a tab together. */
const MOST_KEPT_WHILE_READING = 400_000;

effect(() => {
  if (!pendingInputs.value || (results.peek()?.report.students.count ?? 0) <= MOST_KEPT_WHILE_READING) return;
  endResults();
  results.value = null;
});

/** A saved model stays loaded. */
export function startOver(): void {
  clearDraft();
  endResults();
  results.value = null;
}

export async function analyse(): Promise<void> {
  const asked = latestInputs();
  if (results.value?.inputs === asked) return goTo({ view: "students" });

  const reader = takeReader(asked);
  const work: Work<Draft & { outcome: Outcome<AnalysisTransfer> }> = async (service) => {
    // The user may have changed something too recently for its own check to finish.
    const { inputs, check } = reader ?? (await checkWith(service, asked));
    const outcome =
      check.problems.length === 0
        ? await service.analyse({ ...inputs, ...choices.value })
        : { problems: check.problems };
    return { inputs, check, outcome };
  };
  const finished = await mainJob.run(reader ? "Getting ready" : READING, work, reader?.worker);
  if (!finished) return;
  const { inputs, check, outcome } = finished;
  if ("problems" in outcome) return showDraft({ inputs, check: { ...check, problems: outcome.problems } });
  const held = await hold(outcome.value);
  if (!held) return;

  endResults();
  const { report } = held;
  batch(() => {
    showDraft({ inputs, check });
    results.value = {
      inputs,
      ...held,
      scale: scaleWording(report, check.cutsFile !== null),
      evidence: signal(null),
      comparison: signal(null),
      groups: signal(null),
      review: signal(null),
    };
    goTo({ view: "students" });
  });
}

export function exportName({ simulated, whatIf }: Report, kind: string, ending = "csv"): string {
  return `exitcast-${simulated ? "simulated-" : ""}${whatIf ? "what-if-" : ""}${kind}.${ending}`;
}

/** For a file with a row per student. One that is saved while the screen shows no names could pass for anonymous. */
export function listName(report: Report, kind: string, ending = "csv"): string {
  return exportName(report, namesHidden.value ? `${kind}-with-names-and-ids` : kind, ending);
}
