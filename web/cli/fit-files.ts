import { type Observed, observe } from "../analysis/design/observe.ts";
import type { ModelOptions } from "../analysis/design/options.ts";
import { covariatesOf } from "../analysis/design/terms.ts";
import type { CohortFiles } from "../analysis/evidence/groupings.ts";
import { fitObserved } from "../analysis/fit/fit.ts";
import { refineFit } from "../analysis/fit/inference/refine.ts";
import type { FitSummary, FittedModel } from "../analysis/fit/results.ts";
import { withComposite } from "../analysis/report/compare-rules.ts";
import { type Engine, loadEngine } from "../engine/engine.ts";
import { type CompositeFlags, compositeOf } from "./composite-options.ts";
import { ExitStatus } from "./exit-status.ts";
import { loadInput } from "./load-input.ts";
import { type ModelFlags, modelOptionsOf } from "./options.ts";
import { progressReporter, tell, tellNotes } from "./terminal.ts";
import { withThreads } from "./threads.ts";

export interface ObservedFiles {
  engine: Engine;
  observed: Observed;
  options: ModelOptions;
  source: CohortFiles;
}

export async function observeFiles(
  paths: string[],
  flags: ModelFlags & CompositeFlags,
): Promise<ObservedFiles> {
  const options = modelOptionsOf(flags);
  const { cohort, cuts, source } = await loadInput(paths, flags, covariatesOf(options));
  const engine = await loadEngine();
  const observed = observe(engine, cohort, withComposite(cohort, cuts, compositeOf(flags)));
  return { engine, observed, options, source };
}

/** Reads and fits. A fit that did not converge is returned too, with the exit status set. */
export async function fitFiles(
  paths: string[],
  flags: ModelFlags & CompositeFlags,
): Promise<{ engine: Engine; fitted: FittedModel; simulated: boolean }> {
  const { engine, observed, options } = await observeFiles(paths, flags);
  const progress = progressReporter();
  const first = fitObserved(engine, observed, options, progress);
  const fitted = await withThreads(engine, flags.threads, (pool) =>
    refineFit(engine, first, options, pool, progress),
  );
  const { notes, converged, convergence, model, inference } = fitted.summary;
  tellNotes(notes);
  tell(`Method: ${inference.account}`);
  // A CSV file has no place for these.
  if (flags.format === "csv") for (const line of modelLines(model)) tell(line);
  if (!converged) {
    tell(convergence.message);
    process.exitCode = ExitStatus.noFit;
  }
  return { engine, fitted, simulated: observed.cohort.simulated };
}

export function modelLines({ model, method, priors, link, growth, hazard }: FitSummary["model"]): string[] {
  return [
    `Model: ${model} (method ${method}, priors ${priors})`,
    `Growth: ${growth}`,
    ...(hazard === null ? [] : [`Hazard: ${hazard} (link ${link})`]),
  ];
}
