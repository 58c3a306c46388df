// Files and settings to a cohort and its cuts: how every task about students begins.

import { observe } from "../analysis/design/observe.ts";
import { covariatesOf } from "../analysis/design/terms.ts";
import type { CohortFiles } from "../analysis/evidence/groupings.ts";
import { completeTest } from "../analysis/rules/complete-test.ts";
import { withDomainGaps } from "../analysis/rules/estimate-overall.ts";
import { checkCutsSuit } from "../analysis/rules/given-cuts.ts";
import { cutsInForce, resolveStandard } from "../analysis/rules/resolve.ts";
import { withScoresFromLevels } from "../analysis/rules/scores-from-levels.ts";
import { resolveSecondTest } from "../analysis/rules/second-test.ts";
import { aboutModel } from "../analysis/saved/about.ts";
import { besideReference, withoutChosenRule } from "../analysis/saved/as-reference.ts";
import type { SavedModel } from "../analysis/saved/format.ts";
import { readCohortFor, underSavedModel } from "../analysis/saved/read-for-model.ts";
import { readModel } from "../analysis/saved/read-model.ts";
import { whereTest } from "../analysis/students/where.ts";
import { GIVEN_TARGETS } from "../analysis/targets/rules.ts";
import type { InputFile } from "../base/input-file.ts";
import { InputError } from "../base/problem.ts";
import type { Cohort } from "../cohort/cohort.ts";
import { coverageGivenExits } from "../cohort/coverage.ts";
import { describeCoverage, describeExitRecords, describeMissingResults } from "../cohort/describe.ts";
import type { Engine } from "../engine/engine.ts";
import type { ReadAccount } from "../io/columns/account.ts";
import { mappingCsv, mappingInUse } from "../io/columns/saved-mapping.ts";
import { readCuts } from "../io/cuts/read-cuts.ts";
import { type GivenTargets, readTargets } from "../io/cuts/read-targets.ts";
import { cutsCsv } from "../io/cuts/write-cuts.ts";
import { accountCsv } from "../io/exports.ts";
import { readCohort } from "../io/rows/read-cohort.ts";
import { joinSecondTest } from "../io/second-test/join.ts";
import type { Cut } from "../standards/cuts.ts";
import type { CutPeriod } from "../standards/periods.ts";
import { type OpenedFiles, openFiles } from "./open-files.ts";
import { givenReference } from "./reference.ts";
import { type AccountOutput, type CohortWithCuts, type Context, type Output, READING } from "./request.ts";
import { checkSettingsBesideModel } from "./settings/combine.ts";
import { settingsText } from "./settings/file.ts";

export interface CohortWithAccount {
  cohort: Cohort;
  account: ReadAccount;
  /** For reading another column later. */
  source: CohortFiles;
  /** From the user's cuts file. */
  givenCuts: Cut[] | null;
  saved: SavedModel | null;
  givenTargets: GivenTargets | null;
  settingsText(): string;
}

export async function loadCohort(context: Context): Promise<CohortWithCuts> {
  return context.host.loaded ?? settleCuts(context, readStudents(context, await openFiles(context)));
}

export function readStudents(context: Context, opened: OpenedFiles): CohortWithAccount {
  const { files, settings, host } = context;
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
  const reference = givenReference(context);
  const model = saved ?? (reference && withoutChosenRule(reference));
  const { cohort: english, account } = model
    ? readCohortFor(model, results, options, progress)
    : readCohort(results, options, progress);
  const second = joinSecondTest(english, opened.secondTests, settings);
  const cohort = second ? { ...english, secondTest: second.secondTest } : english;
  account.notes.push(...(second?.notes ?? []));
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
    describeExitRecords(cohort),
  ];
  host.onStep?.(facts.filter(Boolean).join(" "));
  host.onNotes?.([...account.notes, ...(cohort.simulated ? ["These students are simulated."] : [])]);
  if (givenCuts) checkCutsSuit(cohort.standard, givenCuts, cutsFile?.name);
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

export function settleCuts(context: Context, read: CohortWithAccount): CohortWithCuts {
  const { engine, settings, host } = context;
  const { account, givenCuts, saved, givenTargets } = read;
  const reference = givenReference(context);
  const resolve = (cohort: Cohort) => resolveStandard(cohort, givenCuts, settings);
  const resolved = saved
    ? underSavedModel(engine, saved, read.cohort)
    : reference
      ? besideReference(engine, reference, read.cohort, resolve)
      : resolve(completeTest(engine, read.cohort));
  // Under a saved model, classmates change no forecast.
  const gapped = saved ? resolved.cohort : withDomainGaps(engine, resolved.cohort);
  const hasModel = (saved ?? reference) !== null;
  const second = resolveSecondTest(gapped, hasModel);
  const notes = [...resolved.notes, ...second.notes];
  const scored = withScoresFromLevels(second.cohort, hasModel);
  const cohort = settings.coverage?.awaitingSchools ? scored : withExitsByRuleCovered(engine, scored);
  const missing = describeMissingResults(cohort);
  if (missing) host.onStep?.(missing);
  host.onNotes?.(notes);
  host.onCuts?.(cutsOutput(cohort));
  return { cohort, saved, givenTargets, readingNotes: account.notes, cutNotes: notes };
}

/** Students who met the rule were not due back, though no column says that they exited. */
function withExitsByRuleCovered(engine: Engine, cohort: Cohort): Cohort {
  if (cohort.coverage.awaitingSchools.length === 0) return cohort;
  return { ...cohort, coverage: coverageGivenExits(cohort, observe(engine, cohort).exited) };
}

export function accountOutput({ account, source, settingsText }: CohortWithAccount): AccountOutput {
  const columns = mappingInUse(account, { ...source.options.savedColumns, ...source.options.columns });
  return {
    data: { account, columns },
    settings: settingsText,
    csv: (table) => (table === "mapping" ? mappingCsv(columns) : accountCsv(account)),
  };
}

/** The real rule's, and null where there is none. */
export function cutsOutput(cohort: Cohort): Output<{ cuts: CutPeriod[] }> | null {
  const cuts = cutsInForce(cohort);
  return cuts.length > 0 ? { data: { cuts }, csv: () => cutsCsv(cohort.standard, cuts) } : null;
}
