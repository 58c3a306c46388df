// The files and choices on the Check view. Changing them never touches results that are already there.
import { signal } from "@preact/signals";
import type { InputFile } from "../../io/input-file.ts";
import { checkFileSizes } from "../../io/limits.ts";
import type { Problem } from "../../io/problem.ts";
import { attempt, type Check, type Inputs } from "../../worker/messages.ts";
import { saveCsv } from "../save-file.ts";
import { mainJob } from "./job.ts";
import { goTo, route } from "./route.ts";

export interface Draft {
  inputs: Inputs;
  check: Check;
}

export const draft = signal<Draft | null>(null);

/** The latest draft that had no problems, which the user can go back to. */
export const soundDraft = signal<Draft | null>(null);

/** Inputs that are still being checked. They are newer than the draft's. */
export const pendingInputs = signal<Inputs | null>(null);

const NO_INPUTS: Inputs = { files: [], columns: {}, model: {} };

export function latestInputs(): Inputs {
  return pendingInputs.value ?? draft.value?.inputs ?? NO_INPUTS;
}

export function showDraft(next: Draft): void {
  draft.value = next;
  if (next.check.problems.length === 0) soundDraft.value = next;
  if (route.value.view !== "check") goTo({ view: "check" });
}

async function check(inputs: Inputs): Promise<void> {
  pendingInputs.value = inputs;
  const checked = await mainJob.run("Reading your files", (service) => service.check(inputs));
  if (pendingInputs.value === inputs) pendingInputs.value = null;
  if (checked) showDraft({ inputs, check: checked });
}

export function changeInputs(change: Partial<Inputs>): Promise<void> {
  return check({ ...latestInputs(), ...change });
}

export function startWith(files: InputFile[]): Promise<void> {
  return check({ ...NO_INPUTS, files });
}

/** Files that cannot even be loaded. Null after showing why. */
function refuse(problems: Problem[]): null {
  showDraft({ inputs: NO_INPUTS, check: { cutsFile: null, columns: null, reading: null, problems } });
  return null;
}

async function load(chosen: File[]): Promise<InputFile[] | null> {
  const sizes = attempt(() => checkFileSizes(chosen.map(({ size }) => size)));
  if ("problems" in sizes) return refuse(sizes.problems);
  const files: InputFile[] = [];
  for (const file of chosen) {
    const buffer = await file.arrayBuffer().catch(() => null);
    if (!buffer) {
      const fix =
        "If it is a folder, choose the files inside it. If it is open in another program, close it there.";
      return refuse([{ file: file.name, message: "The browser could not open this.", fix }]);
    }
    files.push({ name: file.name, bytes: new Uint8Array(buffer) });
  }
  return files;
}

export async function openFiles(chosen: File[]): Promise<void> {
  const files = await load(chosen);
  if (files) await startWith(files);
}

/** A file replaces one of the same name, so a corrected copy keeps the choices made for the original. */
export async function addFiles(chosen: File[]): Promise<void> {
  const added = await load(chosen);
  if (!added) return;
  const kept = latestInputs().files.filter(({ name }) => !added.some((file) => file.name === name));
  await changeInputs({ files: [...kept, ...added] });
}

export function removeFile(unwanted: InputFile): Promise<void> {
  return changeInputs({ files: latestInputs().files.filter((file) => file !== unwanted) });
}

export async function downloadAccount(inputs: Inputs): Promise<void> {
  const text = await mainJob.run("Listing the rows", (service) => service.accountCsv(inputs));
  if (text !== null) saveCsv("exitcast-rows-to-check.csv", text);
}
