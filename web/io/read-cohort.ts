import type { ReadAccount } from "./account.ts";
import { assembleCohort } from "./assemble-cohort.ts";
import type { Cohort } from "./cohort.ts";
import type { ReadOptions } from "./columns.ts";
import { selectHistories } from "./histories.ts";
import type { InputFile } from "./input-file.ts";
import { Ledger } from "./ledger.ts";
import { openTables } from "./open-tables.ts";
import { InputError } from "./problem.ts";
import { ProblemList } from "./problem-list.ts";
import { readingNotes } from "./reading-notes.ts";
import { readRecords } from "./records.ts";
import { readSheet } from "./sheet.ts";
import { Source } from "./source.ts";
import { countOf } from "./wording.ts";

export { type ColumnInspection, inspectColumns } from "./inspect-columns.ts";
export type { InputFile, ReadOptions };

/** Bytes to tables, to mapped columns, to records, to a cohort. Bad input throws an `InputError`. */
export function readCohort(
  files: InputFile[],
  options: ReadOptions = {},
): { cohort: Cohort; account: ReadAccount } {
  const problems = new ProblemList();
  const ledger = new Ledger();

  const tables = openTables(files, options, problems);
  problems.throwIfAny();

  const sheets = tables.map((table) => readSheet(table, problems, ledger));
  const source = new Source(sheets, problems, ledger);
  const records = readRecords(source, options.covariates ?? []);
  problems.throwIfAny();

  for (const note of readingNotes(records, source)) ledger.note(note);
  const cohort = assembleCohort(records, selectHistories(records, source));
  const account = ledger.account(sheets, records.student.labels.length, cohort.studentIds.length);
  if (account.rowsUsed === 0) throw nothingToUse(account);
  return { cohort, account };
}

function nothingToUse({ files, reasons }: ReadAccount): InputError {
  const why = reasons.map(({ reason, rows }) => `${reason} (${countOf(rows, "row")}).`).join(" ");
  return new InputError({
    file: files.length === 1 ? files[0].name : undefined,
    message: why ? `Every row was left out. ${why}` : "There are no rows below the header.",
    fix: "Add a row for each student's test in each year.",
  });
}
