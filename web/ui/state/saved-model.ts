import { signal } from "@preact/signals";
import type { AboutModel } from "../../analysis/students/results.ts";
import type { Settings } from "../../app/request.ts";
import type { InputFile } from "../../base/input-file.ts";
import type { Problem } from "../../base/problem.ts";
import { isDocument } from "../../io/formats/packed/file-names.ts";
import type { PickedFile } from "../picked-files.ts";
import { Job } from "./job.ts";

/** The saved model that files are forecast with, in place of a fit of their own. */
export const loadedModel = signal<{ file: InputFile; about: AboutModel; settings: Settings } | null>(null);

/** Why a model could not be loaded or saved. */
export const modelProblems = signal<Problem[]>([]);

// A job of its own, so that adding files at once does not cancel it.
const job = new Job();
let loading: Promise<unknown> = Promise.resolve();

/** False if the file is no sound model. Any earlier one then stays. */
export function loadModel(file: InputFile): Promise<boolean> {
  const loaded = job
    .runLightly("Opening the model", async (service) => await service.openModel(file))
    .then((outcome) => {
      modelProblems.value = outcome && "problems" in outcome ? outcome.problems : [];
      if (!outcome || "problems" in outcome) return false;
      loadedModel.value = { file, about: outcome.value.data, settings: outcome.value.settings };
      return true;
    });
  loading = loaded;
  return loaded;
}

/** Loads any model among the files, and returns the others. Null if a model was refused. */
export async function takeModel(picked: PickedFile[]): Promise<PickedFile[] | null> {
  const models = picked.filter(({ path, inFolder }) => !inFolder && isDocument(path));
  await loading;
  if (models.length > 1) {
    modelProblems.value = [
      { file: models[1].path, message: `${models[0].path} was added too.`, fix: "Add one model at a time." },
    ];
    return null;
  }
  for (const { path, file } of models) {
    const buffer = await file?.arrayBuffer().catch(() => null);
    if (!(await loadModel({ name: path, bytes: new Uint8Array(buffer ?? new ArrayBuffer(0)) }))) return null;
  }
  return picked.filter((file) => !models.includes(file));
}
