// The Test scoring view's work, from its files to its results.

import type { Progress } from "../analysis/design/options.ts";
import { type Calibration, calibrate } from "../analysis/irt/calibrate.ts";
import { type Curves, curvesOf } from "../analysis/irt/curves.ts";
import type { GrowthReport } from "../analysis/irt/growth.ts";
import { growthFromItems, requireOccasions } from "../analysis/irt/growth-from-items.ts";
import {
  type GrowthOptions,
  growthFromScores,
  MOST_PRIOR_YEARS,
} from "../analysis/irt/growth-from-scores.ts";
import { parseScale, SCALE_ADVICE } from "../analysis/irt/scales.ts";
import { type Scores, score } from "../analysis/irt/score.ts";
import { indices } from "../base/arrays.ts";
import type { InputFile } from "../base/input-file.ts";
import { InputError } from "../base/problem.ts";
import { TooLittleData } from "../base/too-little-data.ts";
import { countOf, quote } from "../base/wording.ts";
import type { Engine } from "../engine/engine.ts";
import type { TestingPlan } from "../engine/irt.ts";
import { elpa21Cuts } from "../io/cuts/elpa21-cuts.ts";
import { readCuts } from "../io/cuts/read-cuts.ts";
import { onlyTableIn, tablesIn } from "../io/formats/packed/unpack.ts";
import { readDesign } from "../io/items/read-design.ts";
import { readItems } from "../io/items/read-items.ts";
import { readResponses } from "../io/items/read-responses.ts";
import type { Inputs, Outcome } from "./messages.ts";
import { readFiles } from "./read-inputs.ts";
import { loadedAll } from "./stored-files.ts";

export interface ItemRequest {
  task: "scores" | "growth";
  responses: InputFile;
  items: InputFile;
  /** Otherwise `items` is a design. */
  itemsAreCalibrated: boolean;
  guessing: boolean;
  /** As typed, with semicolons between. */
  scales: string;
  cuts: InputFile | "elpa21" | null;
  grade?: number;
}

type ScaleGrowthRequest = { task: "scaleGrowth"; inputs: Inputs } & GrowthOptions;
export type ScoringRequest = ItemRequest | ScaleGrowthRequest;

export interface ScoringResults {
  calibration?: Calibration;
  curves?: Curves;
  scores?: Scores;
  growth?: GrowthReport;
  simulated: boolean;
  notes: string[];
}

export type PlannedReliability = TestingPlan & { reliability: number };

const TEST_RELIABILITIES = [0.7, 0.75, 0.8, 0.85, 0.9, 0.93, 0.95, 0.98];
const CORRELATIONS = [0.5, 0.6, 0.7, 0.75, 0.8, 0.85, 0.9, 0.95];

export async function runTestScoring(
  engine: Engine,
  request: ScoringRequest,
  progress: Progress,
): Promise<Outcome<ScoringResults>> {
  try {
    return {
      value: await (request.task === "scaleGrowth"
        ? fromScores(engine, request)
        : fromItems(engine, request, progress)),
    };
  } catch (error) {
    if (error instanceof InputError) return { problems: error.problems };
    if (error instanceof TooLittleData) return { problems: [{ message: error.message, fix: "" }] };
    throw error;
  }
}

async function fromScores(engine: Engine, request: ScaleGrowthRequest): Promise<ScoringResults> {
  const { cohort, account } = readFiles(
    request.inputs,
    await tablesIn(await loadedAll(request.inputs.files)),
  );
  const growth = growthFromScores(engine, cohort, request);
  const leftOut = account.reasons.map(({ reason, rows }) => `${reason} (${countOf(rows, "row")}).`);
  return { growth, simulated: cohort.simulated, notes: [...leftOut, ...account.notes, ...growth.notes] };
}

async function fromItems(engine: Engine, request: ItemRequest, progress: Progress): Promise<ScoringResults> {
  const options = request.task === "scores" ? await scoringOptions(request) : null;
  const { set, responses, calibration } = await itemsAndAnswers(engine, request, progress);
  const notes = [...responses.notes, ...(calibration?.notes ?? [])];
  const { simulated } = responses;
  if (calibration?.warning) return { calibration, simulated, notes };
  if (options) {
    const scores = score(engine, set, responses, options, progress);
    return {
      calibration,
      scores,
      curves: curvesOf(engine, set, scores.correlations),
      simulated,
      notes: [...notes, ...scores.notes],
    };
  }
  const growth = growthFromItems(engine, set, responses, progress);
  return { calibration, growth, simulated, notes: [...notes, ...growth.notes] };
}

async function itemsAndAnswers(engine: Engine, request: ItemRequest, progress: Progress) {
  const [itemsFile, responsesFile] = await Promise.all(
    [request.items, request.responses].map((file) => onlyTableIn(file)),
  );
  if (request.itemsAreCalibrated) {
    const set = readItems(itemsFile);
    return {
      set,
      responses: readResponses(
        responsesFile,
        set.items.map(({ item }) => item),
      ),
    };
  }
  const design = readDesign(itemsFile);
  if (request.task === "growth") requireOccasions(design.dimensions, design.file);
  const responses = readResponses(
    responsesFile,
    design.items.map(({ name }) => name),
  );
  const calibration = calibrate(engine, design, responses, request, progress);
  return { set: calibration, responses, calibration };
}

async function scoringOptions({ scales, cuts, grade }: ItemRequest) {
  const read = (text: string) => {
    const scale = parseScale(text);
    if (!scale) throw new InputError({ message: `${quote(text)} is not a scale.`, fix: SCALE_ADVICE });
    return scale;
  };
  return {
    scales: scales
      .split(";")
      .filter((text) => text.trim())
      .map(read),
    cuts: cuts === "elpa21" ? elpa21Cuts() : cuts && readCuts(await onlyTableIn(cuts)),
    grade,
  };
}

/** Every setting of the calculator, so that it answers without a round trip. */
export function plannedReliabilities(engine: Engine): PlannedReliability[] {
  const plans = TEST_RELIABILITIES.flatMap((testReliability) =>
    CORRELATIONS.flatMap((correlation) =>
      indices(MOST_PRIOR_YEARS + 1, 1).flatMap((priorYears) =>
        [true, false].map((fading) => ({ testReliability, correlation, priorYears, fading })),
      ),
    ),
  );
  return plans.map((plan) => ({ ...plan, reliability: engine.plannedReliability(plan) }));
}
