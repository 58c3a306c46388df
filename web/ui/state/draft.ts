// The files and choices on the Files view. Changing them leaves all but the largest results in place.

import { signal } from "@preact/signals";
import { PREPARING, READING, type Settings } from "../../app/request.ts";
import type { Check } from "../../app/tasks/files.ts";
import type { InputFile } from "../../base/input-file.ts";
import type { Problem } from "../../base/problem.ts";
import { CLASS_RESULTS } from "../../io/class/class-tables.ts";
import type { ColumnChoices } from "../../io/columns/columns.ts";
import { mappingCsv } from "../../io/columns/saved-mapping.ts";
import type { Order } from "../../worker/calls/saving.ts";
import type { Inputs } from "../../worker/messages.ts";
import { stored } from "../../worker/stored-files.ts";
import { saveCsv } from "../save-file.ts";
import { mainJob } from "./job.ts";
import { withoutLapsed } from "./lapsed-choices.ts";
import { saveMade } from "./made-file.ts";
import { goTo, route } from "./route.ts";
import type { RunningWorker } from "./worker.ts";

export interface Draft {
  inputs: Inputs;
  check: Check;
}

export const draft = signal<Draft | null>(null);

/** The latest draft that had no problems, which the user can go back to. */
export const soundDraft = signal<Draft | null>(null);

/** Inputs that are still being checked. They are newer than the draft's. */
export const pendingInputs = signal<Inputs | null>(null);

const NO_INPUTS: Inputs = { files: [], model: {} };

export function latestInputs(): Inputs {
  return pendingInputs.value ?? draft.value?.inputs ?? NO_INPUTS;
}

/** Those of simulated students. Real children are never added to them. */
const exampleFiles = new WeakSet<Inputs["files"]>();

/** The user's own work, while an example is showing. */
let setAside = NO_INPUTS;

export function isSetAside(): boolean {
  return exampleFiles.has(latestInputs().files);
}

export function ownInputs(): Inputs {
  return isSetAside() ? setAside : latestInputs();
}

export function clearDraft(): void {
  mainJob.cancel();
  takeReader(null);
  setAside = NO_INPUTS;
  for (const inputs of [pendingInputs, draft, soundDraft]) inputs.value = null;
}

/** Whether the user can put them right where they are. */
export function areShownHere(problems: Problem[]): boolean {
  const { view } = route.value;
  const isInGrid = ({ file, row }: Problem) => file === CLASS_RESULTS && row !== undefined;
  return (
    view === "check" ||
    view === "models" ||
    (view === "class" && problems.length > 0 && problems.every(isInGrid))
  );
}

export function showDraft(next: Draft): void {
  if (next.check.reading?.simulated) exampleFiles.add(next.inputs.files);
  draft.value = next;
  if (next.check.problems.length === 0) soundDraft.value = next;
  else if (!areShownHere(next.check.problems)) goTo({ view: "check" });
}

/** The worker that read the latest sound draft, so that the analysis need not read the files again. */
let reader: (Draft & { worker: RunningWorker }) | null = null;

/** The caller takes over the worker, and must end it. One that has read other inputs is ended here. */
export function takeReader(inputs: Inputs | null): typeof reader {
  const taken = reader;
  reader = null;
  if (taken?.inputs === inputs) return taken;
  taken?.worker.end();
  return null;
}

export async function checkWith(service: RunningWorker["service"], inputs: Inputs): Promise<Draft> {
  const check = await service.check(inputs);
  const renewed = withoutLapsed(inputs, check);
  return renewed ? checkWith(service, renewed) : { inputs, check };
}

export async function checkInputs(inputs: Inputs): Promise<void> {
  pendingInputs.value = inputs;
  takeReader(null);
  const finished = await mainJob.runAndKeep(READING, (service) => checkWith(service, inputs));
  if (pendingInputs.value === inputs) pendingInputs.value = null;
  if (!finished) return;
  const { worker, value: checked } = finished;
  if (checked.check.problems.length === 0) reader = { ...checked, worker };
  else worker.end();
  showDraft(checked);
}

export function changeInputs(change: Partial<Inputs>): Promise<void> {
  return checkInputs({ ...latestInputs(), ...change });
}

export function exampleInputs(files: InputFile[], settings: Settings): Inputs {
  setAside = ownInputs();
  const inputs = { ...NO_INPUTS, ...settings, files: files.map(stored) };
  exampleFiles.add(inputs.files);
  return inputs;
}

export async function downloadFromFiles(name: string, order: Order, inputs = latestInputs()): Promise<void> {
  saveMade(name, await mainJob.run(PREPARING, async (service) => await service.make(order, inputs)));
}

export function downloadAccount(inputs: Inputs): Promise<void> {
  return downloadFromFiles("exitcast-rows-to-check.csv", { task: "account", form: "csv" }, inputs);
}

export function downloadMapping(columns: ColumnChoices): void {
  saveCsv("exitcast-columns.csv", mappingCsv(columns));
}

export function downloadCuts(inputs: Inputs): Promise<void> {
  return downloadFromFiles("exitcast-cuts.csv", { task: "cuts", form: "csv" }, inputs);
}
