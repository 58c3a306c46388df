// The tables that can be saved from an analysis.

import type { Progress } from "../analysis/design/options.ts";
import { staffingTable } from "../analysis/planning/staffing.ts";
import {
  markedIfSimulated,
  SUMMARIES,
  type Summary,
  sharedNotes,
  summaryTable,
} from "../analysis/planning/summary-tables.ts";
import { classifyCohort } from "../analysis/rules/classify.ts";
import { fieldsOf } from "../analysis/students/fields.ts";
import {
  classificationsCsv,
  forecastsCsv,
  particularsOf,
  ruleComparisonCsv,
  WHAT_IF_HEADER,
} from "../analysis/students/student-exports.ts";
import { exportedSheet, readableSheet } from "../analysis/students/student-sheets.ts";
import { forecastsIn } from "../analysis/students/student-table.ts";
import { mapped, type Sequence } from "../base/sequence.ts";
import { everyIndex } from "../base/typed-arrays.ts";
import { enrolledStudents } from "../cohort/enrollment.ts";
import { lastRowsOf } from "../cohort/students.ts";
import { csvPieces, type NamedTable } from "../io/formats/write-csv.ts";
import { workbookPieces } from "../io/formats/write-workbook.ts";
import type { Composite } from "../standards/what-if.ts";
import type { Analysis } from "./analysis.ts";
import { type ReleaseSettings, releaseOf } from "./release.ts";
import { PREPARING } from "./request.ts";

export type TableFormat = "csv" | "xlsx";

interface PlanningRequest extends ReleaseSettings {
  /** `planning` is every summary. */
  table: Summary | "planning" | "students" | "staffing";
  /**
   * They point into the report's. By default a roster has the current ones. A summary has everyone, and a filter
   * for it should keep past students too.
   */
  students?: Int32Array;
}

/** `table` also names the file. */
export type TableRequest =
  { table: "forecasts" | "levels" } | { table: "rule-differences"; composite: Composite } | PlanningRequest;

/** While a what-if is in force, every row of every table says so. */
export function markedIfWhatIf({ report: { whatIf } }: Analysis, table: NamedTable): NamedTable {
  if (whatIf === null) return table;
  const { header, rows } = table;
  return {
    ...table,
    header: [...header, WHAT_IF_HEADER],
    rows: { length: rows.length, [Symbol.iterator]: () => mapped(rows, (row) => [...row, whatIf]) },
  };
}

export function planningTables(analysis: Analysis, request: PlanningRequest): NamedTable[] {
  return plainTables(analysis, request).map((table) => markedIfWhatIf(analysis, table));
}

function plainTables(analysis: Analysis, request: PlanningRequest): NamedTable[] {
  const { report } = analysis;
  const { table, students } = request;
  if (table === "students")
    return [
      exportedSheet(
        report,
        fieldsOf(report, request.longTermYears),
        students ?? enrolledStudents(report.students),
      ),
    ];
  const release = releaseOf(analysis, request, students);
  if (table === "staffing") return [markedIfSimulated(release, staffingTable(release))];
  if (table !== "planning") return [summaryTable(release, table)];
  return SUMMARIES.map((kind) => summaryTable(release, kind)).filter(
    ({ rows }, at) => at === 0 || rows.length > 0,
  );
}

/** A list of students opens with what the screen shows, and has the full detail after it. A summary ends with its notes. */
export function workbookSheets(analysis: Analysis, request: PlanningRequest): NamedTable[] {
  const tables = planningTables(analysis, request);
  const { report } = analysis;
  const { table, longTermYears, students = enrolledStudents(report.students) } = request;
  if (table === "students")
    return [
      markedIfWhatIf(analysis, readableSheet(report, fieldsOf(report, longTermYears), students)),
      ...tables,
    ];
  if (table === "staffing") return tables;
  const notes = sharedNotes(releaseOf(analysis, request), table === "planning" ? SUMMARIES : [table]);
  return [...tables, { name: "About", header: ["note"], rows: notes.map((note) => [note]) }];
}

/** The file, in pieces. A CSV file holds one table. */
export function writeTable(
  analysis: Analysis,
  request: TableRequest,
  format: TableFormat,
  progress?: Progress,
): Iterable<string | Uint8Array> {
  const { engine, report, observed, compareRules } = analysis;
  const { cohort } = observed;
  const particulars = particularsOf(cohort, report.whatIf);
  switch (request.table) {
    case "forecasts": {
      const entries = withProgress(everyIndex(report.students.count), progress);
      return forecastsCsv(forecastsIn(report.students, entries), particulars);
    }
    case "levels":
      return classificationsCsv(
        withProgress(classifyCohort(engine, cohort, lastRowsOf(cohort)), progress),
        particulars,
      );
    case "rule-differences":
      return ruleComparisonCsv(compareRules(request.composite), particularsOf(cohort));
    default: {
      const tables = (format === "csv" ? planningTables : workbookSheets)(analysis, request).map((table) => ({
        ...table,
        rows: withProgress(table.rows, progress),
      }));
      return format === "csv" ? csvPieces(tables[0].header, tables[0].rows) : workbookPieces(tables);
    }
  }
}

function withProgress<Item>(items: Sequence<Item>, progress?: Progress): Sequence<Item> {
  return {
    length: items.length,
    *[Symbol.iterator]() {
      let done = 0;
      for (const item of items) {
        progress?.(PREPARING, done++ / items.length);
        yield item;
      }
    },
  };
}
