// What can be saved from a set of results.

import { signal } from "@preact/signals";
import { SUMMARIES, type Summary } from "../../analysis/planning/summary-tables.ts";
import type { Outcome } from "../../app/outcome.ts";
import { PREPARING } from "../../app/request.ts";
import type { TableFormat, TableRequest } from "../../app/tables.ts";
import type { Order } from "../../worker/calls/saving.ts";
import { ownPage } from "../own-page.ts";
import { listSlug } from "../wording/lists.ts";
import { choices } from "./choices.ts";
import { reportFailure } from "./failure.ts";
import type { Job } from "./job.ts";
import { saveMade } from "./made-file.ts";
import { releaseSettings } from "./planning.ts";
import { exportName, listName, type Results } from "./results.ts";
import type { RunningWorker } from "./worker.ts";

/** The worker of each file that is still being written. */
const writers: RunningWorker[] = [];

/** Unlike other jobs, it runs in the worker that holds the results, which cancelling must not end. */
export const tableJob: Pick<Job, "progress" | "cancel"> = {
  progress: signal(null),
  cancel() {
    for (const { service } of writers) service.stopWriting();
  },
};

/** With the choices that are in force. */
export async function make(results: Results, order: Order): Promise<Outcome<Blob | null> | null> {
  const { worker, inputs } = results;
  // A school that these results lack was chosen for other files.
  const settings = { ...inputs, ...choices.value, caseload: releaseSettings(results).caseload };
  writers.push(worker);
  tableJob.progress.value = { stage: PREPARING, fraction: null };
  worker.onProgress = (progress) => {
    tableJob.progress.value = progress;
  };
  const outcome = await Promise.race([worker.service.make(order, settings), worker.ended]).catch(
    reportFailure,
  );
  writers.splice(writers.indexOf(worker), 1);
  if (writers.length === 0) tableJob.progress.value = null;
  return outcome ?? null;
}

export async function download(results: Results, name: string, order: Order): Promise<void> {
  saveMade(name, await make(results, order));
}

export function downloadExport(results: Results, of: TableRequest, format: TableFormat = "csv"): void {
  const isSummary = ["planning", "staffing", ...SUMMARIES].includes(of.table);
  const name = (isSummary ? exportName : listName)(results.report, of.table, format);
  download(results, name, { task: "table", of, form: format });
}

export function downloadRoster(results: Results, students: Int32Array, format: TableFormat): void {
  const name = listName(results.report, listSlug(results.roster), format);
  download(results, name, { task: "table", of: { table: "students", students }, form: format });
}

export function downloadSummary(results: Results, table: Summary | "planning"): void {
  downloadExport(results, { table }, table === "planning" ? "xlsx" : "csv");
}

export function downloadModel(results: Results): void {
  download(results, exportName(results.report, "model", "json"), { task: "share", form: "model" });
}

export function downloadTeachersCopy(results: Results): void {
  const name = exportName(results.report, "for-teachers", "html");
  download(results, name, { task: "share", form: "page", given: ownPage() });
}
