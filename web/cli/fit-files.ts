import { withComposite } from "../analysis/compare-rules.ts";
import { type FittedModel, fitCohort } from "../analysis/fit.ts";
import type { FitSummary } from "../analysis/results.ts";
import { covariatesOf } from "../analysis/terms.ts";
import { type Engine, loadEngine } from "../engine/engine.ts";
import { type CompositeFlags, compositeOf } from "./composite-options.ts";
import { ExitStatus } from "./exit-status.ts";
import { loadInput } from "./load-input.ts";
import { type ModelFlags, modelOptionsOf } from "./options.ts";
import { progressReporter, tell, tellNotes } from "./terminal.ts";

/** Reads and fits. A fit that did not converge is returned too, with the exit status set. */
export async function fitFiles(
  paths: string[],
  flags: ModelFlags & CompositeFlags,
): Promise<{ engine: Engine; fitted: FittedModel; simulated: boolean }> {
  const options = modelOptionsOf(flags);
  const { cohort, cuts } = await loadInput(paths, flags, covariatesOf(options));
  const engine = await loadEngine();
  const fitted = fitCohort(
    engine,
    cohort,
    withComposite(cohort, cuts, compositeOf(flags)),
    options,
    progressReporter(),
  );
  const { notes, converged, convergence, model } = fitted.summary;
  tellNotes(notes);
  // A CSV file has no place for these.
  if (flags.format === "csv") for (const line of modelLines(model)) tell(line);
  if (!converged) {
    tell(convergence.message);
    process.exitCode = ExitStatus.noFit;
  }
  return { engine, fitted, simulated: cohort.simulated };
}

export function modelLines({ model, method, priors, link, growth, hazard }: FitSummary["model"]): string[] {
  return [
    `Model: ${model} (method ${method}, priors ${priors})`,
    `Growth: ${growth}`,
    ...(hazard === null ? [] : [`Hazard: ${hazard} (link ${link})`]),
  ];
}
