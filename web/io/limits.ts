import { InputError } from "./problem.ts";
import { formatCount } from "./wording.ts";

/** For all files together. The largest state has about a million English learners. */
export const LIMITS = { files: 5_000, bytes: 400_000_000, rows: 8_000_000, columns: 2_000, categories: 50 };

const USE_LESS = "Use fewer years or districts at a time, or delete the columns that are not needed.";

/** Takes sizes, so that a caller can refuse files before it loads them. */
export function checkFileSizes(sizes: number[]): void {
  if (sizes.length > LIMITS.files) {
    throw new InputError({
      message: `There are more than ${formatCount(LIMITS.files)} files.`,
      fix: "Choose only the files that hold test results.",
    });
  }
  const total = sizes.reduce((sum, size) => sum + size, 0);
  if (total > LIMITS.bytes) {
    throw new InputError({
      message: `The input is ${formatCount(Math.ceil(total / 1e6))} MB, and the limit is ${LIMITS.bytes / 1e6} MB.`,
      fix: USE_LESS,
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
