import type { Role } from "./columns.ts";

/** `kept` rows are used as they stand, but deserve a look. */
export type Effect = "left out" | "changed" | "kept";

/** Every rule that the reader applies to a row, in the words that the user sees. */
export const RULES = {
  notARecord: {
    effect: "left out",
    reason: "Not a test record: a repeated header, a total or a line of text",
  },
  preKindergarten: { effect: "left out", reason: "Pre-kindergarten" },
  duplicate: { effect: "left out", reason: "The same as another row" },
  conflict: {
    effect: "left out",
    reason:
      "Another result for the student in the same year was used: one with an exit, else with more scores, else the higher",
  },
  afterExit: { effect: "left out", reason: "After the student's exit" },
  noCovariate: {
    effect: "left out",
    reason: "The student has no value in any year for a column in the model",
  },
  filledCovariate: {
    effect: "changed",
    reason: "A missing value for a column in the model was taken from the student's nearest year",
  },
  unevenRow: {
    effect: "kept",
    reason: "Fewer or more cells than the header; missing cells were read as empty",
  },
  noScore: { effect: "kept", reason: "No score" },
  unusualScore: { effect: "kept", reason: "A score far from all the others" },
  unusualGrade: { effect: "kept", reason: "The grade went down, or rose much faster than the years" },
} as const satisfies Record<string, { effect: Effect; reason: string }>;

export type Rule = keyof typeof RULES;

export interface AccountEntry {
  file: string;
  row: number;
  /** Null for a row that is not a test record. */
  student: string | null;
  rule: Rule;
  effect: Effect;
  reason: string;
}

export interface ReasonCount {
  rule: Rule;
  effect: Effect;
  reason: string;
  rows: number;
}

export interface FileAccount {
  name: string;
  rowsRead: number;
  rowsUsed: number;
  /** The header that was used for each role. */
  columns: Record<Role, string | null>;
}

/** What became of every row. `rowsRead` is `rowsUsed` plus the entries that were left out; empty rows do not count. */
export interface ReadAccount {
  files: FileAccount[];
  rowsRead: number;
  rowsUsed: number;
  studentsRead: number;
  studentsUsed: number;
  /** By file, then by row. */
  entries: AccountEntry[];
  /** The entries, counted by reason. */
  reasons: ReasonCount[];
  notes: string[];
  unusedColumns: string[];
}
