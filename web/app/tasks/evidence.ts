// How good the forecasts and the model are.

import { type Observed, observe } from "../../analysis/design/observe.ts";
import { CHECK_DRAWS, checkModel } from "../../analysis/evidence/checks.ts";
import { compareModels } from "../../analysis/evidence/compare.ts";
import { evaluateForecasts } from "../../analysis/evidence/evaluate.ts";
import { gatherEvidence } from "../../analysis/evidence/gather.ts";
import { type CohortFiles, groupReader } from "../../analysis/evidence/groupings.ts";
import { compareGroups } from "../../analysis/evidence/groups.ts";
import { ASSOCIATION_CAVEAT } from "../../analysis/evidence/presentation.ts";
import type {
  Comparison,
  Evaluation,
  Evidence,
  GroupComparison,
  Horizon,
  ModelChecks,
  TrackRecord,
} from "../../analysis/evidence/results.ts";
import { LARGEST_SAMPLE, narrowed, sampleOf } from "../../analysis/evidence/sample.ts";
import * as tables from "../../analysis/evidence/tables.ts";
import { drawPosterior } from "../../analysis/fit/fit.ts";
import type { FitSummary } from "../../analysis/fit/results.ts";
import { TooLittleData } from "../../base/too-little-data.ts";
import { readStudents, settleCuts } from "../load-cohort.ts";
import { fitJointModel, withPool } from "../model.ts";
import { openFiles } from "../open-files.ts";
import { chooseReference } from "../reference.ts";
import type { Context, Output } from "../request.ts";
import { refuseSavedModel } from "./forecasts.ts";

export interface Sampling {
  /** Of a cohort too large for a browser tab, use a sample. */
  sample?: boolean;
}

type EvidenceOutput<Data, Table extends string = never> = Output<Data & { simulated: boolean }, Table>;

async function observeFiles(
  context: Context,
  { sample }: Sampling,
): Promise<{ observed: Observed; source: CohortFiles; simulated: boolean }> {
  refuseSavedModel(context);
  const read = readStudents(context, await openFiles(context));
  // Past years were judged by the real rule, and no what-if can be tested on them.
  const settings = { ...context.settings, composite: undefined, whatIf: undefined };
  const { cohort } = settleCuts({ ...context, settings }, read);
  const { studentIds, simulated } = cohort;
  const only =
    sample && studentIds.length > LARGEST_SAMPLE
      ? new Set(Array.from(sampleOf(cohort), (student) => studentIds[student]))
      : undefined;
  const observed = observe(context.engine, narrowed(cohort, only));
  return { observed, source: { ...read.source, only }, simulated };
}

/** What the page's Evidence view opens with. It holds out students only if asked to, or if no year can be tested. */
export async function evidence(
  context: Context,
  options: Sampling & { holdOutStudents?: boolean },
): Promise<{ data: Evidence }> {
  const { engine, settings, host } = context;
  const { observed, source } = await observeFiles(context, options);
  const reader = groupReader(engine, observed.cohort, source);
  const means = {
    reference: chooseReference(context, observed),
    groupings: reader.readDemographic(),
    alwaysHoldOutStudents: options.holdOutStudents ?? false,
    progress: host.progress,
  };
  const found = await withPool(context, observed.cohort, (pool) =>
    gatherEvidence(engine, observed, settings.model ?? {}, { ...means, pool }),
  );
  return { data: { ...found, groupColumns: reader.columns } };
}

const EVALUATION_TABLES = {
  horizons: tables.horizonsCsv,
  calibration: tables.calibrationCsv,
  years: tables.yearsCsv,
};

/** `by` has the columns to check errors by. */
export async function evaluate(
  context: Context,
  options: Sampling & { by?: string[] },
): Promise<
  EvidenceOutput<
    Evaluation & { heldOut: "year" | "students"; horizons: Horizon[] },
    keyof typeof EVALUATION_TABLES
  >
> {
  const { engine, settings, host } = context;
  const { observed, source, simulated } = await observeFiles(context, options);
  const reader = groupReader(engine, observed.cohort, source);
  const groupings = options.by?.map((column) => reader.read(column)) ?? reader.readDemographic();
  const evaluation = await withPool(context, observed.cohort, (pool) =>
    evaluateForecasts(engine, observed, settings.model ?? {}, {
      pool,
      reference: chooseReference(context, observed),
      groupings,
      progress: host.progress,
    }),
  );
  const { heldOutYear, heldOutStudents, pastYears } = evaluation;
  const byYear = heldOutYear.horizons.length > 0;
  const { horizons } = byYear ? heldOutYear : heldOutStudents;
  if (horizons.length + pastYears.horizons.length === 0) {
    throw new TooLittleData(`The forecasts could not be tested. ${heldOutStudents.skipped[0].reason}`);
  }
  host.onNotes?.([
    ...observed.notes,
    ...evaluation.notes,
    ...pastYears.untested.map(
      ({ from, reason }) => `No forecast could be made after spring ${from}. ${reason}`,
    ),
    ...skippedNotes("the last year", heldOutYear),
    ...skippedNotes("students", heldOutStudents),
  ]);
  return {
    data: { heldOut: byYear ? "year" : "students", horizons, ...evaluation, simulated },
    csv: (table = "horizons") => EVALUATION_TABLES[table](evaluation),
  };
}

function skippedNotes(heldOut: string, { skipped }: TrackRecord): string[] {
  return [...new Set(skipped.map(({ reason }) => reason))].map((reason) => {
    const years = skipped.filter((one) => one.reason === reason).map((one) => one.years);
    return `With ${heldOut} held out, there is no result for horizon ${years.join(", ")}. ${reason}`;
  });
}

export async function compare(
  context: Context,
  options: Sampling,
): Promise<EvidenceOutput<Comparison, "models" | "coefficients">> {
  const { engine, settings, host } = context;
  const { observed, simulated } = await observeFiles(context, options);
  const comparison = await withPool(context, observed.cohort, (pool) =>
    compareModels(engine, observed, settings.model ?? {}, pool, host.progress),
  );
  host.onNotes?.(comparison.notes);
  return {
    data: { ...comparison, simulated },
    csv: (table) => (table === "coefficients" ? tables.coefficientsCsv : tables.modelsCsv)(comparison),
  };
}

export async function diagnose(
  context: Context,
  options: Sampling,
): Promise<EvidenceOutput<ModelChecks & Pick<FitSummary, "model">, "residuals" | "exits">> {
  const { engine, host } = context;
  const { observed, simulated } = await observeFiles(context, options);
  const fitted = await fitJointModel(context, observed);
  const checks = checkModel(engine, fitted, drawPosterior(engine, fitted, CHECK_DRAWS, host.progress));
  return {
    data: { ...checks, model: fitted.summary.model, simulated },
    csv: (table) => (table === "exits" ? tables.exitCountsCsv : tables.residualsCsv)(checks),
  };
}

/** `by` is the column that divides the students, or `school`. */
export async function groups(
  context: Context,
  options: Sampling & { by: string },
): Promise<EvidenceOutput<GroupComparison & { notes: string[] }>> {
  const { engine, settings, host } = context;
  const { observed, source, simulated } = await observeFiles(context, options);
  const means = { source, column: options.by, progress: host.progress };
  const comparison = await withPool(context, observed.cohort, (pool) =>
    compareGroups(engine, observed, settings.model ?? {}, { ...means, pool }),
  );
  const notes = [...observed.notes, ASSOCIATION_CAVEAT];
  host.onNotes?.(notes);
  return { data: { ...comparison, notes, simulated }, csv: () => tables.groupsCsv(comparison) };
}
