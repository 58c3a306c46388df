import type { InputFile, SkippedFile } from "../../base/input-file.ts";
import { ProblemList } from "../../base/problem-list.ts";
import { readCsvTable } from "../formats/csv-table.ts";
import { fitsFixedWidth, readFixedWidthTable } from "../formats/fixed-width.ts";
import { checkFileSizes } from "../formats/limits.ts";
import { isAmong, LEFT_OUT_BY_CHOICE } from "../formats/packed/file-names.ts";
import { findColumns, type Table } from "../formats/table.ts";
import type { ReadOptions } from "./columns.ts";
import { carriedOver, headerSetOf, stemsOf } from "./header-sets.ts";
import { LAYOUTS } from "./layouts/layouts.ts";
import { knownHeaders } from "./layouts/recognise.ts";
import { type OpenTables, type Parts, partsOf, resultColumnsOf } from "./parts.ts";
import { asRoster, isCompanion, looksLikeRoster, systemOf } from "./roster-columns.ts";

/** Finds each file's header and columns. Only input past the limits throws; the rest goes to `problems`. */
export function openTables(files: InputFile[], options: ReadOptions, problems: ProblemList): OpenTables {
  checkFileSizes(files.map((file) => file.bytes.length));
  const known = knownHeaders(options);
  // In name order, so that the account does not depend on the order in which files were given.
  const sorted = files.filter(({ name }) => !isAmong(name, options.skipFiles)).sort(byName);
  const tables = problems.tryEach(sorted, (file) => readTable(file, known));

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
  const all = mapTables(tables, { ...options, columnsByHeaderSet });
  const listsEveryone = carriedOver(
    options.listsEveryone,
    sets,
    (set) => resultColumnsOf(all[sets.indexOf(set)][0]).length === 0,
  );
  const someHaveScores = all.some(([part]) => resultColumnsOf(part).length > 0);
  const opened: OpenTables = { results: [], rosters: [], unrelated: [] };
  const systems = tables.flatMap(({ headers }) => systemOf(headers) ?? []);
  const place = (parts: Parts, at: number): [keyof OpenTables, Parts] => {
    const [first] = parts;
    const { file, headers } = first.table;
    const hasScores = resultColumnsOf(first).length > 0;
    if (!hasScores && isCompanion(headers, systems)) return ["unrelated", [{ ...first, isCompanion: true }]];
    const isEnrollment = isAmong(file, options.enrollment) || listsEveryone[sets[at]];
    const isNamed = isEnrollment !== undefined || options.rosters?.includes(file);
    if (!isNamed && (hasScores || first.layout?.leaveOut || !someHaveScores)) return ["results", parts];
    const roster = { ...asRoster(first), isEnrollment };
    if (isNamed || looksLikeRoster(roster)) return ["rosters", [roster]];
    // A table that may be results with an unfamiliar header stays among the results, so that the user is asked.
    return [first.mapping.has("student") ? "results" : "unrelated", parts];
  };
  for (const [kind, parts] of all.map(place)) opened[kind].push(parts);
  if (opened.results.length === 0 && tables.length === sorted.length) {
    problems.add({ message: "There is no file of test results.", fix: "Add a CSV file or a workbook." });
  }
  return opened;
}

/** Beside a larger file of a test that is judged by its overall score, a transfer's overall score must not give way to the domains. */
function mapTables(tables: Table[], options: ReadOptions): Parts[] {
  const all = tables.map((table) => partsOf(table, options));
  const hosts = all.filter(
    ([{ mapping, layout }]) => mapping.has("score") && (layout ? !layout.leaveOut : mapping.has("test")),
  );
  return all.map((parts) => {
    const [{ table, layout, mapping }] = parts;
    const mayBeTransfer =
      !layout &&
      !mapping.has("score") &&
      options.test === undefined &&
      hosts.some(([host]) => table.isTyped || host.table.mostRows > table.mostRows);
    return mayBeTransfer ? partsOf(table, { ...options, test: null }) : parts;
  });
}

export function readTable(file: InputFile, known: ReadonlySet<string>): Table {
  const fixed = LAYOUTS.find(({ fixedWidth }) => fixedWidth && fitsFixedWidth(file, fixedWidth))?.fixedWidth;
  return fixed ? readFixedWidthTable(file, fixed) : readCsvTable(file, known);
}

function byName(a: InputFile, b: InputFile): number {
  return a.name.localeCompare(b.name, "en");
}

/** The tables that the user left out, where they can be read at all, so that their rows can be listed. */
export function openSkippedTables(files: InputFile[], options: ReadOptions): Parts[] {
  const skipped = files.filter(({ name }) => isAmong(name, options.skipFiles)).sort(byName);
  return new ProblemList().tryEach(skipped, (file) =>
    partsOf(readTable(file, knownHeaders(options)), options),
  );
}

/** The files that are not used, and why. */
export function skippedFiles(
  files: InputFile[],
  { unrelated }: OpenTables,
  { skipFiles }: ReadOptions,
): SkippedFile[] {
  return [
    ...unrelated.map(([{ table, isCompanion }]) => ({
      name: table.file,
      reason: isCompanion
        ? "It came with the roster, and serves only to name schools and teachers."
        : "It has no column of student ids and none of scores.",
    })),
    ...files
      .filter(({ name }) => isAmong(name, skipFiles))
      .sort(byName)
      .map(({ name }) => ({ name, reason: LEFT_OUT_BY_CHOICE })),
  ];
}
