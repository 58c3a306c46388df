// A request's files, unpacked and sorted by what they hold.

import type { InputFile } from "../base/input-file.ts";
import { InputError } from "../base/problem.ts";
import type { ColumnChoices } from "../io/columns/columns.ts";
import { readMapping } from "../io/columns/saved-mapping.ts";
import { isCutsFile } from "../io/cuts/read-cuts.ts";
import { targetsIn } from "../io/cuts/read-targets.ts";
import { isAmong } from "../io/formats/packed/file-names.ts";
import { onlyTableIn, tablesIn } from "../io/formats/packed/unpack.ts";
import { findSecondTests, type SecondTestFile } from "../io/second-test/recognize.ts";
import type { Context } from "./request.ts";

export interface OpenedFiles {
  results: InputFile[];
  /** More than one is refused when they are read. */
  cutsFiles: InputFile[];
  targetsFiles: InputFile[];
  secondTests: SecondTestFile[];
  /** Those of the mapping, over any that the settings hold from an earlier one. */
  savedColumns: ColumnChoices;
}

export async function openFiles({ files, settings, host }: Context): Promise<OpenedFiles> {
  const named = files.cuts ? [await onlyTableIn(files.cuts, host.onSkipped)] : [];
  const mapping = files.mapping && readMapping(await onlyTableIn(files.mapping, host.onSkipped));
  const tables = await tablesIn(files.results ?? [], host.onSkipped, settings.skipFiles);
  const recognised = tables.filter((file) => isCutsFile(file) && !isAmong(file.name, settings.skipFiles));
  const asRosters = [settings.rosters, settings.enrollment].flatMap((names) => names ?? []);
  const kinds = tables.map((file) =>
    isAmong(file.name, [...asRosters, ...(settings.skipFiles ?? [])]) ? null : targetsIn(file),
  );
  const ofTargets = tables.filter((_, at) => kinds[at]);
  const cutsFiles = [...named, ...recognised];
  if (cutsFiles.length === 0 && settings.savedCuts !== undefined)
    cutsFiles.push({ name: "the settings file", bytes: new TextEncoder().encode(settings.savedCuts) });
  const others = tables.filter((file, at) => !recognised.includes(file) && kinds[at] !== "targets");
  const secondTests = findSecondTests(others, settings);
  return {
    results: others.filter((file) => !secondTests.some((second) => second.file === file && !second.isMore)),
    secondTests,
    cutsFiles,
    targetsFiles: files.targets ? [await onlyTableIn(files.targets, host.onSkipped)] : ofTargets,
    savedColumns: { ...settings.savedColumns, ...mapping },
  };
}

/** The one table in a file that the task cannot do without. */
export function openTable(
  { files, host }: Context,
  name: "responses" | "design" | "items" | "cuts",
): Promise<InputFile> {
  const file = files[name];
  if (!file) throw new InputError({ message: `There is no file of ${name}.`, fix: "Add one." });
  return onlyTableIn(file, host.onSkipped);
}
