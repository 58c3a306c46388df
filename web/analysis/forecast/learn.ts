// The one way from files to a forecaster, for what ships and for what Evidence tests.

import { TooLittleData } from "../../base/too-little-data.ts";
import type { Engine } from "../../engine/engine.ts";
import type { Observed } from "../design/observe.ts";
import type { Progress } from "../design/options.ts";
import { learnedFrom } from "../fit/fit.ts";
import type { FittedModel } from "../fit/results.ts";
import { adjustReference, type Reference } from "./adjust-reference.ts";
import type { Forecaster } from "./forecaster.ts";
import { type OwnForecaster, trainForecaster } from "./own-forecaster.ts";
import type { Subjects } from "./prediction.ts";

/** With the fit's own data, where that is of the same students. */
export function subjectsOf(observed: Observed, fitted: FittedModel | null): Subjects {
  const isSame = fitted && learnedFrom(fitted.specification, observed) === observed;
  return { observed, data: isSame ? fitted.data : undefined };
}

/** Beside a reference, files that are too small for a fit are no obstacle. */
export async function fitIfEnough(
  reference: Reference | null,
  fit: () => Promise<FittedModel>,
): Promise<FittedModel | null> {
  try {
    const fitted = await fit();
    return reference && !fitted.summary.converged ? null : fitted;
  } catch (error) {
    if (reference && error instanceof TooLittleData) return null;
    throw error;
  }
}

/** It needs a fit or a reference. Throws `TooLittleData` if the fit did not converge. */
export function learnForecaster(
  engine: Engine,
  observed: Observed,
  { fitted, reference }: { fitted: FittedModel | null; reference: Reference | null },
  progress?: Progress,
): Forecaster {
  const own = fitted && trainForecaster(engine, fitted, progress);
  return reference
    ? adjustReference(engine, reference, subjectsOf(observed, fitted), own)
    : (own as OwnForecaster);
}
