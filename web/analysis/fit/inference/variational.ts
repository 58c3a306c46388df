import { countOf } from "../../../base/wording.ts";
import type { Engine } from "../../../engine/engine.ts";
import type { Progress } from "../../design/options.ts";
import type { FittedModel } from "../results.ts";
import { countWithinBudget } from "./budget.ts";
import { approximated, estimatesFrom, summariseDraws } from "./draws.ts";

const MOST_DRAWS = 400;
const DRAWS_PER_PARAMETER = 3;
const CHECK_DRAWS = 200;

export function fitByVariational(engine: Engine, laplace: FittedModel, progress?: Progress): FittedModel {
  const { converged, iterations, ...approximation } = engine.fitVariational({
    ...approximated(laplace),
    pairs: countWithinBudget(laplace, DRAWS_PER_PARAMETER * laplace.fit.mode.length, MOST_DRAWS) / 2,
    progress: (share) => progress?.("Improving the approximation", share),
  });
  const fitted = { ...laplace, approximation };
  const { summary } = laplace;
  const check = engine.checkApproximation({ ...approximated(fitted), draws: CHECK_DRAWS });
  const verdict =
    check.paretoK > check.paretoKLimit
      ? "above its limit, so intervals may be too narrow: MCMC would tell"
      : "within its limit";
  const message = converged
    ? `The variational fit converged after ${countOf(iterations, "step")}.`
    : `The variational fit had not settled after ${countOf(iterations, "step")}. Try the method mcmc.`;
  return {
    ...fitted,
    summary: {
      ...summary,
      converged,
      convergence: { ...summary.convergence, message, iterations },
      model: { ...summary.model, method: "variational" },
      parameters: estimatesFrom(fitted, summariseDraws(engine, fitted)),
      inference: {
        account: `A full-rank variational approximation. Its Pareto k is ${check.paretoK.toFixed(2)}, ${verdict}.`,
        provisional: false,
        check,
        sampling: null,
      },
    },
  };
}
