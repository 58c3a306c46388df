import { indices } from "../../../base/arrays.ts";
import type { Engine } from "../../../engine/engine.ts";
import type { Approximated, DrawSummary } from "../../../engine/inference-calls.ts";
import { writeCsv } from "../../../io/formats/write-csv.ts";
import type { FittedModel, ParameterEstimate } from "../results.ts";

const NORMAL_DRAWS = 4000;

export function approximated({ data, specification, approximation, summary }: FittedModel): Approximated {
  return { cohort: data, model: specification.model, fit: approximation, seed: summary.model.seed };
}

/** Of the chains, or else of fresh draws from the normal approximation. */
export function summariseDraws(engine: Engine, fitted: FittedModel): DrawSummary {
  const input = approximated(fitted);
  return engine.summariseDraws({
    ...input,
    ...(fitted.sample ?? { draws: engine.drawNormal({ ...input, draws: NORMAL_DRAWS }), chains: 0 }),
  });
}

export function estimatesFrom({ summary }: FittedModel, draws: DrawSummary): ParameterEstimate[] {
  const { means, sd, rHat, bulkSize, tailSize } = draws;
  return summary.parameters.map(({ name }, index) => ({
    name,
    estimate: means.estimate[index],
    sd: sd[index],
    low: means.low[index],
    high: means.high[index],
    ...(rHat.length > 0 && { rHat: rHat[index], essBulk: bulkSize[index], essTail: tailSize[index] }),
  }));
}

/**
 * How many draws the joint model forecasts from. One costs far more with several scores. Those of MCMC do not come
 * in opposite pairs, so it takes more of them for as steady a mean.
 */
export function forecastDrawsOf({ observed, sample }: FittedModel): number {
  return (observed.scores.length > 1 ? 40 : 100) * (sample ? 5 : 1);
}

/**
 * In the layout of `draws_df` in R's posterior package. Draws from a normal approximation are one chain, which
 * begins with those that the joint model forecasts from.
 */
export function drawsCsv(engine: Engine, fitted: FittedModel): string {
  const { seed, ...input } = approximated(fitted);
  const used = forecastDrawsOf(fitted);
  const { rows, columns, values } = engine.summariseDraws({
    ...input,
    chains: 0,
    draws:
      fitted.sample?.draws ??
      engine.drawParameters({ ...input, seed, draws: used, batches: NORMAL_DRAWS / used }),
  }).natural;
  const length = rows / (fitted.sample?.chains ?? 1);
  return writeCsv(
    [".chain", ".iteration", ".draw", ...fitted.summary.parameters.map(({ name }) => name)],
    indices(rows).map((draw) => [
      Math.floor(draw / length) + 1,
      (draw % length) + 1,
      draw + 1,
      ...values.subarray(draw * columns, (draw + 1) * columns),
    ]),
  );
}
