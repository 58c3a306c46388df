import { type Unzipped, unzipSync } from "fflate";
import type { InputFile } from "../../../base/input-file.ts";
import { InputError } from "../../../base/problem.ts";

export interface ZipEntry {
  name: string;
  /** As the archive states it. Unpacking never yields more. */
  size: number;
}

function unzip({ name, bytes }: InputFile, wanted: (entry: ZipEntry) => boolean): Unzipped {
  try {
    return unzipSync(bytes, { filter: (entry) => wanted({ name: entry.name, size: entry.originalSize }) });
  } catch {
    throw new InputError({
      file: name,
      message: "This could not be unpacked. It may be damaged, incomplete or protected by a password.",
      fix: "Download it again, or open it yourself and save what it holds without a password.",
    });
  }
}

/** Unpacks nothing, so that sizes can be checked first. */
export function listZip(file: InputFile): ZipEntry[] {
  const entries: ZipEntry[] = [];
  unzip(file, (entry) => {
    entries.push(entry);
    return false;
  });
  return entries.filter(({ name }) => !name.endsWith("/"));
}

export function extractZip(file: InputFile, entries: ZipEntry[]): Unzipped {
  const names = new Set(entries.map(({ name }) => name));
  return unzip(file, ({ name }) => names.has(name));
}
