// What goes into the pipeline, and what comes out. A request is plain data, so it can be posted to a worker.

import type { Observed } from "../analysis/design/observe.ts";
import type { ModelOptions, Progress } from "../analysis/design/options.ts";
import type { FamilyChoices } from "../analysis/families/batch.ts";
import type { CaseloadChoices } from "../analysis/planning/caseload.ts";
import type { CutChoices } from "../analysis/rules/choices.ts";
import type { SavedModel } from "../analysis/saved/format.ts";
import type { ListName } from "../analysis/students/lists.ts";
import type { Where } from "../analysis/students/where.ts";
import type { TargetChoices } from "../analysis/targets/rules.ts";
import type { InputFile, SkippedFile } from "../base/input-file.ts";
import { InputError } from "../base/problem.ts";
import { formatCount } from "../base/wording.ts";
import type { Cohort } from "../cohort/cohort.ts";
import type { Engine } from "../engine/engine.ts";
import type { ReadAccount } from "../io/columns/account.ts";
import type { ColumnChoices, ReadOptions } from "../io/columns/columns.ts";
import type { GivenTargets } from "../io/cuts/read-targets.ts";
import type { SecondTestChoices } from "../io/second-test/recognize.ts";
import type { CutPeriod } from "../standards/periods.ts";
import type { TaskPool } from "./parallel/tasks.ts";

/** Any of these but `model` and `settings` may be a workbook or a zip file. */
export interface Files {
  /** Test results and rosters. A cuts file among them is known by its header. */
  results?: InputFile[];
  cuts?: InputFile;
  /** A saved choice of columns. `Settings.columns` overrides it. */
  mapping?: InputFile;
  /** Saved settings. Those of the request override them. */
  settings?: InputFile;
  /** The state's own targets. One among the results is known by its header. */
  targets?: InputFile;
  /** A saved model. It takes the place of a fit, and of every choice of cuts and model. */
  model?: InputFile;
  /** A saved model to start from, which the files adjust. */
  reference?: InputFile;
  /** For item scoring: the answers, and either a design to calibrate or items that are calibrated. */
  responses?: InputFile;
  design?: InputFile;
  items?: InputFile;
}

/** The user's choices. They survive JSON. settings/schema.ts gives each its shape and lifetime. */
export interface Settings
  extends Omit<ReadOptions, "cuts" | "covariates">,
    CutChoices,
    TargetChoices,
    SecondTestChoices {
  /** The text of a cuts file that was saved with the settings. Any other cuts file takes its place. */
  savedCuts?: string;
  /** These two keep some students in a list. `where` does so in a summary too. The fit still uses everyone. */
  where?: Where;
  list?: ListName;
  model?: ModelOptions;
  /** With false, forecasts rest on the files alone. */
  reference?: boolean;
  /** Who a saved model says it is from. By default, `districtName`. */
  publisher?: string;
  /** Summaries merge groups under this size. */
  smallestGroup?: number;
  longTermYears?: number;
  caseload?: CaseloadChoices;
  /** For the district report's title. */
  districtName?: string;
  /** Whom families can ask. */
  districtContact?: string;
  familyPages?: FamilyChoices;
}

/** What an analysis starts from. It holds neither the files' bytes nor the account, which can be as large. */
export interface CohortWithCuts {
  cohort: Cohort;
  saved: SavedModel | null;
  givenTargets: GivenTargets | null;
  readingNotes: string[];
  cutNotes: string[];
  /** Kept by `reportBeforeForecasts`, for the analysis that follows. */
  observed?: Observed;
}

/** What a front end lends to the work. None of it changes a result. */
export interface Host {
  /** Without it, each request loads one, whose memory is free again when the result is dropped. */
  engine?: Engine;
  progress?: Progress;
  /** Lends threads for as long as the work takes. Without it, all work is done on the calling thread. */
  withThreads?<Result>(
    engine: Engine,
    cohort: Cohort,
    work: (pool: TaskPool) => Promise<Result>,
  ): Promise<Result>;
  /** What `check` gave for the same files and settings, so that they need not be read again. */
  loaded?: CohortWithCuts;
  // Each of these is called as soon as there is something to say, since a later step may fail.
  onNotes?(notes: string[]): void;
  /** A sentence on what was done. */
  onStep?(sentence: string): void;
  onSkipped?(files: SkippedFile[]): void;
  onRead?(read: AccountOutput): void;
  onCuts?(cuts: Output<{ cuts: CutPeriod[] }> | null): void;
}

/** What every task is given, beside its own options. */
export interface Context {
  engine: Engine;
  files: Files;
  settings: Settings;
  host: Host;
}

export interface Output<Data, Table extends string = never> {
  /** The command line's JSON. A list of students or rows is an iterable, made as it is read. */
  data: Data;
  /** A text, or its pieces. */
  csv(table?: Table): Iterable<string>;
}

export type AccountOutput = Output<
  { account: ReadAccount; columns: ColumnChoices },
  "account" | "mapping"
> & {
  /** The settings file, as JSON. */
  settings(): string;
};

export const READING = "Reading your files";
export const PREPARING = "Preparing the file";

/** A request can come from JSON, which no compiler has checked. */
export function checkWholeNumber(name: string, value: number, lowest: number, highest: number): void {
  if (Number.isInteger(value) && value >= lowest && value <= highest) return;
  throw new InputError({
    message: `${name} cannot be ${value}.`,
    fix: `Give a whole number from ${lowest} to ${formatCount(highest)}.`,
  });
}

export function checkChoice(name: string, value: string, choices: readonly string[]): void {
  if (choices.includes(value)) return;
  throw new InputError({
    message: `${name} cannot be "${value}".`,
    fix: `Give one of ${choices.join(", ")}.`,
  });
}
