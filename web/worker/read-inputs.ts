import { covariatesOf } from "../analysis/design/terms.ts";
import type { CohortFiles } from "../analysis/evidence/groupings.ts";
import type { CutChoices } from "../analysis/rules/choices.ts";
import { presetsFor } from "../analysis/rules/exit-presets.ts";
import { checkKindOfCuts } from "../analysis/rules/kinds.ts";
import type { Resolved } from "../analysis/rules/notes.ts";
import { resolveCuts } from "../analysis/rules/resolve.ts";
import type { SavedModel } from "../analysis/saved/format.ts";
import { checkModelApplies, readCohortFor } from "../analysis/saved/read-for-model.ts";
import { readModel } from "../analysis/saved/read-model.ts";
import { cutsOfModel } from "../analysis/saved/saved-cuts.ts";
import type { InputFile } from "../base/input-file.ts";
import { InputError } from "../base/problem.ts";
import { type Cohort, hasDomains } from "../cohort/cohort.ts";
import type { Cuts } from "../cohort/cuts.ts";
import type { ReadAccount } from "../io/columns/account.ts";
import { isCutsFile, readCuts } from "../io/cuts/read-cuts.ts";
import { type ReadOptions, readCohort } from "../io/rows/read-cohort.ts";
import { type Inputs, READING } from "./messages.ts";
import { reportProgress } from "./progress.ts";

export interface Read {
  cohort: Cohort;
  account: ReadAccount;
  source: CohortFiles;
  /** From the user's cuts file. */
  given: Cuts | null;
  saved: SavedModel | null;
}

/** What an analysis starts from. It holds neither the files' bytes nor the account. */
export type Prepared = Pick<Read, "cohort" | "saved"> & Resolved;

export function sortFiles(files: InputFile[]): { cohortFiles: InputFile[]; cutsFiles: InputFile[] } {
  const cutsFiles = files.filter(isCutsFile);
  return { cohortFiles: files.filter((file) => !cutsFiles.includes(file)), cutsFiles };
}

export function readOptionsOf({ columns, time, years, rosters, test, scale }: Inputs): ReadOptions {
  return { columns, time, years, rosters, test, scale };
}

function readOnlyCuts([file, another]: InputFile[]): Cuts | null {
  if (!file) return null;
  if (another) {
    throw new InputError({
      file: another.name,
      message: `This file holds cut scores, and so does ${file.name}.`,
      fix: "Remove one of them.",
    });
  }
  return readCuts(file);
}

/** `files` are those of `inputs`, loaded. Bad input throws an `InputError`. */
export function readFiles(inputs: Inputs, files: InputFile[]): Read {
  const { cohortFiles, cutsFiles } = sortFiles(files);
  const given = readOnlyCuts(cutsFiles);
  const options = { ...readOptionsOf(inputs), cuts: given, covariates: covariatesOf(inputs.model) };
  const progress = (share: number): void => reportProgress(READING, share);
  const saved = inputs.using ? readModel(inputs.using) : null;
  const { cohort, account } = saved
    ? readCohortFor(saved, cohortFiles, options, progress)
    : readCohort(cohortFiles, options, progress);
  if (saved && cutsFiles.length > 0) {
    throw new InputError({
      file: cutsFiles[0].name,
      message: "This file holds cut scores, and the saved model has its own.",
      fix: "Remove the file, or do without the model.",
    });
  }
  if (given) checkKindOfCuts(cohort, given, cutsFiles[0].name);
  return { cohort, account, source: { files: cohortFiles, options, progress }, saved, given };
}

/** A choice that was made for other files lapses, since the page no longer shows a way to undo it. */
export function cutChoicesOf({ cohort, given }: Read, { exitRule, edits = [] }: Inputs): CutChoices {
  const isOffered = typeof exitRule === "number" || presetsFor(cohort.test).some(({ id }) => id === exitRule);
  return {
    exitRule: isOffered && !given && !hasDomains(cohort) ? exitRule : undefined,
    edits: edits.filter(({ of }) => of !== "score2" || cohort.scores.length === 2),
  };
}

/** Settles the cuts. */
export function prepare(read: Read, inputs: Inputs): Prepared {
  const { cohort, given, saved } = read;
  if (!saved) return { cohort, saved, ...resolveCuts(cohort, given, cutChoicesOf(read, inputs)) };
  checkModelApplies(saved, cohort);
  return { cohort, saved, cuts: cutsOfModel(saved), notes: [] };
}
