// Columns that say of a row that it is not the student's annual result, in whatever file they stand.

import type { Layout, Mark } from "./layout.ts";

/** Smarter Balanced's reports shorten an interim's block, focused block and comprehensive form. */
export const INTERIM = /\b(interim|model|benchmark|practice|iab|fiab|ica)\b/i;

const IN_ANY_FILE: Mark[] = [
  { header: "Void", when: /^(y|yes|true|1)$/i, rule: "voided" },
  { header: "Administration Condition", when: /^(in|invalid|invalidated)$/i, rule: "voided" },
  // Its meaning is inferred from its name, so a student's only row stays.
  { header: "Reported Record", when: /^(0(\.0+)?|n|no|false)$/i, rule: "notReported", givesWay: true },
  ...["Test Type", "Assessment Type", "Assessment Subtype"].map(
    (header): Mark => ({ header, when: INTERIM, rule: "interim" }),
  ),
];

export function marksOf(layout: Layout | null): Mark[] {
  return [...IN_ANY_FILE, ...(layout?.marks ?? [])];
}
