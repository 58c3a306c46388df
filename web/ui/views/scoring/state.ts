import { computed, signal } from "@preact/signals";
import type { InputFile } from "../../../base/input-file.ts";
import type { Problem } from "../../../base/problem.ts";
import type { Inputs, Outcome } from "../../../worker/messages.ts";
import type { ScoringRequest, ScoringResults } from "../../../worker/test-scoring.ts";
import { Job } from "../../state/job.ts";

/** What the user has chosen so far. An empty string is "none". */
export interface Form {
  task: ScoringRequest["task"];
  responses: InputFile | null;
  items: InputFile | null;
  method: "calibrate" | "guessing" | "supplied";
  scales: string;
  levels: "" | "elpa21" | "file";
  cuts: InputFile | null;
  grade: string;
  cohort: Inputs | null;
  priorYears: string;
  reliability: string;
}

export const EMPTY_FORM: Form = {
  task: "scores",
  responses: null,
  items: null,
  method: "calibrate",
  scales: "",
  levels: "",
  cuts: null,
  grade: "",
  cohort: null,
  priorYears: "1",
  reliability: "",
};

export const form = signal(EMPTY_FORM);
export const scoringResults = signal<ScoringResults | null>(null);
export const scoringProblems = signal<Problem[]>([]);
export const scoringJob = new Job();

const numberOrNone = (text: string): number | undefined => (text === "" ? undefined : Number(text));

/** Null until every file that is needed has been chosen. */
export const request = computed((): ScoringRequest | null => {
  const { task, responses, items, method, scales, levels, cuts, grade, cohort, priorYears, reliability } =
    form.value;
  if (task === "scaleGrowth") {
    return (
      cohort && {
        task,
        inputs: cohort,
        priorYears: Number(priorYears),
        reliability: numberOrNone(reliability),
      }
    );
  }
  if (!responses || !items || (task === "scores" && levels === "file" && !cuts)) return null;
  return {
    task,
    responses,
    items,
    itemsAreCalibrated: method === "supplied",
    guessing: method === "guessing",
    scales,
    cuts: levels === "file" ? cuts : levels || null,
    grade: numberOrNone(grade),
  };
});

/** Results never outlive the choices that they came from. */
export function change(changes: Partial<Form>): void {
  scoringJob.cancel();
  form.value = { ...form.value, ...changes };
  scoringResults.value = null;
  scoringProblems.value = [];
}

export async function run(): Promise<void> {
  const asked = request.value;
  change({});
  if (!asked) {
    scoringProblems.value = [{ message: "A file is still missing.", fix: "Choose each of the files above." }];
    return;
  }
  const outcome = await scoringJob.run<Outcome<ScoringResults>>("Reading the files", (service) =>
    service.testScoring(asked),
  );
  if (!outcome) return;
  if ("problems" in outcome) scoringProblems.value = outcome.problems;
  else scoringResults.value = outcome.value;
}
