import type { InputFile, SkippedFile } from "../../../base/input-file.ts";
import { InputError, type Problem } from "../../../base/problem.ts";
import { checkFileSizes } from "../limits.ts";
import { isAmong, isDocument, isHidden, isReadable, LEFT_OUT_BY_CHOICE, NOT_READABLE } from "./file-names.ts";
import { isWorkbook, sheetsOf } from "./workbook.ts";
import { listZip } from "./zip.ts";

const DEEPEST_ZIP = 3;

export interface Unpacked {
  /** Text files. One from inside another is named like a file in a folder. */
  files: InputFile[];
  /** The JSON files inside zip files, which may be settings. */
  documents: InputFile[];
  skipped: SkippedFile[];
  /** For the files that could not be unpacked. The others are not affected. */
  problems: Problem[];
}

/** Opens workbooks and zip files. The limits apply to what they unpack to. */
export async function unpackFiles(files: InputFile[]): Promise<Unpacked> {
  const unpacked: Unpacked = { files: [], documents: [], skipped: [], problems: [] };
  // Every size that has been unpacked counts, also that of a zip inside a zip.
  const sizes: number[] = [];
  const admit = (more: number[], file: string) => {
    checkFileSizes([...sizes, ...more], file);
    sizes.push(...more);
  };

  const open = async (file: InputFile, depth: number): Promise<void> => {
    const isZip = file.bytes[0] === 0x50 && file.bytes[1] === 0x4b && file.bytes[2] < 0x09;
    if (!isZip) {
      if (depth === 0) admit([file.bytes.length], file.name);
      unpacked.files.push(file);
      return;
    }
    const entries = await listZip(file);
    if (isWorkbook(entries)) {
      const { sheets, skipped } = await sheetsOf(file, entries);
      admit(
        sheets.map(({ bytes }) => bytes.length),
        file.name,
      );
      unpacked.files.push(...sheets);
      unpacked.skipped.push(...skipped);
      return;
    }
    const visible = entries.filter(({ name }) => !isHidden(name));
    const wanted = visible.filter(({ name }) => isReadable(name) || isDocument(name));
    if (wanted.length === 0 || depth >= DEEPEST_ZIP) {
      throw new InputError({
        file: file.name,
        message: "This is not an Excel workbook, and no CSV file or workbook was found inside it.",
        fix: "Open it yourself, and save the results as CSV or .xlsx.",
      });
    }
    admit(
      wanted.map(({ size }) => size),
      file.name,
    );
    for (const { name } of visible.filter((entry) => !wanted.includes(entry))) {
      unpacked.skipped.push({ name: `${file.name}/${name}`, reason: NOT_READABLE });
    }
    // All or none: a damaged archive must not pass for a smaller one.
    const inner: InputFile[] = [];
    for (const { name, unpack } of wanted)
      inner.push({ name: `${file.name}/${name}`, bytes: await unpack() });
    for (const each of inner) {
      if (isDocument(each.name)) unpacked.documents.push(each);
      else await tryToOpen(each, depth + 1);
    }
  };
  const tryToOpen = (file: InputFile, depth: number) =>
    open(file, depth).catch((error) => {
      if (!(error instanceof InputError)) throw error;
      unpacked.problems.push(...error.problems);
    });

  for (const file of files) await tryToOpen(file, 0);
  return unpacked;
}

/** For those who cannot go on without every file, but for those in `skipFiles`. */
export async function tablesIn(
  given: InputFile[],
  onSkipped?: (files: SkippedFile[]) => void,
  skipFiles: string[] = [],
): Promise<InputFile[]> {
  const { files, documents, skipped, problems } = await unpackFiles(given);
  const standing = problems.filter(({ file = "" }) => !isAmong(file, skipFiles));
  if (standing.length > 0) throw new InputError(standing);
  onSkipped?.([
    ...skipped,
    ...documents.map(({ name }) => ({ name, reason: NOT_READABLE })),
    ...problems.map(({ file = "" }) => ({ name: file, reason: LEFT_OUT_BY_CHOICE })),
  ]);
  return files;
}

export async function onlyTableIn(
  given: InputFile,
  onSkipped?: (files: SkippedFile[]) => void,
): Promise<InputFile> {
  const tables = await tablesIn([given], onSkipped);
  if (tables.length === 1) return tables[0];
  throw new InputError({
    file: given.name,
    message: `This holds ${tables.length} tables, and one is needed.`,
    fix: "Save the one that you mean as a file of its own.",
  });
}
