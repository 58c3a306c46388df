// What passes between the page and the worker.

import type { AnalysisData, Listing, Report, RuleComparison, Settings } from "../app/index.ts";
import type { InputFile, SkippedFile } from "../base/input-file.ts";
import type { Problem } from "../base/problem.ts";
import type { StoredFile } from "./stored-files.ts";

export interface PageFiles {
  /** A cuts file is recognised by its header. */
  files: StoredFile[];
  /** What came with a folder or a zip file, and is of another kind. */
  skipped?: SkippedFile[];
  /** The files that the latest addition took the place of. */
  replaced?: string[];
  /** Files that could not be opened. They stand in the way until the user removes or replaces them. */
  unopened?: Problem[];
  /** A saved model. */
  using?: InputFile;
}

/** Everything that the user has chosen. The same inputs give the same results in any worker. */
export type Inputs = PageFiles & Settings & Required<Pick<Settings, "columns" | "model">>;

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
