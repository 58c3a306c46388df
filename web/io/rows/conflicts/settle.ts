// "The higher result wins" is for a retest. Where students have several results in a year as a rule, the user is asked.

import type { Records } from "../record-columns.ts";
import type { Source } from "../source.ts";
import { settleByColumn } from "./by-column.ts";
import { settleByFile } from "./by-file.ts";
import { findOverlaps } from "./overlaps.ts";

/** Leaves out the records that `answers` rule out, and adds a question for each conflict that they leave open. */
export function settleConflicts(records: Records, source: Source, answers: string[]): void {
  const eachOverlap = findOverlaps(records, source);
  if (!eachOverlap) return;
  const conflicts = { records, source, eachOverlap, answers };
  // Until the subject is known, files of different subjects would look like corrections of each other.
  if (settleByColumn(conflicts)) settleByFile(conflicts);
}
