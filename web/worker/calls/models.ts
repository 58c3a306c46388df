import { type Outcome, outcomeOf, type Result, run } from "../../app/index.ts";
import type { InputFile } from "../../base/input-file.ts";
import { lastingHost } from "../requests.ts";

export async function openModel(model: InputFile): Promise<Outcome<Result<"about-model">>> {
  return outcomeOf(run({ task: "about-model", files: { model } }, await lastingHost()));
}
