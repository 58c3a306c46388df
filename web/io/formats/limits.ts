import { InputError } from "../../base/problem.ts";
import { formatCount } from "../../base/wording.ts";

/** For all files together. The largest state has about a million English learners. */
export const LIMITS = {
  files: 5_000,
  bytes: 1_000_000_000,
  rows: 8_000_000,
  // Each school has objects of its own in the results, and too many of those would end the page.
  schools: 50_000,
  // The rest are for each file.
  fileBytes: 500_000_000,
  workbookBytes: 200_000_000,
  workbookCells: 30_000_000,
  columns: 2_000,
  rowCharacters: 1_000_000,
  categories: 50,
};

const USE_LESS = "Use fewer years or districts at a time, or delete the columns that are not needed.";

function megabytes(bytes: number): string {
  return `${formatCount(Math.ceil(bytes / 1e6))} MB`;
}

/** Takes sizes, so that a caller can refuse files before it loads or unpacks them. `file` is the one being added. */
export function checkFileSizes(sizes: number[], file?: string): void {
  if (sizes.length > LIMITS.files) {
    throw new InputError({
      file,
      message: `There are more than ${formatCount(LIMITS.files)} files.`,
      fix: "Choose only the files that hold test results.",
    });
  }
  const total = sizes.reduce((sum, size) => sum + size, 0);
  if (total > LIMITS.bytes) {
    throw new InputError({
      file,
      message: `The input comes to ${megabytes(total)} unpacked, and the limit is ${megabytes(LIMITS.bytes)}.`,
      fix: USE_LESS,
    });
  }
  const largest = Math.max(...sizes);
  if (largest > LIMITS.fileBytes) {
    throw new InputError({
      file,
      message: `One file is ${megabytes(largest)} unpacked, and the limit is ${megabytes(LIMITS.fileBytes)}.`,
      fix: "Split it into several files, or delete the columns that are not needed.",
    });
  }
}

export function checkRowCount(rows: number): void {
  if (rows > LIMITS.rows) {
    throw new InputError({
      message: `The input has more than ${formatCount(LIMITS.rows)} rows.`,
      fix: USE_LESS,
    });
  }
}

export function checkSchoolCount(schools: number): void {
  if (schools > LIMITS.schools) {
    throw new InputError({
      message: `The input names ${formatCount(schools)} schools, and the limit is ${formatCount(LIMITS.schools)}.`,
      fix: "Check that the right column is taken for the school.",
    });
  }
}
