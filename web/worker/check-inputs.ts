// What the Check view shows.
import { presetInUse } from "../analysis/rules/score-cuts.ts";
import type { InputFile } from "../base/input-file.ts";
import { extentOf } from "../base/typed-arrays.ts";
import { hasDomains } from "../cohort/cohort.ts";
import { inspectColumns } from "../io/rows/read-cohort.ts";
import { attempt, type Check, type Inputs, type Reading } from "./messages.ts";
import {
  cutChoicesOf,
  type Prepared,
  prepare,
  type Read,
  readFiles,
  readOptionsOf,
  sortFiles,
} from "./read-inputs.ts";

/** The cuts that the user typed may be at fault, and the editor has to stay for them to be put right. */
function describe(read: Read, inputs: Inputs, prepared: Prepared | undefined): Reading {
  const { cohort, given } = read;
  const { entries: _, ...account } = read.account;
  const { exitRule } = cutChoicesOf(read, inputs);
  return {
    account,
    test: cohort.test,
    simulated: cohort.simulated,
    hasDomains: hasDomains(cohort),
    hasSecondScore: cohort.scores.length === 2,
    hasLevels: cohort.scores[0].levels !== null,
    hasExits: cohort.exited !== null,
    schools: cohort.schools.length,
    grades: extentOf(cohort.grade),
    years: cohort.year && extentOf(cohort.year),
    cuts: prepared ? prepared.cuts : given,
    cutNotes: prepared?.notes ?? [],
    exitRule: presetInUse(cohort, exitRule)?.id ?? exitRule ?? null,
  };
}

/** The columns come back even when the rows cannot be read, since choosing another is often the fix. */
export function checkInputs(inputs: Inputs, files: InputFile[]): { check: Check; prepared?: Prepared } {
  const { cohortFiles, cutsFiles } = sortFiles(files);
  const columns = attempt(() => inspectColumns(cohortFiles, readOptionsOf(inputs)));
  const read = attempt(() => readFiles(inputs, files));
  const outcome = "value" in read ? attempt(() => prepare(read.value, inputs)) : read;
  const prepared = "value" in outcome ? outcome.value : undefined;
  const problems = "problems" in outcome ? outcome.problems : [];
  const unopened = inputs.unopened ?? [];
  const check = {
    cutsFile: cutsFiles[0]?.name ?? null,
    columns: "value" in columns ? columns.value : null,
    reading: "value" in read ? describe(read.value, inputs, prepared) : null,
    problems: unopened.length > 0 && files.length === 0 ? unopened : [...unopened, ...problems],
  };
  return { check, prepared };
}
