import type { SkippedFile } from "../../base/input-file.ts";
import type { Role } from "./columns.ts";

/** `kept` rows are used as they stand, but deserve a look. */
export type Effect = "left out" | "changed" | "kept";

/** Every rule that the reader applies to a row, in the words that the user sees. */
export const RULES = {
  notARecord: {
    effect: "left out",
    reason: "Not a test record: a repeated header, a total or a line of text",
  },
  badRow: { effect: "left out", reason: "Could not be read, and you chose to go on without it" },
  skippedFile: { effect: "left out", reason: "In a file that you chose to go on without" },
  notChosen: { effect: "left out", reason: "Of another subject or kind than the one that you chose" },
  superseded: { effect: "left out", reason: "The file that you preferred has this student and year too" },
  otherScore: { effect: "left out", reason: "Neither the overall score nor one of the four domains" },
  screener: {
    effect: "left out",
    reason: "A screener or placement test, not an annual test. It shows on the student's page",
  },
  interim: { effect: "left out", reason: "An interim or practice test, not an annual test" },
  alternate: {
    effect: "left out",
    reason: "An alternate test, which has a scale of its own. It shows on the student's page",
  },
  foreignScore: { effect: "left out", reason: "A score that only a screener or an alternate test gives" },
  foreignFile: {
    effect: "left out",
    reason: "No score, in a file whose scores are all a screener's or an alternate test's",
  },
  beforeAlternate: { effect: "left out", reason: "The student has since taken the alternate test" },
  otherTest: { effect: "left out", reason: "From another test than the one in use" },

  voided: { effect: "left out", reason: "Marked as void" },
  notReported: {
    effect: "left out",
    reason:
      "Its Reported Record is 0, and the student has another row for that year. That is taken to be the one that counts",
  },
  unidentified: { effect: "left out", reason: "The export gives no student id or no grade" },
  noTest: { effect: "left out", reason: "No score in any year's column" },
  notTested: { effect: "left out", reason: "On the roster, but without any test result" },
  notAStudent: { effect: "left out", reason: "On the roster, but not a student" },
  notALearner: { effect: "left out", reason: "On the roster with no test, and not an English learner now" },
  notEnrolled: { effect: "left out", reason: "On the roster with no test, in an enrollment that has ended" },
  earlierRow: { effect: "kept", reason: "An earlier enrollment, whose school and teacher were not used" },
  withdrawn: { effect: "kept", reason: "The roster says that the student has withdrawn or graduated" },
  newcomer: { effect: "kept", reason: "On this year's roster, with no test yet" },
  rosterGrade: { effect: "changed", reason: "The roster's grade could not be read, and was taken as empty" },
  rosterRepeat: {
    effect: "changed",
    reason: "Another roster row gives the student another school or grade, which was used",
  },
  preKindergarten: { effect: "left out", reason: "Pre-kindergarten" },
  duplicate: { effect: "left out", reason: "The same as another row" },
  restated: { effect: "left out", reason: "A prior year's result that another row also gives" },
  conflict: {
    effect: "left out",
    reason:
      "Another result for the student in the same year was used: one with an exit, else with more scores, else the higher",
  },
  afterExit: { effect: "left out", reason: "After the student's exit" },
  exitBeforeTests: {
    effect: "kept",
    reason: "The student's date of exit is before all their tests, so it may be wrong. They count as exited",
  },
  noCovariate: {
    effect: "left out",
    reason: "The student has no value in any year for a column in the model",
  },
  filledCovariate: {
    effect: "changed",
    reason: "A missing value for a column in the model was taken from the student's nearest year",
  },
  testedGrade: {
    effect: "changed",
    reason: "The enrolled grade is not the test's; the grade in the header was used",
  },
  cancelledScore: {
    effect: "changed",
    reason: "A score was not used, because its level says exempt, not attempted or invalidated",
  },
  errorValue: { effect: "changed", reason: "A spreadsheet's error, such as #DIV/0!, was taken as no score" },
  unreadDetail: {
    effect: "changed",
    reason:
      "A level, status, standard error, entry date or part of an overall score could not be read, and was taken as empty",
  },
  rosterConflict: {
    effect: "changed",
    reason: "The student's roster rows disagree about a column in the model, so it was taken as empty",
  },
  unevenRow: {
    effect: "kept",
    reason: "Fewer or more cells than the header; missing cells were read as empty",
  },
  noScore: { effect: "kept", reason: "No score" },
  unusualScore: {
    effect: "kept",
    reason: "A score far from the others in its grade, or the lowest that the test gives",
  },
  afterCoverage: {
    effect: "kept",
    reason: "Dated after the newest spring that the files cover, so the year may be wrong",
  },
  unusualGrade: { effect: "kept", reason: "The grade went down, or rose much faster than the years" },
} as const satisfies Record<string, { effect: Effect; reason: string }>;

export type Rule = keyof typeof RULES;

export interface AccountEntry {
  file: string;
  row: number;
  /** Null for a row that is not a test record. */
  student: string | null;
  /** The spring, where it was known by then. It tells apart the years of a row that holds several. */
  year: number | null;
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
  kind: "results" | "roster";
  /** For a roster: whether it lists everyone who is enrolled now. Null until the user has said. */
  listsEveryone: boolean | null;
  /** Its key in the read option `listsEveryone`. */
  headerSet: string;
  /** The headers of the columns that were kept for filtering, and of those that were not read at all. */
  filterColumns: string[];
  unusedColumns: string[];
  /** Those that look like passwords or social security numbers, and cannot be kept. */
  secretColumns: string[];
  /** The vendor's layout, if one was recognised. */
  layout: string | null;
  rowsRead: number;
  rowsUsed: number;
  /** The header that was used for each role. */
  columns: Record<Role, string | null>;
}

export interface TestAccount {
  /** The id of its definition. */
  test: string | null;
  label: string;
  lastSpring: number | null;
  rows: number;
  used: boolean;
}

/**
 * What became of every row. `rowsRead` is `rowsUsed` plus the entries that were left out. Empty rows do not
 * count, and a row that holds several years counts once for each. The rows of one test's domains count as one.
 */
export interface ReadAccount {
  files: FileAccount[];
  skipped: SkippedFile[];
  tests: TestAccount[];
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
