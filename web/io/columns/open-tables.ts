import type { InputFile, SkippedFile } from "../../base/input-file.ts";
import { ProblemList } from "../../base/problem-list.ts";
import { readCsvTable } from "../formats/csv-table.ts";
import { checkFileSizes } from "../formats/limits.ts";
import { isAmong, LEFT_OUT_BY_CHOICE } from "../formats/packed/file-names.ts";
import { findColumns } from "../formats/table.ts";
import type { ReadOptions } from "./columns.ts";
import { namesTeacher } from "./filter-columns.ts";
import { carriedOver, headerSetOf, stemsOf } from "./header-sets.ts";
import { knownHeaders } from "./layouts/recognise.ts";
import { scoreColumnsOf } from "./mapping.ts";
import { type OpenTables, type Parts, partsOf } from "./parts.ts";

/** Finds each file's header and columns. Only input past the limits throws; the rest goes to `problems`. */
export function openTables(files: InputFile[], options: ReadOptions, problems: ProblemList): OpenTables {
  checkFileSizes(files.map((file) => file.bytes.length));
  const known = knownHeaders(options);
  // In name order, so that the account does not depend on the order in which files were given.
  const sorted = files.filter(({ name }) => !isAmong(name, options.skipFiles)).sort(byName);
  const tables = problems.tryEach(sorted, (file) => readCsvTable(file, known));

  for (const file of options.enrollment ?? []) {
    if (files.some(({ name }) => isAmong(name, [file]))) continue;
    problems.add({
      file,
      message: "This is named as this year's roster, but is not among the files.",
      fix: "Add it, or check the spelling.",
    });
  }

  const sets = tables.map(({ headers }) => headerSetOf(headers));
  const columnsByHeaderSet = carriedOver(options.columnsByHeaderSet, sets, (set, choices) => {
    const { headers } = tables[sets.indexOf(set)];
    const has = (header: string) => findColumns([...headers, ...stemsOf(headers)], header).length > 0;
    const chosen = Object.values(choices).filter((header) => typeof header === "string");
    return chosen.length > 0 && chosen.every(has);
  });
  const all = tables.map((table) => partsOf(table, { ...options, columnsByHeaderSet }));
  const listsEveryone = carriedOver(
    options.listsEveryone,
    sets,
    (set) => scoreColumnsOf(all[sets.indexOf(set)][0].mapping).length === 0,
  );
  const someHaveScores = all.some(([{ mapping }]) => scoreColumnsOf(mapping).length > 0);
  const opened: OpenTables = { results: [], rosters: [], unrelated: [] };
  for (const parts of all) {
    const [first] = parts;
    first.isEnrollment =
      isAmong(first.table.file, options.enrollment) || listsEveryone[headerSetOf(first.table.headers)];
    opened[kindOf(parts, someHaveScores, options)].push(parts);
  }
  if (opened.results.length === 0 && tables.length === sorted.length) {
    problems.add({ message: "There is no file of test results.", fix: "Add a CSV file or a workbook." });
  }
  return opened;
}

function byName(a: InputFile, b: InputFile): number {
  return a.name.localeCompare(b.name, "en");
}

/** The tables that the user left out, where they can be read at all, so that their rows can be listed. */
export function openSkippedTables(files: InputFile[], options: ReadOptions): Parts[] {
  const skipped = files.filter(({ name }) => isAmong(name, options.skipFiles)).sort(byName);
  return new ProblemList().tryEach(skipped, (file) =>
    partsOf(readCsvTable(file, knownHeaders(options)), options),
  );
}

/** A table that may be results with an unfamiliar header stays among the results, so that the user is asked. */
function kindOf(
  [{ table, mapping, isEnrollment }]: Parts,
  someHaveScores: boolean,
  options: ReadOptions,
): keyof OpenTables {
  if (isEnrollment !== undefined || options.rosters?.includes(table.file)) return "rosters";
  if (!someHaveScores || scoreColumnsOf(mapping).length > 0) return "results";
  if (!mapping.has("student")) return "unrelated";
  const isClassList =
    table.headers.some(namesTeacher) && !table.headers.some((header) => /score|scale/i.test(header));
  return isClassList || mapping.has("entry") || mapping.has("exit_date") || !mapping.has("grade")
    ? "rosters"
    : "results";
}

/** The files that are not used, and why. */
export function skippedFiles(
  files: InputFile[],
  { unrelated }: OpenTables,
  { skipFiles }: ReadOptions,
): SkippedFile[] {
  return [
    ...unrelated.map(([{ table }]) => ({
      name: table.file,
      reason: "It has no column of student ids and none of scores.",
    })),
    ...files
      .filter(({ name }) => isAmong(name, skipFiles))
      .sort(byName)
      .map(({ name }) => ({ name, reason: LEFT_OUT_BY_CHOICE })),
  ];
}
