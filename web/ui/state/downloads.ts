// What can be saved from a set of results.
import { signal } from "@preact/signals";
import type { Summary } from "../../analysis/planning/summary-tables.ts";
import { pageWithModel } from "../../io/page-with-model.ts";
import type { TableFormat } from "../../worker/messages.ts";
import { ownPage } from "../own-page.ts";
import { saveCsv, saveFile, WORKBOOK } from "../save-file.ts";
import { reportFailure } from "./failure.ts";
import { longTermYears, smallestGroup } from "./preferences.ts";
import { exportName, type Results } from "./results.ts";
import { modelProblems } from "./saved-model.ts";
import { markSaved } from "./unsaved.ts";

/** How many tables the worker is still writing. A state's roster takes seconds. */
export const tablesUnderWay = signal(0);

function saveTable(results: Results, what: string, table: Promise<string | Uint8Array>): void {
  tablesUnderWay.value++;
  Promise.race([table, results.worker.ended])
    .finally(() => tablesUnderWay.value--)
    .then((content) => {
      if (content === null) return;
      if (typeof content === "string") saveCsv(exportName(results.report, what, "csv"), content);
      else saveFile(exportName(results.report, what, "xlsx"), content, WORKBOOK);
      markSaved(results);
    }, reportFailure);
}

export function downloadExport(results: Results, kind: "forecasts" | "levels"): void {
  const { service } = results.worker;
  saveTable(results, kind, kind === "forecasts" ? service.forecastsCsv() : service.levelsCsv());
}

export function downloadRoster(
  results: Results,
  students: number[],
  format: TableFormat,
  what = "students",
): void {
  saveTable(results, what, results.worker.service.roster(students, longTermYears.value, format));
}

export function downloadSummary(results: Results, kind: Summary | "planning"): void {
  const { service } = results.worker;
  const smallest = smallestGroup.value;
  saveTable(
    results,
    kind,
    kind === "planning" ? service.summaryWorkbook(smallest) : service.summaryCsv(kind, smallest),
  );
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
        pageWithModel(ownPage(), outcome.value),
        "text/html",
      );
    markSaved(results);
  }, reportFailure);
}
