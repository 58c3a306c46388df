import { covariatesOf } from "../analysis/terms.ts";
import type { ReadAccount } from "../io/account.ts";
import { type Cohort, hasDomains } from "../io/cohort.ts";
import type { Cuts } from "../io/cuts.ts";
import { elpa21Cuts } from "../io/elpa21-cuts.ts";
import type { InputFile } from "../io/input-file.ts";
import { InputError } from "../io/problem.ts";
import { inspectColumns, readCohort } from "../io/read-cohort.ts";
import { isCutsFile, readCuts } from "../io/read-cuts.ts";
import { attempt, type Check, type Inputs, type Reading } from "./messages.ts";

interface Read {
  cohort: Cohort;
  account: ReadAccount;
  cuts: Cuts | null;
}

function sortFiles(files: InputFile[]): { cohortFiles: InputFile[]; cutsFiles: InputFile[] } {
  const cutsFiles = files.filter(isCutsFile);
  return { cohortFiles: files.filter((file) => !cutsFiles.includes(file)), cutsFiles };
}

function readMatchingCuts([file, another]: InputFile[], cohort: Cohort): Cuts | null {
  if (!file) return null;
  if (another) {
    throw new InputError({
      file: another.name,
      message: `This file holds cut scores, and so does ${file.name}.`,
      fix: "Remove one of them.",
    });
  }
  const cuts = readCuts(file);
  if (hasDomains(cohort) === (cuts.kind === "domains")) return cuts;
  throw new InputError({
    file: file.name,
    message: hasDomains(cohort)
      ? "These cuts are for one score, but the students have four domain scores."
      : "These cuts are for four domains, but the students have one score.",
    fix: `Remove it, or use the columns ${hasDomains(cohort) ? "grade, domain, level2, level3, level4, level5" : "grade, cut"}.`,
  });
}

/** Bad input throws an `InputError`. */
export function readInputs({ files, columns, time, model }: Inputs): Read {
  const { cohortFiles, cutsFiles } = sortFiles(files);
  const { cohort, account } = readCohort(cohortFiles, { columns, time, covariates: covariatesOf(model) });
  return { cohort, account, cuts: readMatchingCuts(cutsFiles, cohort) };
}

function extent(values: Int32Array): [number, number] {
  return [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
}

function describe({ cohort, account: { entries: _, ...account }, cuts }: Read): Reading {
  return {
    account,
    simulated: cohort.simulated,
    hasDomains: hasDomains(cohort),
    schools: cohort.schools.length,
    grades: extent(cohort.grade),
    years: cohort.year && extent(cohort.year),
    cuts: cuts ?? (hasDomains(cohort) ? elpa21Cuts() : null),
  };
}

/** The columns come back even when the rows cannot be read, since choosing another is often the fix. */
export function checkInputs(inputs: Inputs): Check {
  const { cohortFiles, cutsFiles } = sortFiles(inputs.files);
  const columns = attempt(() => inspectColumns(cohortFiles, { columns: inputs.columns, time: inputs.time }));
  const read = attempt(() => readInputs(inputs));
  return {
    cutsFile: cutsFiles[0]?.name ?? null,
    columns: "value" in columns ? columns.value : null,
    reading: "value" in read ? describe(read.value) : null,
    problems: "problems" in read ? read.problems : [],
  };
}
