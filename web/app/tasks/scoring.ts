// Item scoring and growth percentiles.

import {
  type Calibration,
  type CalibrationOptions,
  calibrate as calibrateItems,
} from "../../analysis/irt/calibrate.ts";
import { type Curves, curvesOf } from "../../analysis/irt/curves.ts";
import { calibrationCsv, growthCsv, SCORED_ITEMS, scoresCsv } from "../../analysis/irt/exports.ts";
import type { GrowthReport } from "../../analysis/irt/growth.ts";
import { growthFromItems, requireOccasions } from "../../analysis/irt/growth-from-items.ts";
import {
  type GrowthOptions,
  growthFromScores,
  MOST_PRIOR_YEARS,
} from "../../analysis/irt/growth-from-scores.ts";
import { type Scores, type ScoringOptions, score as scoreAnswers } from "../../analysis/irt/score.ts";
import { holdPosteriorMeans } from "../../analysis/irt/shrinkage.ts";
import { checkCutsSuit } from "../../analysis/rules/given-cuts.ts";
import { indices } from "../../base/arrays.ts";
import { countOf } from "../../base/wording.ts";
import { DOMAINS } from "../../cohort/cohort.ts";
import type { TestingPlan } from "../../engine/irt.ts";
import { readCuts } from "../../io/cuts/read-cuts.ts";
import { writeCsv } from "../../io/formats/write-csv.ts";
import type { ItemSet } from "../../io/items/item-set.ts";
import { readDesign } from "../../io/items/read-design.ts";
import { readItems } from "../../io/items/read-items.ts";
import { type Responses, readResponses } from "../../io/items/read-responses.ts";
import { inspectColumns } from "../../io/rows/read-cohort.ts";
import { PROFILE_TESTS, undefinedTest } from "../../standards/known-tests.ts";
import { patched, type Standard } from "../../standards/standard.ts";
import type { TestDefinition } from "../../standards/test-definition.ts";
import type { Rows } from "../lazy-lists.ts";
import { readStudents, settleCuts } from "../load-cohort.ts";
import { type OpenedFiles, openFiles, openTable } from "../open-files.ts";
import { type Context, checkWholeNumber, type Output } from "../request.ts";

/** `output` is null when the calibration cannot be trusted, and its `warning` says why. */
export interface AfterCalibration<Result> {
  /** Where a design was given. */
  calibration?: Calibration;
  output: Result | null;
  simulated: boolean;
}

async function loadResponses(context: Context, items: string[]): Promise<Responses> {
  const { settings, host } = context;
  const responses = readResponses(await openTable(context, "responses"), items, settings.columns);
  const found = responses.headers.filter((header) => header !== null).length;
  host.onStep?.(`Read ${countOf(responses.takers.length, "test taker")} and ${countOf(found, "item")}.`);
  host.onNotes?.([...responses.notes, ...(responses.simulated ? ["These test takers are simulated."] : [])]);
  return responses;
}

async function calibrateDesign(
  context: Context,
  options: CalibrationOptions,
  checkDimensions?: typeof requireOccasions,
): Promise<{ responses: Responses; calibration: Calibration }> {
  const { engine, host } = context;
  const design = readDesign(await openTable(context, "design"));
  checkDimensions?.(design.dimensions, design.file);
  const responses = await loadResponses(
    context,
    design.items.map(({ name }) => name),
  );
  const calibration = calibrateItems(engine, design, responses, options, host.progress);
  host.onNotes?.(calibration.notes);
  return { responses, calibration };
}

/** With the calibrated items if there are some, and otherwise with those that the design gives. */
async function withItems<Result>(
  context: Context,
  options: CalibrationOptions,
  work: (set: ItemSet, responses: Responses) => Result,
  checkDimensions?: typeof requireOccasions,
): Promise<AfterCalibration<Result>> {
  if (!context.files.items) {
    const { responses, calibration } = await calibrateDesign(context, options, checkDimensions);
    const output = calibration.converged ? work(calibration, responses) : null;
    return { calibration, output, simulated: responses.simulated };
  }
  const set = readItems(await openTable(context, "items"));
  const responses = await loadResponses(
    context,
    set.items.map(({ item }) => item),
  );
  return { output: work(set, responses), simulated: responses.simulated };
}

