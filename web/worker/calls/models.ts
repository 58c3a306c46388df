// Saved models, and one student who is typed in.

import {
  type AboutModel,
  attempt,
  type Outcome,
  outcomeOf,
  type Result,
  run,
  type TypedResult,
  type TypedStudent,
} from "../../app/index.ts";
import type { InputFile } from "../../base/input-file.ts";
import { heldAnalysis } from "../held.ts";

export function openModel(model: InputFile): Promise<Outcome<Result<"about-model">>> {
  return outcomeOf(run({ task: "about-model", files: { model } }));
}

/** The fitted model, as if it had been saved and loaded. Null if it cannot be saved. */
export async function ownModel(timeColumn?: string): Promise<{ file: InputFile; about: AboutModel } | null> {
  const outcome = attempt(() => heldAnalysis().saveModel({ time: timeColumn }));
  if ("problems" in outcome || !outcome.value) return null;
  const file = { name: "The fitted model", bytes: new TextEncoder().encode(outcome.value) };
  return { file, about: (await run({ task: "about-model", files: { model: file } })).data };
}

export function typedStudent(student: TypedStudent, model?: InputFile): Promise<Outcome<TypedResult>> {
  return outcomeOf(run({ task: "typed-student", files: { model }, student }).then(({ data }) => data));
}
