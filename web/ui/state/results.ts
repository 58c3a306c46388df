import { batch, effect, type Signal, signal } from "@preact/signals";
import { transfer } from "comlink";
import type { Comparison, Evidence, GroupComparison, Unavailable } from "../../analysis/evidence/results.ts";
import type { Review } from "../../analysis/evidence/review/results.ts";
import type { Report } from "../../analysis/planning/results.ts";
import { GIVEN_TARGETS } from "../../analysis/targets/rules.ts";
import type { Outcome } from "../../app/outcome.ts";
import { READING } from "../../app/request.ts";
import { emptyClass } from "../../io/class/typed-class.ts";
import type { AnalysisTransfer, Inputs } from "../../worker/messages.ts";
import { type ScaleWording, scaleWording } from "../wording/scale.ts";
import { choices, choose, stateInForce } from "./choices.ts";
import {
  areShownHere,
  checkInputs,
  checkWith,
  clearDraft,
  type Draft,
  draft,
  latestInputs,
  pendingInputs,
  showDraft,
  takeReader,
} from "./draft.ts";
import { comparisonJob, evidenceJob, groupsJob, mainJob, reviewJob, type Work } from "./job.ts";
import { namesHidden } from "./preferences.ts";
import { questionsIn } from "./questions.ts";
import { createRoster, type Roster } from "./roster.ts";
import { forgetVisitedStudents, goTo, route } from "./route.ts";
import { typedClass } from "./typed-class.ts";
import type { RunningWorker } from "./worker.ts";

export interface Results {
  inputs: Inputs;
  report: Report;
  /** What was read from the files. */
  reading: Draft["check"]["reading"];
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
    return { report, roster: createRoster(report, listing, results.peek()?.roster) };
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
  typedClass.value = emptyClass();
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
    stateInForce.value = report.state;
    results.value = {
      inputs,
      ...held,
      reading: check.reading,
      scale: scaleWording(report, check.cutsFile !== null),
      evidence: signal(null),
      comparison: signal(null),
      groups: signal(null),
      review: signal(null),
    };
    goTo({ view: "students" });
  });
}

/** Goes straight to the list, unless something needs an answer or the user is at work on the files. */
export async function proceedWith(inputs: Inputs): Promise<void> {
  const before = draft.value;
  await checkInputs(inputs);
  const after = draft.value;
  if (!after || after === before || after.inputs !== latestInputs()) return;
  // Whoever adds the state's own targets means them to be used.
  if (after.check.targetsFile && after.check.targetsFile !== before?.check.targetsFile)
    choose({ target: GIVEN_TARGETS });
  if (Object.values(questionsIn(after)).includes(true)) {
    if (!areShownHere(after.check.problems)) goTo({ view: "check" });
  } else if (route.value.view !== "check" || !before?.inputs.files.length) await analyse();
}

export function exportName({ simulated, whatIf }: Report, kind: string, ending = "csv"): string {
  return `exitcast-${simulated ? "simulated-" : ""}${whatIf ? "what-if-" : ""}${kind}.${ending}`;
}

/** For a file with a row per student. One that is saved while the screen shows no names could pass for anonymous. */
export function listName(report: Report, kind: string, ending = "csv"): string {
  return exportName(report, namesHidden.value ? `${kind}-with-names-and-ids` : kind, ending);
}
