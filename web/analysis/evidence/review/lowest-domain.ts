// The range of a test's lowest domain. It lies below every domain's own, by an amount that depends on how they
// go together. The forecaster's chance that all domains reach some height allows for that, so it is read off those.

import { indices } from "../../../base/arrays.ts";
import { LAST_GRADE } from "../../../cohort/cohort.ts";
import type { Engine } from "../../../engine/engine.ts";
import type { Ranges } from "../../../engine/values.ts";
import type { Observed } from "../../design/observe.ts";
import { engineCohortOf } from "../../fit/engine-input.ts";
import { scalesOf } from "../../fit/specification.ts";
import { type Forecaster, predict, withRule } from "../../forecast/forecaster.ts";
import type { PredictionRequests } from "../../forecast/requests.ts";
import { scoreOf } from "../../rules/exit-rule.ts";

/** The heights are under an SD apart, and between them log odds are next to straight. */
const HEIGHTS = 6;
const SMALLEST_CHANCE = 1e-6;

const logOdds = (chance: number): number =>
  Math.log((chance + SMALLEST_CHANCE) / (1 - chance + SMALLEST_CHANCE));

/** Each request has one spring. `domains` are its own ranges, and `counts` says which of them the test has. */
export function lowestDomainRanges(
  engine: Engine,
  forecaster: Forecaster,
  observed: Observed,
  requests: PredictionRequests,
  domains: Ranges[],
  counts: (request: number, domain: number) => boolean,
): Ranges {
  const rows = requests.student.length;
  const columns = domains.length;
  const perRequest = (value: (request: number) => number) => new Float64Array(rows).map((_, at) => value(at));
  const least = (end: keyof Ranges) =>
    perRequest((at) =>
      Math.min(...domains.map((own, domain) => (counts(at, domain) ? own[end][at] : Infinity))),
    );
  const [low, middle, top] = [least("low"), least("estimate"), least("high")];
  const bottom = perRequest((at) => 2 * low[at] - middle[at]);
  const heightAt = (at: number, step: number): number =>
    bottom[at] + ((top[at] - bottom[at]) * step) / (HEIGHTS - 1);

  const asking = withEachDomainACondition(forecaster, columns);
  const data = asking.kind === "pooled" ? undefined : engineCohortOf(asking.specification, observed);
  const scales = scalesOf(asking.specification);
  const odds = indices(HEIGHTS).map((step) => {
    const values = new Float64Array(rows * columns).map((_, cell) => {
      const [at, domain] = [Math.floor(cell / columns), cell % columns];
      return counts(at, domain)
        ? scales[domain].toModel(heightAt(at, step), requests.springs.grade[at])
        : -Infinity;
    });
    return predict(engine, asking, { observed, data }, requests, {
      cuts: { rows, columns, values },
    }).meetsRuleBy.map(logOdds);
  });
  const reachedWith = (chance: number) =>
    perRequest((at) => {
      const target = logOdds(chance);
      let step = 0;
      while (step < HEIGHTS - 2 && odds[step + 1][at] > target) step++;
      const between = (odds[step][at] - target) / (odds[step][at] - odds[step + 1][at]);
      return heightAt(at, step + Math.max(-1, Math.min(2, between || 0)));
    });
  return { estimate: reachedWith(0.5), low: reachedWith(0.9), high: reachedWith(0.1) };
}

/** The profile rule is so already. A composite is replaced, which moves no forecast of a score. */
function withEachDomainACondition(forecaster: Forecaster, domains: number): Forecaster {
  const { specification } = forecaster;
  const conditions = specification.rule?.weights.map(scoreOf) ?? [];
  if (conditions.length === domains && conditions.every((score, at) => score === at)) return forecaster;
  const rule = {
    weights: indices(domains).map((own) => indices(domains).map((domain) => Number(domain === own))),
    periods: [
      {
        spring: null,
        cuts: new Map(indices(LAST_GRADE + 1).map((grade) => [grade, indices(domains).fill(0)])),
      },
    ],
  };
  return withRule(forecaster, rule);
}
