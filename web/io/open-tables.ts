import { checkMappings } from "./check-mappings.ts";
import { knownHeaders, type ReadOptions } from "./columns.ts";
import { readCsvTable } from "./csv-table.ts";
import type { InputFile } from "./input-file.ts";
import { checkFileSizes, checkRowCount } from "./limits.ts";
import { type MappedTable, mapColumns } from "./mapping.ts";
import type { ProblemList } from "./problem-list.ts";

/** Finds each file's header and columns. Only input past the limits throws; the rest goes to `problems`. */
export function openTables(files: InputFile[], options: ReadOptions, problems: ProblemList): MappedTable[] {
  if (files.length === 0)
    problems.add({ message: "There is no cohort file.", fix: "Add a CSV file of test results." });
  checkFileSizes(files.map((file) => file.bytes.length));
  const known = knownHeaders(options);
  // In name order, so that the account does not depend on the order in which files were given.
  const sorted = files.toSorted((a, b) => a.name.localeCompare(b.name, "en"));
  const tables = problems.tryEach(sorted, (file) => readCsvTable(file, known));
  checkRowCount(tables.reduce((sum, table) => sum + table.mostRows, 0));
  const mapped = tables.map((table) => ({ table, mapping: mapColumns(table.headers, options) }));
  checkMappings(mapped, options, problems);
  return mapped;
}
