import { batch, effect, type Signal, signal } from "@preact/signals";
import { transfer } from "comlink";
import type { Comparison, Evidence, GroupComparison, Unavailable } from "../../analysis/evidence/results.ts";
import type { Review } from "../../analysis/evidence/review/results.ts";
import type { Report } from "../../analysis/planning/results.ts";
import { GIVEN_TARGETS } from "../../analysis/targets/rules.ts";
import { READING } from "../../app/request.ts";
import type { Problem } from "../../base/problem.ts";
import { emptyClass } from "../../io/class/typed-class.ts";
import type { AnalysisTransfer, Inputs, ListedReport } from "../../worker/messages.ts";
import { wordsFor } from "../wording/kinds.ts";
import type { ScaleWording } from "../wording/scale.ts";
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

/** The students without their chances, while the first analysis runs. */
export type FirstList = Pick<Results, "inputs" | "report" | "reading" | "roster">;

export const firstList = signal<FirstList | null>(null);

/** With fewer tests, the chances come as soon as the list would. */
const FEWEST_TESTS_FOR_FIRST_LIST = 5000;

/** With more, the memory that a fit takes is worth giving back, and a first list would hold up the chances. */
const MOST_TESTS_FOR_ONE_WORKER = 100_000;

function showFirstList({ inputs, check }: Draft, listed: ListedReport | null): void {
  if (!listed) return;
  const { report, listing } = listed;
  batch(() => {
    firstList.value = { inputs, report, reading: check.reading, roster: createRoster(report, listing) };
    goTo({ view: "students" });
  });
}

type Analysed = { problems: Problem[] } | { listed: ListedReport } | { large: AnalysisTransfer };

async function analyseIn(service: RunningWorker["service"], checked: Draft): Promise<Analysed> {
  const { inputs, check } = checked;
  if (check.problems.length > 0) return { problems: check.problems };
  const chosen = { ...inputs, ...choices.value };
  const tests = check.reading?.account.rowsUsed ?? 0;
  const isLarge = tests > MOST_TESTS_FOR_ONE_WORKER;
  const showsFirst = !isLarge && tests >= FEWEST_TESTS_FOR_FIRST_LIST && !results.value && !namesHidden.value;
  // Both are asked for at once, so that the worker goes on while the page draws.
  const [, problems] = await Promise.all([
    showsFirst && service.firstList(chosen).then((listed) => showFirstList(checked, listed)),
    service.analyse(chosen),
  ]);
  if (problems.length > 0) return { problems };
  return isLarge ? { large: await service.handOver() } : { listed: await service.list() };
}

/** WebAssembly never gives memory back, so the worker that fitted a large model has to end. */
function holdInNewWorker(analysis: AnalysisTransfer) {
  return mainJob.runAndKeep("Listing the students", async (service) => {
    await service.hold(transfer(analysis, analysis.buffers));
    return service.list();
  });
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
  const work: Work<Draft & { outcome: Analysed }> = async (service) => {
    // The user may have changed something too recently for its own check to finish.
    const { inputs, check } = reader ?? (await checkWith(service, asked));
    return { inputs, check, outcome: await analyseIn(service, { inputs, check }) };
  };
  const finished = await mainJob.runAndKeep(reader ? "Getting ready" : READING, work, reader?.worker);
  if (!finished) return withdrawFirstList();
  const { outcome, ...checked } = finished.value;
  if ("listed" in outcome) return showResults(checked, outcome.listed, finished.worker);
  finished.worker.end();
  withdrawFirstList();
  if ("problems" in outcome) return showDraft({ ...checked, check: { ...checked.check, ...outcome } });
  const held = await holdInNewWorker(outcome.large);
  if (held) showResults(checked, held.value, held.worker);
}

function withdrawFirstList(): void {
  if (!firstList.value) return;
  firstList.value = null;
  if (route.value.view === "students") goTo({ view: "check" });
}

function showResults(
  { inputs, check }: Draft,
  { report, listing }: ListedReport,
  worker: RunningWorker,
): void {
  const first = firstList.value;
  const roster = createRoster(report, listing, results.value?.roster);
  if (first) roster.arrangeAs(first.roster);
  endResults();
  batch(() => {
    showDraft({ inputs, check });
    stateInForce.value = report.state;
    firstList.value = null;
    results.value = {
      inputs,
      report,
      roster,
      worker,
      reading: check.reading,
      scale: wordsFor(report.test).scale(report, check.cutsFile !== null),
      evidence: signal(null),
      comparison: signal(null),
      groups: signal(null),
      review: signal(null),
    };
    // Whoever has seen the list stays where they are.
    if (!first) goTo({ view: "students" });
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
