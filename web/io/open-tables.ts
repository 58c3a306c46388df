import { checkMappings } from "./check-mappings.ts";
import type { ReadOptions } from "./columns.ts";
import { readCsvTable } from "./csv-table.ts";
import type { InputFile, SkippedFile } from "./input-file.ts";
import { knownHeaders } from "./layouts/recognise.ts";
import { checkFileSizes } from "./limits.ts";
import { scoreColumnsOf } from "./mapping.ts";
import { type Parts, partsOf } from "./parts.ts";
import type { ProblemList } from "./problem-list.ts";

export interface OpenTables {
  results: Parts[];
  rosters: Parts[];
  /** Tables about something else, such as a workbook's sheet of notes. */
  unrelated: Parts[];
}

/** Finds each file's header and columns. Only input past the limits throws; the rest goes to `problems`. */
export function openTables(files: InputFile[], options: ReadOptions, problems: ProblemList): OpenTables {
  checkFileSizes(files.map((file) => file.bytes.length));
  const known = knownHeaders(options);
  // In name order, so that the account does not depend on the order in which files were given.
  const sorted = files.toSorted((a, b) => a.name.localeCompare(b.name, "en"));
  const tables = problems.tryEach(sorted, (file) => readCsvTable(file, known));

  const all = tables.map((table) => partsOf(table, options));
  const someHaveScores = all.some(([{ mapping }]) => scoreColumnsOf(mapping).length > 0);
  const opened: OpenTables = { results: [], rosters: [], unrelated: [] };
  for (const parts of all) opened[kindOf(parts, someHaveScores, options)].push(parts);
  if (opened.results.length === 0 && tables.length === files.length) {
    problems.add({ message: "There is no file of test results.", fix: "Add a CSV file or a workbook." });
  }
  checkMappings(opened, options, problems);
  return opened;
}

/** A table that may be results with an unfamiliar header stays among the results, so that the user is asked. */
function kindOf(
  [{ table, mapping }]: Parts,
  someHaveScores: boolean,
  options: ReadOptions,
): keyof OpenTables {
  if (options.rosters?.includes(table.file)) return "rosters";
  if (!someHaveScores || scoreColumnsOf(mapping).length > 0) return "results";
  if (!mapping.has("student")) return "unrelated";
  return mapping.has("entry") || mapping.has("exit_date") || !mapping.has("grade") ? "rosters" : "results";
}

export function skippedTables({ unrelated }: OpenTables): SkippedFile[] {
  return unrelated.map(([{ table }]) => ({
    name: table.file,
    reason: "It has no column of student ids and none of scores.",
  }));
}
