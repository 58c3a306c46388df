import { withComposite } from "../../analysis/report/compare-rules.ts";
import { listingOf } from "../../analysis/report/listing.ts";
import type { StudentDetail } from "../../analysis/report/results.ts";
import { analyseCohort, analyseRefined } from "../../app/analyse.ts";
import { type Analysis, analysisOf } from "../../app/findings.ts";
import { analyseUsing } from "../../app/use-model.ts";
import type { Composite } from "../../cohort/cuts.ts";
import { loadEngine } from "../../engine/engine.ts";
import { moved, parcelOf, unwrap } from "../hand-over.ts";
import { analysed, held, prepared } from "../held.ts";
import { withHelpers } from "../helpers.ts";
import {
  type Analysed,
  attempt,
  type Inputs,
  type Outcome,
  type Parcel,
  type RuleCounts,
} from "../messages.ts";
import { reportProgress } from "../progress.ts";
import { check } from "./files.ts";

function sent({ findings }: Analysis): { value: Parcel } {
  findings.report.notes.unshift(...prepared().notes);
  return moved({ value: parcelOf(findings) });
}

/** Of the cohort that `check` has read. The worker is spent afterwards. */
export async function analyse({ model, composite }: Inputs): Promise<Outcome<Parcel>> {
  const engine = await loadEngine();
  const { cohort, cuts, saved } = prepared();
  const outcome = attempt(() =>
    saved
      ? analyseUsing(engine, saved, cohort, { progress: reportProgress })
      : analyseCohort(engine, cohort, withComposite(cohort, cuts, composite), model, reportProgress),
  );
  return "problems" in outcome ? outcome : sent(outcome.value);
}

/** It starts from the files, so that another worker can answer for students meanwhile. */
export async function refine(inputs: Inputs): Promise<{ value: Parcel }> {
  await check(inputs);
  const engine = await loadEngine();
  const { cohort, cuts } = prepared();
  const inForce = withComposite(cohort, cuts, inputs.composite);
  const analysis = await withHelpers(engine, cohort, (pool) =>
    analyseRefined(engine, cohort, inForce, inputs.model, pool, reportProgress),
  );
  return sent(analysis);
}

/** Keeps another worker's findings, for `student` and the tables. */
export async function hold(parcel: Parcel): Promise<Analysed> {
  held.analysis = analysisOf(await loadEngine(), unwrap(parcel));
  const { report } = held.analysis;
  const listing = listingOf(report.students, reportProgress);
  return moved({ report: structuredClone(report), listing });
}

export function student(index: number): StudentDetail {
  return analysed().student(index);
}

export function compareRules(composite: Composite): Outcome<RuleCounts> {
  return attempt(() => {
    const { differing: _, ...counts } = analysed().compareRules(composite);
    return counts;
  });
}

export function drawsCsv(): string | null {
  return analysed().drawsCsv();
}
