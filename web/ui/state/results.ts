import { batch, type Signal, signal } from "@preact/signals";
import type { Comparison, Evidence, GroupComparison, Unavailable } from "../../analysis/evidence/results.ts";
import type { Report } from "../../analysis/results.ts";
import { SIMULATED_HEADER } from "../../io/columns.ts";
import { type Check, type Inputs, type Outcome, READING } from "../../worker/messages.ts";
import { type ScaleWording, scaleWording } from "../wording/scale.ts";
import { latestInputs, showDraft, takeReader } from "./draft.ts";
import { comparisonJob, evidenceJob, groupsJob, mainJob, refinementJob, type Work } from "./job.ts";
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

export async function analyse(): Promise<void> {
  const inputs = latestInputs();
  if (results.value?.inputs === inputs) return goTo({ view: "students" });

  const reader = takeReader(inputs);
  const work: Work<{ check: Check; outcome: Outcome<Pick<Results, "report" | "roster">> }> = async (
    service,
  ) => {
    // The user may have changed something too recently for its own check to finish.
    const check = reader?.check ?? (await service.check(inputs));
    const outcome =
      check.problems.length === 0 ? await service.analyse(inputs) : { problems: check.problems };
    if ("problems" in outcome) return { check, outcome };
    const { report, listing } = outcome.value;
    // Within the job, so that a lack of memory here also leaves the earlier results in place.
    return { check, outcome: { value: { report, roster: createRoster(report.students, listing) } } };
  };
  const finished = await mainJob.runAndKeep(reader ? "Getting ready" : READING, work, reader?.worker);
  if (!finished) return;
  const { worker, value } = finished;
  const { check, outcome } = value;
  if ("problems" in outcome) {
    worker.end();
    return showDraft({ inputs, check: { ...check, problems: outcome.problems } });
  }

  for (const job of [refinementJob, evidenceJob, comparisonJob, groupsJob]) job.cancel();
  results.value?.worker.end();
  forgetVisitedStudents();
  const { report, roster } = outcome.value;
  batch(() => {
    showDraft({ inputs, check });
    results.value = {
      inputs,
      report,
      worker,
      roster,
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

/** In a second worker, which takes over when it is done, so that the first can go on answering for students. */
export async function refine(first: Results): Promise<void> {
  const finished = await refinementJob.runAndKeep("Checking the estimates", (service) =>
    service.refine(first.inputs),
  );
  if (!finished) return;
  const { worker, value } = finished;
  const { report, listing } = value;
  results.value = { ...first, report, worker, roster: createRoster(report.students, listing, first.roster) };
  // A call that was under way still gets its answer.
  await first.worker.service.settle();
  first.worker.end();
}

export function exportName({ simulated }: Report, kind: string, ending = "csv"): string {
  return `exitcast-${simulated ? "simulated-" : ""}${kind}.${ending}`;
}
