import {
  isDocument,
  isReadable,
  isSettingsFile,
  NOT_READABLE,
  READABLE_ENDINGS,
  tablesIn,
  unpackFiles,
} from "../app/index.ts";
import type { InputFile, SkippedFile } from "../base/input-file.ts";
import { InputError } from "../base/problem.ts";
import { isFolder, listFolder, loadFiles } from "./disk.ts";
import { tellNotes } from "./terminal.ts";

const NAME_THE_SETTINGS = "To use saved settings, name them or their zip file with --settings.";

/** The paths, with each folder replaced by the files in it that can be read. */
export function expandFolders(paths: string[]): string[] {
  return paths.flatMap((path) => {
    if (!isFolder(path)) return path;
    const all = listFolder(path);
    if (!all.some(isReadable)) {
      throw new InputError({
        file: path,
        message: `The folder has no file that ends in ${READABLE_ENDINGS.join(", ")}.`,
        fix: "Save the results as CSV or .xlsx, or name another folder.",
      });
    }
    tellSkipped(all.filter((name) => !isReadable(name)).map((name) => ({ name, reason: NOT_READABLE })));
    return all.filter(isReadable);
  });
}

/** Text files, with workbooks and zip files opened. */
export async function loadTables(paths: string[], skipFiles?: string[]): Promise<InputFile[]> {
  return tablesIn(await loadFiles(paths), tellSkipped, skipFiles);
}

/** For an option that may have been left out. */
export async function loadFile(path: string | undefined): Promise<InputFile | undefined> {
  return path === undefined ? undefined : (await loadFiles([path]))[0];
}

/** The file itself, or the one in a zip file. */
export async function loadSettings(path: string | undefined): Promise<InputFile | undefined> {
  const file = await loadFile(path);
  const [found, another] = file ? (await unpackFiles([file])).documents.filter(isSettingsFile) : [];
  if (!another) return found ?? file;
  throw new InputError({
    file: another.name,
    message: `${found.name} holds settings too.`,
    fix: "Use one of them.",
  });
}

export function tellSkipped(files: SkippedFile[]): void {
  const skipped = files.map((file) =>
    isDocument(file.name) ? { ...file, reason: NAME_THE_SETTINGS } : file,
  );
  for (const reason of new Set(skipped.map((file) => file.reason))) {
    const names = skipped.filter((file) => file.reason === reason).map(({ name }) => name);
    const more = names.length > 3 ? ` and ${names.length - 3} more` : "";
    tellNotes([`Skipped ${names.slice(0, 3).join(", ")}${more}. ${reason}`]);
  }
}
