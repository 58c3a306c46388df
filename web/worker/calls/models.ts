// Saved models, and one student who is typed in.

import type { AboutModel } from "../../analysis/report/results.ts";
import { aboutModel } from "../../analysis/saved/about.ts";
import { readModel } from "../../analysis/saved/read-model.ts";
import { analyseTyped, type TypedResult, type TypedStudent } from "../../app/typed-student.ts";
import type { InputFile } from "../../base/input-file.ts";
import { loadEngine } from "../../engine/engine.ts";
import { analysed } from "../held.ts";
import { attempt, type Outcome } from "../messages.ts";

export function openModel(file: InputFile): Outcome<AboutModel> {
  return attempt(() => aboutModel(readModel(file)));
}

export function modelText(timeColumn?: string): Outcome<string> {
  return attempt(() => {
    const text = analysed().saveModel(timeColumn);
    if (text === null) throw new Error("This analysis has no model.");
    return text;
  });
}

/** The fitted model, as if it had been saved and loaded. Null if it cannot be saved. */
export function ownModel(timeColumn?: string): { file: InputFile; about: AboutModel } | null {
  const outcome = modelText(timeColumn);
  if ("problems" in outcome) return null;
  const file = { name: "The fitted model", bytes: new TextEncoder().encode(outcome.value) };
  return { file, about: aboutModel(readModel(file)) };
}

export async function typedStudent(typed: TypedStudent, model?: InputFile): Promise<Outcome<TypedResult>> {
  const engine = await loadEngine();
  return attempt(() => analyseTyped(engine, typed, model ? readModel(model) : null));
}
