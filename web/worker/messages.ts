// What passes between the page and the worker.

import type { ModelOptions } from "../analysis/design/options.ts";
import type { Listing } from "../analysis/report/listing.ts";
import type { Summary } from "../analysis/report/planning/summary-tables.ts";
import type { Report, RuleComparison } from "../analysis/report/results.ts";
import type { CutChoices } from "../analysis/rules/choices.ts";
import type { Findings } from "../app/findings.ts";
import type { InputFile, SkippedFile } from "../base/input-file.ts";
import { InputError, type Problem } from "../base/problem.ts";
import type { TestScale } from "../cohort/cohort.ts";
import type { Composite, Cuts } from "../cohort/cuts.ts";
import type { ReadAccount } from "../io/columns/account.ts";
import type { ColumnChoices, ReadOptions } from "../io/columns/columns.ts";
import type { ColumnInspection } from "../io/columns/inspect-columns.ts";
import type { StoredFile } from "./stored-files.ts";

/** Everything that the user has chosen. The same inputs give the same results in any worker. */
export interface Inputs
  extends CutChoices,
    Pick<ReadOptions, "time" | "years" | "rosters" | "test" | "scale"> {
  /** Text files, with workbooks and zip files already opened. A cuts file is recognised by its header. */
  files: StoredFile[];
  /** What came with a folder or a zip file, and is of another kind. */
  skipped?: SkippedFile[];
  /** The files that the latest addition took the place of. */
  replaced?: string[];
  /** Files that could not be opened. They stand in the way until the user removes or replaces them. */
  unopened?: Problem[];
  columns: ColumnChoices;
  model: ModelOptions;
  /** In place of the profile rule. */
  composite?: Composite;
  /** A saved model. It takes the place of a fit, and of every choice of cuts and model. */
  using?: InputFile;
}

export type TableFormat = "csv" | "xlsx";

/** `table` also names the file. `students` point into the report's, and `planning` is every summary. */
export type TableRequest =
  | { table: "forecasts" | "levels" }
  | { table: "rule-differences"; composite: Composite }
  | { table: "students" | "long-term"; students: Int32Array; longTermYears: number }
  | { table: Summary | "planning"; smallestGroup: number };

export interface Reading {
  /** Without its entries, which can run to millions and are only ever downloaded. */
  account: Omit<ReadAccount, "entries">;
  simulated: boolean;
  test: TestScale;
  hasDomains: boolean;
  hasSecondScore: boolean;
  hasLevels: boolean;
  hasExits: boolean;
  schools: number;
  grades: [lowest: number, highest: number];
  years: [first: number, last: number] | null;
  /** As the analysis will use them. */
  cuts: Cuts | null;
  cutNotes: string[];
  /** The preset or level in force, chosen or by default. */
  exitRule: string | number | null;
}

export interface Check {
  cutsFile: string | null;
  columns: ColumnInspection | null;
  /** Null when the rows cannot be read. */
  reading: Reading | null;
  problems: Problem[];
}

/** Findings on their way to the worker that will hold them, and the buffers to transfer with them. */
export interface Parcel {
  findings: Findings;
  buffers: ArrayBufferLike[];
}

export interface Analysed {
  report: Report;
  listing: Listing;
}

/** The students on whom the rules differ are only ever downloaded. */
export type RuleCounts = Omit<RuleComparison, "differing">;

export const READING = "Reading your files";
export const PREPARING = "Preparing the file";

export interface ProgressMessage {
  stage: string;
  fraction: number;
}

export type Outcome<Value> = { value: Value } | { problems: Problem[] };

/** An error loses its fields on the way out of a worker, so bad input travels as a value. */
export function attempt<Value>(action: () => Value): Outcome<Value> {
  try {
    return { value: action() };
  } catch (error) {
    if (error instanceof InputError) return { problems: error.problems };
    throw error;
  }
}
