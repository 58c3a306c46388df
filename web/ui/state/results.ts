import { batch, type Signal, signal } from "@preact/signals";
import { transfer } from "comlink";
import type { Comparison, Evidence, GroupComparison, Unavailable } from "../../analysis/evidence/results.ts";
import type { Report } from "../../analysis/report/results.ts";
import { SIMULATED_HEADER } from "../../io/columns/columns.ts";
import { type Check, type Inputs, type Outcome, type Parcel, READING } from "../../worker/messages.ts";
import { type ScaleWording, scaleWording } from "../wording/scale.ts";
import { latestInputs, showDraft, takeReader } from "./draft.ts";
import { comparisonJob, evidenceJob, groupsJob, type Job, mainJob, refinementJob, type Work } from "./job.ts";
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
  /** The columns that students could be grouped by. */
  groupColumns: string[];
  evidence: Signal<Evidence | null>;
  comparison: Signal<Comparison | Unavailable | null>;
  groups: Signal<GroupComparison | Unavailable | null>;
}

/** Replaced only by an analysis that has finished. */
export const results = signal<Results | null>(null);

/** In a new worker. WebAssembly never gives memory back, so the one that fitted the model has to end. */
async function hold(
  job: Job,
  parcel: Parcel,
  earlier?: Roster,
): Promise<Pick<Results, "report" | "roster" | "worker"> | null> {
  const finished = await job.runAndKeep("Listing the students", async (service) => {
    const { report, listing } = await service.hold(transfer(parcel, parcel.buffers));
    return { report, roster: createRoster(report.students, listing, earlier) };
  });
  return finished && { ...finished.value, worker: finished.worker };
}

export async function analyse(): Promise<void> {
  const inputs = latestInputs();
  if (results.value?.inputs === inputs) return goTo({ view: "students" });

  const reader = takeReader(inputs);
  const work: Work<{ check: Check; outcome: Outcome<Parcel> }> = async (service) => {
    // The user may have changed something too recently for its own check to finish.
    const check = reader?.check ?? (await service.check(inputs));
    const outcome =
      check.problems.length === 0 ? await service.analyse(inputs) : { problems: check.problems };
    return { check, outcome };
  };
  const finished = await mainJob.run(reader ? "Getting ready" : READING, work, reader?.worker);
  if (!finished) return;
  const { check, outcome } = finished;
  if ("problems" in outcome) return showDraft({ inputs, check: { ...check, problems: outcome.problems } });
  const held = await hold(mainJob, outcome.value);
  if (!held) return;

  for (const job of [refinementJob, evidenceJob, comparisonJob, groupsJob]) job.cancel();
  results.value?.worker.end();
  forgetVisitedStudents();
  const { report } = held;
  batch(() => {
    showDraft({ inputs, check });
    results.value = {
      inputs,
      ...held,
      scale: scaleWording(report, check.cutsFile !== null),
      groupColumns: groupColumnsOf(check),
      evidence: signal(null),
      comparison: signal(null),
      groups: signal(null),
    };
    goTo({ view: "students" });
  });
  if (results.value && report.fit?.inference.provisional) await refine(results.value);
}

function groupColumnsOf({ columns }: Check): string[] {
  if (!columns) return [];
  const used = [...Object.values(columns.roles), SIMULATED_HEADER];
  const spare = columns.headers.filter(({ header }) => !used.includes(header)).map(({ header }) => header);
  return columns.roles.school === null ? spare : [...spare, "school"];
}

/** The first results' worker goes on answering for students until the refined ones take over. */
export async function refine(first: Results): Promise<void> {
  const finished = await refinementJob.run("Checking the estimates", (service) =>
    service.refine(first.inputs),
  );
  const held = finished && (await hold(refinementJob, finished.value, first.roster));
  if (!held) return;
  results.value = { ...first, ...held };
  // A call that was under way still gets its answer.
  await first.worker.service.settle();
  first.worker.end();
}

export function exportName({ simulated }: Report, kind: string, ending = "csv"): string {
  return `exitcast-${simulated ? "simulated-" : ""}${kind}.${ending}`;
}
