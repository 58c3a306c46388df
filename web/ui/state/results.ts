import { batch, type Signal, signal } from "@preact/signals";
import type { Evidence, Report } from "../../analysis/results.ts";
import type { Inputs } from "../../worker/messages.ts";
import { type ScaleWording, scaleWording } from "../wording/scale.ts";
import { latestInputs, showDraft } from "./draft.ts";
import { evidenceJob, mainJob } from "./job.ts";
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
}

/** Replaced only by an analysis that has finished. */
export const results = signal<Results | null>(null);

export async function analyse(): Promise<void> {
  const inputs = latestInputs();
  if (results.value?.inputs === inputs) return goTo({ view: "students" });

  // Checked again, because the user may have changed something too recently for its own check to finish.
  const finished = await mainJob.runAndKeep("Reading your files", async (service) => {
    const check = await service.check(inputs);
    const outcome =
      check.problems.length === 0 ? await service.analyse(inputs) : { problems: check.problems };
    return { check, outcome };
  });
  if (!finished) return;
  const { worker, value } = finished;
  const { check, outcome } = value;
  if ("problems" in outcome) {
    worker.end();
    return showDraft({ inputs, check: { ...check, problems: outcome.problems } });
  }

  evidenceJob.cancel();
  results.value?.worker.end();
  forgetVisitedStudents();
  const report = outcome.value;
  batch(() => {
    showDraft({ inputs, check });
    results.value = {
      inputs,
      report,
      worker,
      roster: createRoster(report.students),
      scale: scaleWording(report, check.cutsFile !== null),
      evidence: signal(null),
    };
    goTo({ view: "students" });
  });
}

export async function gatherEvidence({ inputs, evidence }: Results): Promise<void> {
  if (evidence.value || evidenceJob.progress.value) return;
  evidence.value = await evidenceJob.run("Reading your files", (service) => service.evidence(inputs));
}
