import { signal } from "@preact/signals";
import { parseScale, SCALE_ADVICE, type Scale } from "../../../analysis/irt/scales.ts";
import { attempt, type Outcome } from "../../../app/outcome.ts";
import type { InputFile } from "../../../base/input-file.ts";
import { InputError, type Problem } from "../../../base/problem.ts";
import { quote } from "../../../base/wording.ts";
import { DEFAULT_TEST } from "../../../standards/known-tests.ts";
import type { ScoringRequest, ScoringResults } from "../../../worker/calls/scoring.ts";
import type { Inputs } from "../../../worker/messages.ts";
import { Job } from "../../state/job.ts";

/** What the user has chosen so far. An empty string is "none". */
export interface Form {
  task: "scores" | "growth" | "scaleGrowth";
  responses: InputFile | null;
  items: InputFile | null;
  method: "calibrate" | "guessing" | "supplied";
  scales: string;
  levels: "" | "builtIn" | "file";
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
function requestFrom(chosen: Form): ScoringRequest | null {
  const { task, responses, items, method, scales, levels, cuts, grade, cohort, priorYears, reliability } =
    chosen;
  if (task === "scaleGrowth") {
    return (
      cohort && {
        task: "sgp",
        inputs: cohort,
        priorYears: Number(priorYears),
        reliability: numberOrNone(reliability),
      }
    );
  }
  if (!responses || !items || (task === "scores" && levels === "file" && !cuts)) return null;
  const files = { responses, [method === "supplied" ? "items" : "design"]: items };
  const guessing = method === "guessing";
  if (task === "growth") return { task: "sgp", files, guessing };
  return {
    task: "score",
    files: { ...files, cuts: (levels === "file" && cuts) || undefined },
    settings: { test: levels === "builtIn" ? DEFAULT_TEST.id : undefined },
    guessing,
    scales: scales
      .split(";")
      .filter((text) => text.trim())
      .map(readScale),
    grade: numberOrNone(grade),
  };
}

function readScale(text: string): Scale {
  const scale = parseScale(text);
  if (!scale) throw new InputError({ message: `${quote(text)} is not a scale.`, fix: SCALE_ADVICE });
  return scale;
}

/** Results never outlive the choices that they came from. */
export function change(changes: Partial<Form>): void {
  scoringJob.cancel();
  form.value = { ...form.value, ...changes };
  scoringResults.value = null;
  scoringProblems.value = [];
}

export async function run(): Promise<void> {
  change({});
  const request = attempt(() => requestFrom(form.value));
  if ("problems" in request) {
    scoringProblems.value = request.problems;
    return;
  }
  const asked = request.value;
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
