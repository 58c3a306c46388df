import type { Standard } from "../standards/standard.ts";
import { DOMAINS, type Domain, LAST_GRADE, PARTS, type Part } from "../standards/test-definition.ts";
import type { Newcomer, OtherResults } from "./other-results.ts";
import type { Roster, StudentColumn } from "./student-columns.ts";

export { gradeLabel } from "../standards/grades.ts";
export { DOMAINS, type Domain, LAST_GRADE, PARTS, type Part };

/** Why a cell has no score, if it has none. The engine uses the same numbers. */
export const ScoreState = { scored: 0, blank: 1, exempt: 2, notAttempted: 3 } as const;

export { UNKNOWN_OUTCOME } from "../engine/generated/constants.ts";
export const NO_SCHOOL = -1;
export const NO_SCHOOL_NAME = "No school given";
export const UNKNOWN_YEAR = -1;

/** What says whether a student exited. The first two only show that a test met the rule. */
export const ExitSource = { rule: 0, status: 1, column: 2, date: 3 } as const;

/** In the engine's order. */
export const STATUSES = ["Not determined", "Emerging", "Progressing", "Proficient"] as const;
export const NO_STATUS = -1;

/** Both fields are empty for a test with no name. */
export interface TestScale {
  name: string;
  /** The one to which all scores are linked. Empty for a test that has had one scale, and without years. */
  scale: string;
}

export interface ScoreColumn {
  /** NaN wherever the state is not `scored`. */
  values: Float64Array;
  states: Uint8Array;
  /** The file's standard errors, NaN where missing. */
  errors: Float64Array | null;
  /** The file's own levels, NaN where missing. They may have a decimal. */
  levels: Float64Array | null;
  /** 1 where the file has a level alone, and the value stands in for the score. */
  isFromLevel?: Uint8Array;
}

/** What may be shown as the student's score. NaN for one that only stands in. */
export function reportedScoreAt(
  { values, isFromLevel }: { values: ArrayLike<number>; isFromLevel?: Uint8Array },
  row: number,
): number {
  return isFromLevel?.[row] ? Number.NaN : values[row];
}

export const TENTHS = 10;

/** Smaller than a `ScoreColumn`, since a test has up to six. */
export interface PartColumn {
  values: Float32Array;
  states: Uint8Array;
  /** The file's own levels in `TENTHS`, and 0 where missing. */
  levels: Uint8Array | null;
}

/** A test that exit needs beside the English one, from a file of its own. Each column has an entry per row. */
export interface SecondTest {
  /** It can stand inside a sentence. */
  name: string;
  /** 1, 0 or `UNKNOWN_OUTCOME`. */
  passed: Int32Array;
  /** NaN for none. As they were reported until the standard is resolved, and then counted from the pass mark. */
  scores: Float64Array;
}

/** A column that the user asked to have in a model. It has no gaps. */
export type Covariate =
  { kind: "number"; values: Float64Array } | { kind: "category"; levels: string[]; codes: Int32Array };

/** What became of a student, where a roster or a date says so and no test shows it. */
export interface Departure {
  standing: "exited" | "left" | "graduated";
  /** That of an exit. */
  spring?: number;
}

/** Where the files would show a student who was tested. It stays as it is when students are selected. */
export interface Coverage {
  /** Springs, ascending. One in which few or none were tested is skipped. Empty for files without years. */
  years: number[];
  /** Earlier springs are known from the history in later files, so they lack those who exited or left meanwhile. */
  wholeFrom?: number;
  lowestGrade: number;
  /** Those whose results for the last of `years` are not in yet: indices into the schools, or `NO_SCHOOL`. */
  awaitingSchools: number[];
  /** By school: its top grade, where the students go on from it to a grade that an awaiting school has. */
  feederGrades: Map<number, number>;
  /** False when the files show one spring alone. */
  hasHistories: boolean;
  /** A teacher types the tests that she has, so a spring without one does not show that the child is new. */
  isTyped?: boolean;
}

/**
 * Tests, one per row, in an order that does not depend on the files: by student id, then by time.
 * A student has one row per year at most, and none after an exit.
 */
export interface Cohort {
  test: TestScale;
  /** As it is read, the test's definition. Once it is resolved, it also has the rule and the cuts in force. */
  standard: Standard;
  /** The postal code of the state that was chosen, or else that the files tell. */
  state: string | null;
  coverage: Coverage;
  /** Tests before this spring come from the history in later files, which lack those who exited meanwhile. */
  survivorsBefore?: number;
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
  /** As reported: the overall score and perhaps a second test's, or for a test judged by domains one for each. */
  scores: ScoreColumn[];
  secondTest?: SecondTest;
  /** Those that the files give beside an overall score. */
  parts: Partial<Record<Part, PartColumn>>;
  /** The file's own status: an index into `STATUSES` or the test's own bands, or `NO_STATUS`. */
  status: Int32Array | null;
  /** 1, 0 or `UNKNOWN_OUTCOME`. Null without an exit column. */
  exited: Int32Array | null;
  /** Per student: an `ExitSource`. With `rule`, their exit is left to be worked out from cut scores. */
  exitSource: Uint8Array;
  /** By student id. */
  departures: Map<string, Departure>;
  /** Keyed by the name that the user asked for. */
  covariates: Map<string, Covariate>;
  /** Null unless a roster lists everyone who is enrolled now. */
  roster: Roster | null;
  /** In the columns, they follow the students. */
  newcomers: Newcomer[];
  otherResults: OtherResults;
  columns: StudentColumn[];
  /** Those of the results alone, with an entry for each row: what held at the time of that test. */
  testColumns: StudentColumn[];
  /** The file says that it was made by the simulator. */
  simulated: boolean;
}

/** A cohort before its coverage is judged and its rosters are joined. */
export type Tests = Omit<
  Cohort,
  "state" | "coverage" | "roster" | "newcomers" | "otherResults" | "columns" | "testColumns"
>;

export function mapParts(
  parts: Cohort["parts"],
  change: <Column extends Float32Array | Uint8Array>(column: Column) => Column,
): Cohort["parts"] {
  return Object.fromEntries(
    Object.entries(parts).map(([part, { values, states, levels }]) => [
      part,
      { values: change(values), states: change(states), levels: levels && change(levels) },
    ]),
  );
}
