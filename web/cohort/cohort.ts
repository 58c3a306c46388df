/** ELPA21's domains, in the order in which a profile is written. */
export const DOMAINS = ["listening", "speaking", "reading", "writing"] as const;
export type Domain = (typeof DOMAINS)[number];

/** Why a cell has no score, if it has none. The engine uses the same numbers. */
export const ScoreState = { scored: 0, blank: 1, exempt: 2, notAttempted: 3 } as const;

export const UNKNOWN_OUTCOME = -1;
export const NO_SCHOOL = -1;
export const NO_SCHOOL_NAME = "No school given";
export const UNKNOWN_YEAR = -1;
export const LAST_GRADE = 12;

/** What says whether a student exited. The first two only show that a test met the rule. */
export const ExitSource = { rule: 0, status: 1, column: 2, date: 3 } as const;

/** In the engine's order. */
export const STATUSES = ["Not determined", "Emerging", "Progressing", "Proficient"] as const;
export const NO_STATUS = -1;

/** Scores are comparable only when both fields agree. Both are empty for a one-score test with no name. */
export interface TestScale {
  name: string;
  /** Empty for a test that has had one scale. */
  scale: string;
}

export interface ScoreColumn {
  /** NaN wherever the state is not `scored`. */
  values: Float64Array;
  states: Uint8Array;
  /** The file's standard errors, NaN where missing. */
  errors: Float64Array | null;
  /** The file's own levels, NaN where missing. WIDA's have a decimal. */
  levels: Float64Array | null;
}

/** A column that the user asked to have in a model. It has no gaps. */
export type Covariate =
  { kind: "number"; values: Float64Array } | { kind: "category"; levels: string[]; codes: Int32Array };

/** Where the files would show a student who was tested. It stays as it is when students are selected. */
export interface Coverage {
  /** Springs, ascending. One in which few or none were tested is skipped. Empty for files without years. */
  years: number[];
  lowestGrade: number;
  /** Those whose results for the last of `years` are not in yet: indices into the schools, or `NO_SCHOOL`. */
  awaitingSchools: number[];
  /** By school: its top grade, where the students go on from it to a grade that an awaiting school has. */
  feederGrades: Map<number, number>;
  /** False when the files show one spring alone. */
  hasHistories: boolean;
}

/**
 * Tests, one per row, in an order that does not depend on the files: by student id, then by time.
 * A student has one row per year at most, and none after an exit.
 */
export interface Cohort {
  test: TestScale;
  /** The postal code of the state, where every file names the same one. */
  state: string | null;
  coverage: Coverage;
  /** Ids as typed. */
  studentIds: string[];
  studentNames: string[] | null;
  /** Per student: the first spring as an English learner, or `UNKNOWN_YEAR`. */
  entryYear: Int32Array | null;
  /** Student `i` has rows `firstRow[i]` up to `firstRow[i + 1]`. */
  firstRow: Int32Array;
  /** Sorted. Empty without a school column. */
  schools: string[];
  /** Per row: an index into `schools`, or `NO_SCHOOL`. */
  school: Int32Array;
  /** Kindergarten is 0. */
  grade: Int32Array;
  /** The calendar year of the spring. */
  year: Int32Array | null;
  /** The column that the user named as time, as it stands. */
  time: Float64Array | null;
  /** One column, two where exit needs a second test, or one per domain in the order of `DOMAINS`. */
  scores: ScoreColumn[];
  /** The file's own ELPA21 status: an index into `STATUSES`, or `NO_STATUS`. */
  status: Int32Array | null;
  /** 1, 0 or `UNKNOWN_OUTCOME`. Null without an exit column. */
  exited: Int32Array | null;
  /** Per student: an `ExitSource`. With `rule`, their exit is left to be worked out from cut scores. */
  exitSource: Uint8Array;
  /** Keyed by the name that the user asked for. */
  covariates: Map<string, Covariate>;
  /** The file says that it was made by the simulator. */
  simulated: boolean;
}

export function hasDomains(cohort: Cohort): boolean {
  return cohort.scores.length === DOMAINS.length;
}

export function gradeLabel(grade: number): string {
  return grade === 0 ? "K" : String(grade);
}

export function scoreNamesFor(scores: number): string[] {
  return scores === DOMAINS.length ? [...DOMAINS] : ["score", "score2"].slice(0, scores);
}
