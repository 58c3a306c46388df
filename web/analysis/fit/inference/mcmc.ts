import { indices } from "../../../base/arrays.ts";
import { type Pool, runAll } from "../../../base/pool.ts";
import { countOf } from "../../../base/wording.ts";
import type { Engine } from "../../../engine/engine.ts";
import type { Chain, ChainInput } from "../../../engine/inference-calls.ts";
import type { Matrix } from "../../../engine/values.ts";
import type { Progress } from "../../design/options.ts";
import type { FittedModel, Sampling } from "../results.ts";
import { approximated, estimatesFrom, summariseDraws } from "./draws.ts";

export type ChainTasks = { chain: { input: ChainInput; result: Chain } };

const CHAINS = 4;

const USUAL_ACCEPTANCE = 0.8;
const CAUTIOUS_ACCEPTANCE = 0.95;

/** The bars of Vehtari and others (2021). */
const GOOD = { rHat: 1.01, ess: 400, divergentShare: 0.005 };
/** Short of these, the chains say nothing that can be relied on. */
const USABLE = { rHat: 1.05, ess: 100, divergentShare: 0.05 };

function meets(sampling: Sampling, bar: typeof GOOD): boolean {
  return (
    sampling.rHat <= bar.rHat &&
    Math.min(sampling.essBulk, sampling.essTail) >= bar.ess &&
    sampling.divergences <= bar.divergentShare * sampling.draws
  );
}

/** Each round's chains carry on from those of the round before, which are independent of them. */
function stack(rounds: Chain[][]): Matrix {
  const pieces = indices(CHAINS).flatMap((chain) => rounds.map((round) => round[chain].draws));
  const { rows, columns } = pieces[0];
  const values = new Float64Array(pieces.length * rows * columns);
  for (const [index, piece] of pieces.entries()) values.set(piece.values, index * rows * columns);
  return { rows: pieces.length * rows, columns, values };
}

function describe({ chains, draws, rHat, essBulk, essTail, divergences }: Sampling): string {
  const effective = countOf(Math.floor(Math.min(essBulk, essTail)), "effective draw");
  return `${countOf(draws, "draw")} in ${chains} chains, R-hat at most ${rHat.toFixed(3)}, at least ${effective}, ${countOf(divergences, "divergence")}`;
}

/**
 * Adds `draws` to each chain in rounds, until the diagnostics pass. The result is not converged if they are far
 * from passing after the last.
 */
export async function fitByMcmc(
  engine: Engine,
  laplace: FittedModel,
  { draws, rounds }: { draws: number; rounds: number },
  pool: Pool<ChainTasks>,
  progress?: Progress,
): Promise<FittedModel> {
  let kept: Chain[][] = [];
  let gradients = 0;
  let targetAcceptance = USUAL_ACCEPTANCE;
  for (let round = 0; ; round++) {
    const settings = {
      ...approximated(laplace),
      // The chains start from Laplace's covariance, so a longer warm-up mixes no better.
      warmup: Math.max(100, Math.round(draws / 8)),
      draws,
      targetAcceptance,
    };
    const inputs = indices(CHAINS).map((chain) => ({ ...settings, chain: round * CHAINS + chain }));
    const stage = round === 0 ? "Sampling the posterior" : `Sampling some more, round ${round + 1}`;
    const added = await runAll(pool, "chain", inputs, (share) => progress?.(stage, share));
    kept.push(added);
    gradients += added.reduce((sum, chain) => sum + chain.gradients, 0);
    const fitted = { ...laplace, sample: { draws: stack(kept), chains: CHAINS } };
    const summary = summariseDraws(engine, fitted);
    const sampling: Sampling = {
      chains: CHAINS,
      draws: fitted.sample.draws.rows,
      divergences: kept.flat().reduce((sum, chain) => sum + chain.divergences, 0),
      gradients,
      corrected: kept.flat().some(({ corrected }) => corrected),
      rHat: Math.max(...summary.rHat),
      essBulk: Math.min(...summary.bulkSize),
      essTail: Math.min(...summary.tailSize),
    };
    if (meets(sampling, GOOD) || round === rounds - 1) {
      return withSampling(
        { ...fitted, summary: { ...laplace.summary, parameters: estimatesFrom(laplace, summary) } },
        sampling,
      );
    }
    // More draws do not cure divergences, and shorter steps may.
    if (
      sampling.divergences > GOOD.divergentShare * sampling.draws &&
      targetAcceptance === USUAL_ACCEPTANCE
    ) {
      targetAcceptance = CAUTIOUS_ACCEPTANCE;
      kept = [];
    }
  }
}

function withSampling(fitted: FittedModel, sampling: Sampling): FittedModel {
  const { summary } = fitted;
  const converged = meets(sampling, USABLE);
  const message = converged
    ? `The chains agree: ${describe(sampling)}.`
    : `The chains do not agree: ${describe(sampling)}. Try the default priors, or fewer terms.`;
  const caution = `The chains fell short of R-hat ${GOOD.rHat}, ${GOOD.ess} effective draws or next to no divergences, so the ends of intervals are rough.`;
  return {
    ...fitted,
    summary: {
      ...summary,
      converged,
      convergence: { ...summary.convergence, message },
      model: { ...summary.model, method: "mcmc" },
      notes: converged && !meets(sampling, GOOD) ? [...summary.notes, caution] : summary.notes,
      inference: { account: `MCMC: ${describe(sampling)}.`, provisional: false, check: null, sampling },
    },
  };
}
