import type { FileEntry } from "@zip.js/zip.js/lib/zip-core-custom.js";
import type { InputFile } from "../../../base/input-file.ts";
import { InputError } from "../../../base/problem.ts";

export interface ZipEntry {
  name: string;
  /** As the archive states it. Unpacking never yields more. */
  size: number;
  /** Refuses contents that do not match their checksum. */
  unpack(): Promise<Uint8Array>;
}

// The page may start no further workers. A name is only ever shown, so any will do. A zip that was written as a
// stream, as Exitcast's own workbooks are, may flag an entry differently in its two headers: the checksum is the test.
const SETTINGS = {
  checkCrc32: true,
  checkLocalDirectory: false,
  useWebWorkers: false,
  filenameValidation: "tolerant",
} as const;

/** Unpacks nothing, so that sizes can be checked first. Entries that share a name are numbered. */
export async function listZip({ name: file, bytes }: InputFile): Promise<ZipEntry[]> {
  const refuse = (): never => {
    throw new InputError({
      file,
      message: "This could not be unpacked. It may be damaged, incomplete or protected by a password.",
      fix: "Download it again, or open it yourself and save what it holds without a password.",
    });
  };
  const { Uint8ArrayReader, Uint8ArrayWriter, ZipReader } = await import(
    "@zip.js/zip.js/lib/zip-core-custom.js"
  );
  // The library takes slices for copies, which those of Node's buffers are not.
  const plain = new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length);
  const entries = await new ZipReader(new Uint8ArrayReader(plain), SETTINGS).getEntries().catch(refuse);
  const seen = new Map<string, number>();
  return entries
    .filter((entry): entry is FileEntry => !entry.directory)
    .map((entry) => {
      // Some programs for Windows write paths in their own way.
      const path = entry.filename.replaceAll("\\", "/").replace(/^\.?\//, "");
      const copy = (seen.get(path) ?? 0) + 1;
      seen.set(path, copy);
      return {
        name: copy === 1 ? path : path.replace(/(\.\w+)?$/, ` (${copy})$1`),
        size: entry.uncompressedSize,
        unpack: () => entry.getData(new Uint8ArrayWriter()).catch(refuse),
      };
    });
}
