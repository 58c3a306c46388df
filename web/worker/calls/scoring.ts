// For the Test scoring view.

import {
  type Calibration,
  type Curves,
  type GrowthOptions,
  type GrowthReport,
  type Host,
  MOST_PRIOR_YEARS,
  type Outcome,
  outcomeOf,
  type PlannedReliability,
  type Request,
  run,
  type Scores,
} from "../../app/index.ts";
import { countOf } from "../../base/wording.ts";
import type { Inputs } from "../messages.ts";
import { host, requestFrom } from "../requests.ts";

/** The page's own files are stored ones, which the worker has to load. */
export type ScoringRequest =
  Request<"score"> | Request<"sgp"> | ({ task: "sgp"; inputs: Inputs } & GrowthOptions);

export interface ScoringResults {
  calibration?: Calibration;
  curves?: Curves;
  scores?: Scores;
  growth?: GrowthReport;
  simulated: boolean;
  notes: string[];
}

export function testScoring(request: ScoringRequest): Promise<Outcome<ScoringResults>> {
  return outcomeOf(runWithNotes(request));
}

async function runWithNotes(request: ScoringRequest): Promise<ScoringResults> {
  const notes: string[] = [];
  const noting: Host = {
    ...host,
    onNotes: (more) => notes.push(...more),
    onRead: ({ data }) =>
      notes.push(...data.account.reasons.map(({ reason, rows }) => `${reason} (${countOf(rows, "row")}).`)),
  };
  if (request.task === "score") {
    const { output, ...found } = await run(request, noting);
    return { ...found, scores: output?.data, curves: output?.curves(), notes };
  }
  const stored = "inputs" in request ? await requestFrom(request.inputs) : {};
  const { output, ...found } = await run({ ...request, ...stored }, noting);
  return { ...found, growth: output?.data, notes };
}

export type CalculatorAnswer = PlannedReliability & { fading: boolean };

/** Every setting of the calculator, so that it answers without a round trip. */
export async function plannedReliabilities(): Promise<CalculatorAnswer[]> {
  const answers = [true, false].map(async (fading) => {
    const { data } = await run({
      task: "sgp-reliability",
      reliabilities: [0.7, 0.75, 0.8, 0.85, 0.9, 0.93, 0.95, 0.98],
      correlations: [0.5, 0.6, 0.7, 0.75, 0.8, 0.85, 0.9, 0.95],
      priorYears: MOST_PRIOR_YEARS,
      lasting: !fading,
    });
    return data.results.map((result) => ({ ...result, fading }));
  });
  return (await Promise.all(answers)).flat();
}
