// What can be saved from a set of results.

import { signal } from "@preact/signals";
import { SUMMARIES, type Summary } from "../../analysis/planning/summary-tables.ts";
import { PREPARING } from "../../app/request.ts";
import type { TableFormat, TableRequest } from "../../app/tables.ts";
import { pageWithModel } from "../../io/formats/page-with-model.ts";
import type { NamedTable } from "../../io/formats/write-csv.ts";
import { ownPage } from "../own-page.ts";
import { saveCsv, saveFile, WORKBOOK } from "../save-file.ts";
import { choices } from "./choices.ts";
import { failure, reportFailure } from "./failure.ts";
import type { Job } from "./job.ts";
import { releaseSettings } from "./planning.ts";
import { exportName, listName, type Results } from "./results.ts";
import { modelProblems } from "./saved-model.ts";
import { settingsForTeachers } from "./settings-file.ts";
import type { RunningWorker } from "./worker.ts";

/** The worker of each table that is still being written. */
const writers: RunningWorker[] = [];

/** Unlike other jobs, it runs in the worker that holds the results, which cancelling must not end. */
export const tableJob: Pick<Job, "progress" | "cancel"> = {
  progress: signal(null),
  cancel() {
    for (const { service } of writers) service.stopWriting();
  },
};

export async function downloadExport(
  results: Results,
  request: TableRequest,
  format: TableFormat = "csv",
): Promise<void> {
  const { worker, report } = results;
  writers.push(worker);
  tableJob.progress.value = { stage: PREPARING, fraction: null };
  worker.onProgress = (progress) => {
    tableJob.progress.value = progress;
  };
  const outcome = await Promise.race([worker.service.table(request, format), worker.ended]).catch(
    reportFailure,
  );
  writers.splice(writers.indexOf(worker), 1);
  if (writers.length === 0) tableJob.progress.value = null;
  if (outcome && "problems" in outcome) failure.value = { refused: outcome.problems };
  if (!outcome || "problems" in outcome || !outcome.value) return;
  const isSummary = ["planning", ...SUMMARIES].includes(request.table);
  const name = (isSummary ? exportName : listName)(report, request.table, format);
  if (format === "csv") saveCsv(name, outcome.value);
  else saveFile(name, outcome.value, WORKBOOK);
}

/** For tables that the page has made itself. */
export function downloadWorkbook({ worker }: Results, name: string, tables: NamedTable[]): void {
  // As arrays, which can be posted.
  const sheets = tables.map((table) => ({ ...table, rows: [...table.rows] }));
  worker.service.workbook(sheets).then((file) => file && saveFile(name, file, WORKBOOK), reportFailure);
}

export function downloadRoster(
  results: Results,
  students: Int32Array,
  format: TableFormat,
  table: "students" | "long-term" = "students",
): void {
  downloadExport(results, { table, students, longTermYears: choices.value.longTermYears }, format);
}

export function downloadSummary(results: Results, table: Summary | "planning"): void {
  downloadExport(results, { table, ...releaseSettings(results) }, table === "planning" ? "xlsx" : "csv");
}

export function downloadModel(results: Results, as: "model" | "page"): void {
  results.worker.service.modelText(results.inputs.time).then((outcome) => {
    modelProblems.value = "problems" in outcome ? outcome.problems : [];
    if ("problems" in outcome) return;
    if (as === "model")
      saveFile(exportName(results.report, "model", "json"), outcome.value, "application/json");
    else
      saveFile(
        exportName(results.report, "for-teachers", "html"),
        pageWithModel(ownPage(), outcome.value, settingsForTeachers()),
        "text/html",
      );
  }, reportFailure);
}