/** A calibration that cannot be trusted is returned too, with its `warning`. */
export async function calibrate(
  context: Context,
  options: CalibrationOptions & { curves?: boolean },
): Promise<Output<Calibration & { curves?: Curves }>> {
  const { calibration } = await calibrateDesign(context, options);
  const curves = options.curves ? curvesOf(context.engine, calibration, calibration.correlations) : undefined;
  return { data: { ...calibration, curves }, csv: () => calibrationCsv(calibration) };
}

function testForLevels({ settings }: Context): TestDefinition | undefined {
  return PROFILE_TESTS.find(({ id }) => id === settings.test);
}

async function loadStandard(context: Context): Promise<Standard | undefined> {
  const test = testForLevels(context);
  if (!context.files.cuts) return test;
  const [standard, own] = [test ?? undefinedTest("", "domains"), readCuts(await openTable(context, "cuts"))];
  checkCutsSuit(standard, own);
  return patched(standard, own);
}

export async function score(
  context: Context,
  options: CalibrationOptions & Pick<ScoringOptions, "scales" | "grade">,
): Promise<AfterCalibration<Output<Scores> & { curves(): Curves }>> {
  const { engine, settings, host } = context;
  const scoring = {
    scales: options.scales,
    grade: options.grade,
    year: settings.year,
    standard: await loadStandard(context),
  };
  return withItems(context, options, (set, responses) => {
    const data = scoreAnswers(engine, set, responses, scoring, host.progress);
    host.onNotes?.(data.notes);
    return {
      data,
      csv: () => scoresCsv(data, testForLevels(context)?.name),
      curves: () => curvesOf(engine, set, data.correlations),
    };
  });
}

/** From item responses if there are some, and otherwise from scale scores. */
export async function sgp(
  context: Context,
  options: CalibrationOptions & GrowthOptions,
): Promise<AfterCalibration<Output<GrowthReport>>> {
  const { engine, files, host } = context;
  const asOutput = (data: GrowthReport): Output<GrowthReport> => {
    host.onNotes?.(data.notes);
    return { data, csv: () => growthCsv(data) };
  };
  if (files.responses) {
    const growth = (set: ItemSet, responses: Responses) =>
      asOutput(growthFromItems(engine, set, responses, host.progress));
    return withItems(context, options, growth, requireOccasions);
  }
  checkWholeNumber("The prior years", options.priorYears ?? 1, 1, MOST_PRIOR_YEARS);
  const opened = await openFiles(context);
  const read = readStudents(withOwnDomains(context, opened), opened);
  const { cohort } = settleCuts(context, read);
  const isOwn = holdPosteriorMeans(inspectColumns(read.source.files, read.source.options).files);
  return { output: asOutput(growthFromScores(engine, cohort, options, isOwn)), simulated: cohort.simulated };
}

/** A test without a definition is read by its overall score, but the domains scored here each have their own growth. */
function withOwnDomains(context: Context, { results, savedColumns }: OpenedFiles): Context {
  const { settings } = context;
  if (settings.definition || settings.test !== undefined || settings.columns?.score) return context;
  const { files, roles } = inspectColumns(results, { ...settings, savedColumns });
  if (!holdPosteriorMeans(files) || DOMAINS.some((domain) => !roles[domain])) return context;
  const definition: TestDefinition = { ...undefinedTest(SCORED_ITEMS, "domains"), id: "scored-items" };
  return { ...context, settings: { ...settings, definition } };
}

export type PlannedReliability = Omit<TestingPlan, "fading"> & { reliability: number };

export interface ReliabilityPlans {
  reliabilities: number[];
  correlations: number[];
  /** From one prior year up to this many. */
  priorYears?: number;
  /** The correlation is the same however many years apart, and does not fade. */
  lasting?: boolean;
}

export async function sgpReliability(
  { engine }: Context,
  { reliabilities, correlations, priorYears: most = 1, lasting }: ReliabilityPlans,
): Promise<Output<{ results: PlannedReliability[] }> & { table: Rows }> {
  checkWholeNumber("The prior years", most, 1, MOST_PRIOR_YEARS);
  const results = reliabilities.flatMap((testReliability) =>
    correlations.flatMap((correlation) =>
      indices(most + 1, 1).map((priorYears) => {
        const plan = { testReliability, correlation, priorYears };
        return { ...plan, reliability: engine.plannedReliability({ ...plan, fading: !lasting }) };
      }),
    ),
  );
  const header = ["test_reliability", "correlation", "prior_years", "reliability"];
  const rows = results.map((result) => Object.values(result));
  return { table: { header, rows }, data: { results }, csv: () => writeCsv(header, rows) };
}
