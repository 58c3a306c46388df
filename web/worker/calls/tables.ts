// The tables that can be downloaded from the results.

import { rosterTable } from "../../analysis/report/planning/roster-table.ts";
import { SUMMARIES, summaryTable } from "../../analysis/report/planning/summary-tables.ts";
import {
  classificationsCsv,
  forecastsCsv,
  particularsOf,
  ruleComparisonCsv,
} from "../../analysis/report/student-exports.ts";
import type { StudentSummary } from "../../analysis/report/student-table.ts";
import { studentAt } from "../../analysis/report/student-table.ts";
import { type Sequence, sequenceOf } from "../../base/sequence.ts";
import { csvPieces, type NamedTable } from "../../io/formats/write-csv.ts";
import { workbookPieces } from "../../io/formats/write-workbook.ts";
import { analysed } from "../held.ts";
import { attempt, type Outcome, PREPARING, type TableFormat, type TableRequest } from "../messages.ts";
import { reportProgress } from "../progress.ts";
import { writeBlob } from "../write-blob.ts";

export { settle, stopWriting } from "../write-blob.ts";

type Pieces = Iterable<string | Uint8Array>;

function reported<Item>(items: Sequence<Item>): Sequence<Item> {
  return {
    length: items.length,
    *[Symbol.iterator]() {
      let done = 0;
      for (const item of items) {
        reportProgress(PREPARING, done++ / items.length);
        yield item;
      }
    },
  };
}

/** For each student who has one. */
function* eachOf<Item>(itemOf: (student: StudentSummary) => Item | null): Generator<Item> {
  const { students } = analysed().report;
  for (const student of reported(sequenceOf(students.count, (index) => studentAt(students, index)))) {
    const item = itemOf(student);
    if (item) yield item;
  }
}

/** A CSV file holds one table. */
function written(tables: NamedTable[], format: TableFormat): Pieces {
  const told = tables.map((table) => ({ ...table, rows: reported(table.rows) }));
  return format === "csv" ? csvPieces(told[0].header, told[0].rows) : workbookPieces(told);
}

function piecesOf(request: TableRequest, format: TableFormat): Pieces {
  const { report, findings, compareRules } = analysed();
  const particulars = particularsOf(findings.observed.cohort);
  switch (request.table) {
    case "forecasts":
      return forecastsCsv(
        eachOf(({ forecast }) => forecast),
        particulars,
      );
    case "levels":
      return classificationsCsv(
        eachOf(({ id, grade, year, profile }) => profile && { student: id, grade, year, profile }),
        particulars,
      );
    case "rule-differences":
      return ruleComparisonCsv(compareRules(request.composite), particulars);
    case "students":
    case "long-term":
      return written([rosterTable(report, request.students, request.longTermYears)], format);
    default: {
      const kinds = request.table === "planning" ? SUMMARIES : [request.table];
      return written(
        kinds.map((kind) => summaryTable(report, kind, request.smallestGroup)),
        format,
      );
    }
  }
}

/** The value is null if the writing was stopped. */
export async function table(request: TableRequest, format: TableFormat): Promise<Outcome<Blob | null>> {
  const pieces = attempt(() => piecesOf(request, format));
  return "problems" in pieces ? pieces : { value: await writeBlob(pieces.value) };
}
