import {
  attempt,
  type ColumnChoices,
  isMappingFile,
  readMapping,
  type Unpacked,
  unpackFiles,
} from "../app/index.ts";
import type { InputFile } from "../base/input-file.ts";
import { isOutOfMemory } from "../base/out-of-memory.ts";
import type { Problem } from "../base/problem.ts";
import { loaded, type StoredFile, stored } from "./stored-files.ts";

export interface Opened extends Omit<Unpacked, "files"> {
  /** Copies, which stay as they are when a file on disk is changed. */
  files: StoredFile[];
  /** From any saved mapping among the files. */
  columns: ColumnChoices;
}

/** The blob is null if the browser could not open the file. */
type Added = { name: string; blob: Blob | null };

async function load(added: Added[]): Promise<{ readable: InputFile[]; unreadable: Problem[] }> {
  const readable: InputFile[] = [];
  const unreadable: Problem[] = [];
  const unlessOutOfMemory = (error: unknown): null => {
    if (isOutOfMemory(error)) throw error;
    return null;
  };
  for (const { name, blob } of added) {
    const file = blob && (await loaded({ name, blob }).catch(unlessOutOfMemory));
    if (file) readable.push(file);
    else {
      const fix =
        "If it is a folder, use the button that chooses a folder. If it is open in another program, close it there.";
      unreadable.push({ file: name, message: "The browser could not open this.", fix });
    }
  }
  return { readable, unreadable };
}

/** Done once, when files are added, so that a workbook is not unpacked again after each choice. */
export async function openFiles(added: Added[]): Promise<Opened> {
  const { readable, unreadable } = await load(added);
  const { files, documents, skipped, problems } = await unpackFiles(readable);
  const mappings = files.filter(isMappingFile);
  const columns: ColumnChoices = {};
  for (const file of mappings) {
    const outcome = attempt(() => readMapping(file));
    if ("problems" in outcome) problems.push(...outcome.problems);
    else Object.assign(columns, outcome.value);
  }
  return {
    files: files.filter((file) => !mappings.includes(file)).map(stored),
    documents,
    skipped,
    problems: [...unreadable, ...problems],
    columns,
  };
}
