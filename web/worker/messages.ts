// What passes between the page and the worker.

import type { AnalysisData, Listing, Report, RuleComparison, Settings } from "../app/index.ts";
import type { InputFile, SkippedFile } from "../base/input-file.ts";
import type { Problem } from "../base/problem.ts";
import type { StatedCoverage } from "../cohort/coverage.ts";
import type { StoredFile } from "./stored-files.ts";

/** The file that was picked as `path` took the place and the name of `original`. */
export interface Replacement {
  path: string;
  original: string;
  removed: StoredFile[];
}

/** A file that was picked as `path`, and could be a corrected copy of any of these. */
export interface Namesake {
  path: string;
  originals: string[];
}

export interface PageFiles {
  /** A cuts file is recognised by its header. */
  files: StoredFile[];
  /** What came with a folder or a zip file, and is of another kind. */
  skipped?: SkippedFile[];
  /** Both are of the latest addition. */
  replaced?: Replacement[];
  namesakes?: Namesake[];
  /** Each of the settings' `answers` in words. */
  answerLabels?: Record<string, string>;
  /** What the files showed of their coverage when the user corrected it. */
  corrected?: StatedCoverage;
  /** A sentence for each choice that the latest change of files has withdrawn. */
  lapsed?: string[];
  /** Files that could not be opened. They stand in the way until the user removes or replaces them. */
  unopened?: Problem[];
  /** The name of the settings file that the choices came from. */
  settingsFile?: string;
  /** A saved model. */
  using?: InputFile;
  /** A saved model that the files adjust. */
  startsFrom?: InputFile;
}

/** Everything that the user has chosen. The same inputs give the same results in any worker. */
export type Inputs = PageFiles & Settings & Required<Pick<Settings, "model">>;

/** An analysis on its way to the worker that will hold it, and the buffers to transfer with it. */
export interface AnalysisTransfer {
  data: AnalysisData;
  buffers: ArrayBufferLike[];
}

export interface ListedReport {
  report: Report;
  listing: Listing;
}

/** The students on whom the rules differ are only ever downloaded. */
export type RuleCounts = Omit<RuleComparison, "differing">;

export interface ProgressMessage {
  stage: string;
  fraction: number;
}
