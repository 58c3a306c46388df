// Files and settings to a cohort and its cuts: how every task about students begins.

import { covariatesOf } from "../analysis/design/terms.ts";
import type { CohortFiles } from "../analysis/evidence/groupings.ts";
import { completeTest } from "../analysis/rules/complete-test.ts";
import { checkKindOfCuts } from "../analysis/rules/kinds.ts";
import { resolveCuts } from "../analysis/rules/resolve.ts";
import { aboutModel } from "../analysis/saved/about.ts";
import type { SavedModel } from "../analysis/saved/format.ts";
import { checkModelApplies, readCohortFor } from "../analysis/saved/read-for-model.ts";
import { readModel } from "../analysis/saved/read-model.ts";
import { cutsOfModel } from "../analysis/saved/saved-cuts.ts";
import { withComposite } from "../analysis/students/compare-rules.ts";
import { whereTest } from "../analysis/students/where.ts";
import { GIVEN_TARGETS } from "../analysis/targets/rules.ts";
import type { InputFile } from "../base/input-file.ts";
import { InputError } from "../base/problem.ts";
import type { Cohort } from "../cohort/cohort.ts";
import type { Cuts } from "../cohort/cuts.ts";
import { describeCoverage, describeExitRecords, describeMissingResults } from "../cohort/describe.ts";
import type { ReadAccount } from "../io/columns/account.ts";
import { mappingCsv, mappingInUse } from "../io/columns/saved-mapping.ts";
import { readCuts } from "../io/cuts/read-cuts.ts";
import { type GivenTargets, readTargets } from "../io/cuts/read-targets.ts";
import { cutsCsv } from "../io/cuts/write-cuts.ts";
import { accountCsv } from "../io/exports.ts";
import { readCohort } from "../io/rows/read-cohort.ts";
import { type OpenedFiles, openFiles } from "./open-files.ts";
import { type AccountOutput, type CohortWithCuts, type Context, type Output, READING } from "./request.ts";
import { checkSettingsBesideModel } from "./settings/combine.ts";
import { settingsText } from "./settings/file.ts";

export interface CohortWithAccount {
  cohort: Cohort;
  account: ReadAccount;
  /** For reading another column later. */
  source: CohortFiles;
  /** From the user's cuts file. */
  givenCuts: Cuts | null;
  saved: SavedModel | null;
  givenTargets: GivenTargets | null;
  settingsText(): string;
}

export async function loadCohort(context: Context): Promise<CohortWithCuts> {
  return context.host.loaded ?? settleCuts(context, readStudents(context, await openFiles(context)));
}

export function readStudents({ files, settings, host }: Context, opened: OpenedFiles): CohortWithAccount {
  const { results, cutsFiles, targetsFiles, savedColumns } = opened;
  const saved = files.model ? readModel(files.model) : null;
  if (saved) {
    checkSettingsBesideModel(settings, cutsFiles[0]);
    host.onStep?.(`Using ${aboutModel(saved).description}.`);
  }
  const [cutsFile, targetsFile] = [onlyOneOf(cutsFiles, "cut scores"), onlyOneOf(targetsFiles, "targets")];
  const givenCuts = cutsFile ? readCuts(cutsFile) : null;
  const options = {
    ...settings,
    savedColumns,
    filterColumns: [...(settings.filterColumns ?? []), ...Object.keys(settings.where ?? {})],
    cuts: givenCuts,
    covariates: covariatesOf(settings.model ?? {}),
  };
  const progress = (share: number): void => host.progress?.(READING, share);
  const { cohort, account } = saved
    ? readCohortFor(saved, results, options, progress)
    : readCohort(results, options, progress);
  // A filter that fits nobody is refused before the fit, which can take long.
  if (settings.where) whereTest(cohort, settings.where);
  const givenTargets = targetsFile ? readTargets(targetsFile, cohort) : null;
  account.notes.push(...(givenTargets?.notes ?? []));
  const target = settings.target ?? (givenTargets ? GIVEN_TARGETS : undefined);
  const read = {
    cohort,
    account,
    source: { files: results, options, progress },
    givenCuts,
    saved,
    givenTargets,
    settingsText: () => settingsText({ ...settings, savedColumns, target }, account, cutsFile),
  };
  host.onSkipped?.(account.skipped);
  host.onRead?.(accountOutput(read));
  const facts = [
    cohort.test.name && `The test is ${cohort.test.name}.`,
    describeCoverage(cohort.coverage),
    describeMissingResults(cohort),
    describeExitRecords(cohort),
  ];
  host.onStep?.(facts.filter(Boolean).join(" "));
  host.onNotes?.([...account.notes, ...(cohort.simulated ? ["These students are simulated."] : [])]);
  if (givenCuts) checkKindOfCuts(cohort, givenCuts, cutsFiles[0].name);
  return read;
}

function onlyOneOf([file, another]: InputFile[], what: string): InputFile | undefined {
  if (!another) return file;
  throw new InputError({
    file: another.name,
    message: `This file holds ${what}, and so does ${file.name}.`,
    fix: "Remove one of them.",
  });
}

export function settleCuts({ engine, settings, host }: Context, read: CohortWithAccount): CohortWithCuts {
  const { account, givenCuts, saved, givenTargets } = read;
  // A saved model brings its own estimates, and a class is too small for better ones.
  const cohort = saved?.definition ? read.cohort : completeTest(engine, read.cohort);
  if (saved) checkModelApplies(saved, cohort);
  const resolved = saved ? { cuts: cutsOfModel(saved), notes: [] } : resolveCuts(cohort, givenCuts, settings);
  const cuts = withComposite(cohort, resolved.cuts, settings.composite);
  host.onNotes?.(resolved.notes);
  host.onCuts?.(cutsOutput(cuts));
  return { cohort, cuts, saved, givenTargets, readingNotes: account.notes, cutNotes: resolved.notes };
}

export function accountOutput({ account, source, settingsText }: CohortWithAccount): AccountOutput {
  const columns = mappingInUse(account, { ...source.options.savedColumns, ...source.options.columns });
  return {
    data: { account, columns },
    settings: settingsText,
    csv: (table) => (table === "mapping" ? mappingCsv(columns) : accountCsv(account)),
  };
}

export function cutsOutput(cuts: Cuts | null): Output<{ cuts: Cuts }> | null {
  return cuts && { data: { cuts }, csv: () => cutsCsv(cuts) };
}
