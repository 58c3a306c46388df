// From Laplace's first answer to the method that was asked for, or else to one whose diagnostics pass.

import type { Pool } from "../../../base/pool.ts";
import type { Engine } from "../../../engine/engine.ts";
import type { ApproximationCheck } from "../../../engine/inference-calls.ts";
import type { ModelOptions, Progress } from "../../design/options.ts";
import type { FittedModel } from "../results.ts";
import { affordableMethod } from "./budget.ts";
import { approximated } from "./draws.ts";
import { type ChainTasks, fitByMcmc } from "./mcmc.ts";
import { fitByVariational } from "./variational.ts";

const ON_REQUEST = { draws: 1000, rounds: 4 };
const BY_DEFAULT = { draws: 500, rounds: 2 };
const CHECK_DRAWS = 400;
/** In posterior SDs. */
const LARGEST_SHIFT = 0.2;

export async function refineFit(
  engine: Engine,
  laplace: FittedModel,
  { method }: ModelOptions,
  pool: Pool<ChainTasks>,
  progress?: Progress,
): Promise<FittedModel> {
  if (!laplace.summary.inference.provisional) return laplace;
  if (method === "variational") return fitByVariational(engine, laplace, progress);
  if (method === "mcmc") return fitByMcmc(engine, laplace, ON_REQUEST, pool, progress);

  const check = engine.checkApproximation({ ...approximated(laplace), draws: CHECK_DRAWS });
  const found = `Pareto k ${check.paretoK.toFixed(2)}, means off by up to ${check.largestShift.toFixed(2)} SDs`;
  if (check.paretoK <= check.paretoKLimit && check.largestShift <= LARGEST_SHIFT) {
    return explained(laplace, check, `Laplace's approximation, which passed its check (${found}).`);
  }
  const better =
    affordableMethod(laplace) === "mcmc"
      ? await fitByMcmc(engine, laplace, BY_DEFAULT, pool, progress)
      : fitByVariational(engine, laplace, progress);
  const failed = `Laplace's approximation failed its check (${found})`;
  if (better.summary.converged) {
    return explained(better, check, `${better.summary.inference.account} It was used because ${failed}.`);
  }
  const caution = `${failed}, and a short run of ${better.summary.model.method} did not converge, so it is kept and its intervals are rough. The method mcmc runs for longer.`;
  const notes = [...laplace.summary.notes, caution];
  return explained({ ...laplace, summary: { ...laplace.summary, notes } }, check, `${failed}, and is kept.`);
}

function explained(fitted: FittedModel, check: ApproximationCheck, account: string): FittedModel {
  const inference = { ...fitted.summary.inference, account, check, provisional: false };
  return { ...fitted, summary: { ...fitted.summary, inference } };
}
