import { analyseCohort, analyseRefined } from "../../analysis/analyse.ts";
import { withComposite } from "../../analysis/compare-rules.ts";
import { listingOf } from "../../analysis/listing.ts";
import { analyseUsing } from "../../analysis/model/use-model.ts";
import type { Analysis, StudentDetail } from "../../analysis/results.ts";
import { type Engine, loadEngine } from "../../engine/engine.ts";
import type { Composite } from "../../io/cuts.ts";
import { handOver } from "../hand-over.ts";
import { analysed, held, prepared } from "../held.ts";
import { withHelpers } from "../helpers.ts";
import { type Analysed, attempt, type Inputs, type Outcome, type RuleCounts } from "../messages.ts";
import { reportProgress } from "../progress.ts";
import { check } from "./files.ts";

/** Past this, the engine has grown by more than a new one costs. */
const MANY_STUDENTS = 20_000;

let instance: Engine;
const engine = new Proxy({} as Engine, { get: (_, name: keyof Engine) => instance[name] });

async function keep(analysis: Analysis): Promise<Analysed> {
  const { report } = analysis;
  held.analysis = analysis;
  // WebAssembly never gives memory back, and this worker lives for as long as the results do.
  if (report.students.count > MANY_STUDENTS) instance = await loadEngine();
  report.notes.unshift(...prepared().notes);
  return { report, listing: listingOf(report.students, reportProgress) };
}

/** Of the cohort that `check` has read. Keeps the analysis, for `student` and the tables. */
export async function analyse({ model, composite }: Inputs): Promise<Outcome<Analysed>> {
  instance = await loadEngine();
  const { cohort, cuts, saved } = prepared();
  const outcome = attempt(() =>
    saved
      ? analyseUsing(engine, saved, cohort, { progress: reportProgress })
      : analyseCohort(engine, cohort, withComposite(cohort, cuts, composite), model, reportProgress),
  );
  return "problems" in outcome ? outcome : handOver({ value: await keep(outcome.value) });
}

/** It starts from the files, so that another worker can answer for students meanwhile. */
export async function refine(inputs: Inputs): Promise<Analysed> {
  await check(inputs);
  instance = await loadEngine();
  const { cohort, cuts } = prepared();
  const inForce = withComposite(cohort, cuts, inputs.composite);
  const analysis = await withHelpers(engine, cohort, (pool) =>
    analyseRefined(engine, cohort, inForce, inputs.model, pool, reportProgress),
  );
  return handOver(await keep(analysis));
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
