import type { CutChoices } from "../analysis/cuts/choices.ts";
import { presetsFor } from "../analysis/cuts/exit-presets.ts";
import type { Resolved } from "../analysis/cuts/notes.ts";
import { resolveCuts } from "../analysis/cuts/resolve.ts";
import { presetInUse } from "../analysis/cuts/score-cuts.ts";
import type { CohortFiles } from "../analysis/evidence/groupings.ts";
import type { SavedModel } from "../analysis/model/format.ts";
import { checkModelApplies, readCohortFor } from "../analysis/model/read-for-model.ts";
import { readModel } from "../analysis/model/read-model.ts";
import { cutsOfModel } from "../analysis/model/saved-cuts.ts";
import { covariatesOf } from "../analysis/terms.ts";
import type { ReadAccount } from "../io/account.ts";
import { type Cohort, hasDomains } from "../io/cohort.ts";
import type { Cuts } from "../io/cuts.ts";
import type { InputFile } from "../io/input-file.ts";
import { InputError } from "../io/problem.ts";
import { inspectColumns, type ReadOptions, readCohort } from "../io/read-cohort.ts";
import { isCutsFile, readCuts } from "../io/read-cuts.ts";
import { attempt, type Check, type Inputs, type Reading } from "./messages.ts";

interface Read {
  cohort: Cohort;
  account: ReadAccount;
  source: CohortFiles;
  /** From the user's cuts file. */
  given: Cuts | null;
  saved: SavedModel | null;
}

function sortFiles(files: InputFile[]): { cohortFiles: InputFile[]; cutsFiles: InputFile[] } {
  const cutsFiles = files.filter(isCutsFile);
  return { cohortFiles: files.filter((file) => !cutsFiles.includes(file)), cutsFiles };
}

function readOptionsOf({ columns, time, years, rosters, test, scale }: Inputs): ReadOptions {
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

function checkCutsMatch(file: InputFile, cuts: Cuts, cohort: Cohort): void {
  if (hasDomains(cohort) === (cuts.kind === "domains")) return;
  throw new InputError({
    file: file.name,
    message: hasDomains(cohort)
      ? "These cuts are for one score, but the students have four domain scores."
      : "These cuts are for four domains, but the students have one score.",
    fix: `Remove it, or use the columns ${hasDomains(cohort) ? "grade, domain, level2, level3, level4, level5" : "grade, cut"}.`,
  });
}

export function readFiles(inputs: Inputs): Read {
  const { cohortFiles, cutsFiles } = sortFiles(inputs.files);
  const given = readOnlyCuts(cutsFiles);
  const options = { ...readOptionsOf(inputs), cuts: given, covariates: covariatesOf(inputs.model) };
  const saved = inputs.using ? readModel(inputs.using) : null;
  const { cohort, account } = saved
    ? readCohortFor(saved, cohortFiles, options)
    : readCohort(cohortFiles, options);
  if (saved && cutsFiles.length > 0) {
    throw new InputError({
      file: cutsFiles[0].name,
      message: "This file holds cut scores, and the saved model has its own.",
      fix: "Remove the file, or do without the model.",
    });
  }
  if (given) checkCutsMatch(cutsFiles[0], given, cohort);
  return { cohort, account, source: { files: cohortFiles, options }, saved, given };
}

function cutsInForce({ cohort, given, saved }: Read, choices: CutChoices): Resolved {
  if (!saved) return resolveCuts(cohort, given, choices);
  checkModelApplies(saved, cohort);
  return { cuts: cutsOfModel(saved), notes: [] };
}

/** A choice that was made for other files lapses, since the page no longer shows a way to undo it. */
function cutChoicesOf({ cohort, given }: Read, { exitRule, edits = [] }: Inputs): CutChoices {
  const isOffered = typeof exitRule === "number" || presetsFor(cohort.test).some(({ id }) => id === exitRule);
  return {
    exitRule: isOffered && !given && !hasDomains(cohort) ? exitRule : undefined,
    edits: edits.filter(({ of }) => of !== "score2" || cohort.scores.length === 2),
  };
}

/** Bad input throws an `InputError`. */
export function readInputs(inputs: Inputs): Read & { cuts: Cuts | null; notes: string[] } {
  const read = readFiles(inputs);
  return { ...read, ...cutsInForce(read, cutChoicesOf(read, inputs)) };
}

function extent(values: Int32Array): [number, number] {
  return [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
}

/** The cuts that the user typed may be at fault, and the editor has to stay for them to be put right. */
function describe(read: Read, inputs: Inputs): Pick<Check, "reading" | "problems"> {
  const { cohort, given } = read;
  const { entries: _, ...account } = read.account;
  const choices = cutChoicesOf(read, inputs);
  const outcome = attempt(() => cutsInForce(read, choices));
  const { cuts, notes } = "value" in outcome ? outcome.value : { cuts: given, notes: [] };
  const reading: Reading = {
    account,
    test: cohort.test,
    simulated: cohort.simulated,
    hasDomains: hasDomains(cohort),
    hasSecondScore: cohort.scores.length === 2,
    hasLevels: cohort.scores[0].levels !== null,
    hasExits: cohort.exited !== null,
    schools: cohort.schools.length,
    grades: extent(cohort.grade),
    years: cohort.year && extent(cohort.year),
    cuts,
    cutNotes: notes,
    exitRule: presetInUse(cohort, choices.exitRule)?.id ?? choices.exitRule ?? null,
  };
  return { reading, problems: "problems" in outcome ? outcome.problems : [] };
}

/** The columns come back even when the rows cannot be read, since choosing another is often the fix. */
export function checkInputs(inputs: Inputs): Check {
  const { cohortFiles, cutsFiles } = sortFiles(inputs.files);
  const columns = attempt(() => inspectColumns(cohortFiles, readOptionsOf(inputs)));
  const read = attempt(() => readFiles(inputs));
  const { reading, problems } = "value" in read ? describe(read.value, inputs) : { reading: null, ...read };
  const unopened = inputs.unopened ?? [];
  return {
    cutsFile: cutsFiles[0]?.name ?? null,
    columns: "value" in columns ? columns.value : null,
    reading,
    problems: unopened.length > 0 && inputs.files.length === 0 ? unopened : [...unopened, ...problems],
  };
}
