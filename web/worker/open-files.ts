import type { ColumnChoices } from "../io/columns.ts";
import type { InputFile } from "../io/input-file.ts";
import { type Unpacked, unpackFiles } from "../io/packed/unpack.ts";
import { isMappingFile, readMapping } from "../io/saved-mapping.ts";
import { attempt } from "./messages.ts";

export interface Opened extends Unpacked {
  /** From any saved mapping among the files. */
  columns: ColumnChoices;
}

/** Done once, when files are added, so that a workbook is not unpacked again after each choice. */
export async function openFiles(added: InputFile[]): Promise<Opened> {
  const { files, skipped, problems } = await unpackFiles(added);
  const mappings = files.filter(isMappingFile);
  const columns: ColumnChoices = {};
  for (const file of mappings) {
    const outcome = attempt(() => readMapping(file));
    if ("problems" in outcome) problems.push(...outcome.problems);
    else Object.assign(columns, outcome.value);
  }
  return { files: files.filter((file) => !mappings.includes(file)), skipped, problems, columns };
}
