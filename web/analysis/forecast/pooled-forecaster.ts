// An adjusted reference, and beside it the files' own forecaster with the weight that it has earned.

import { pick } from "../../base/typed-arrays.ts";
import type { Occasions } from "../../cohort/occasions.ts";
import type { Engine } from "../../engine/engine.ts";
import { SDS_TO_RANGE_END } from "../../engine/generated/constants.ts";
import { columnBind } from "../../engine/matrices.ts";
import type { CommonVariances, Ranges, Trajectory } from "../../engine/values.ts";
import type { Observed } from "../design/observe.ts";
import { AS_REPORTED } from "../design/rescaling.ts";
import { findExitFreeYears } from "../design/screening.ts";
import type { AboutReference } from "../reference/built-in.ts";
import { schoolSlotAt } from "../reference/table-scores.ts";
import { cutsFor } from "../rules/exit-rule.ts";
import type { OwnForecaster } from "./own-forecaster.ts";
import { type Member, predictMember, specificationOf, traceMember } from "./pool-member.ts";
import type { Prediction, PredictionOptions, Subjects } from "./prediction.ts";
import type { PredictionRequests } from "./requests.ts";
import type { PoolSpecification } from "./support.ts";

export interface PooledForecaster {
  kind: "pooled";
  specification: PoolSpecification;
  reference: AboutReference;
  /** Whether the files had any student's growth to adjust it by. */
  isAdjusted: boolean;
  /** Those that make up the reference. With `own`, their weights add up to 1. */
  members: Member[];
  own: (Member & { forecaster: OwnForecaster }) | null;
  common: CommonVariances;
}

/** A pool gives its scores in modeled points, whatever scales its members work on. */
export function poolOf(
  observed: Observed,
  parts: Omit<PooledForecaster, "kind" | "specification">,
): PooledForecaster {
  const specifications = [...parts.members, ...(parts.own ? [parts.own] : [])].map(specificationOf);
  const specification = {
    rule: observed.rule,
    steps: specifications[0]?.steps ?? observed.scores.map(() => ({ origin: 0, step: 1 })),
    screening: {
      norms: [],
      exitFreeYears:
        parts.own?.forecaster.specification.screening?.exitFreeYears ?? findExitFreeYears(observed),
    },
    rescaling: AS_REPORTED,
    members: specifications,
  };
  return { kind: "pooled", specification, ...parts };
}

const everyMember = ({ members, own }: PooledForecaster): Member[] => (own ? [...members, own] : members);

/** Entry by entry, over the members that have one. */
function weightedMean(members: Member[], columns: Float64Array[]): Float64Array {
  if (columns.length === 1) return columns[0];
  return columns[0].map((_, at) => {
    let [sum, weights] = [0, 0];
    for (let member = 0; member < members.length; member++) {
      if (Number.isNaN(columns[member][at])) continue;
      const weight = members[member].weight + Number.EPSILON;
      sum += weight * columns[member][at];
      weights += weight;
    }
    return sum / weights;
  });
}

function pooledRanges(members: Member[], ranges: Ranges[]): Ranges {
  const [estimate, low, high] = (["estimate", "low", "high"] as const).map((end) =>
    weightedMean(
      members,
      ranges.map((own) => own[end]),
    ),
  );
  return { estimate, low, high };
}

export function predictPooled(
  engine: Engine,
  pooled: PooledForecaster,
  { observed, data }: Subjects,
  requests: PredictionRequests,
  { groups, cuts: given, progress }: PredictionOptions,
): Prediction {
  const { cohort } = observed;
  const { rule, steps } = pooled.specification;
  const cuts = given ?? cutsFor(rule?.whatIf ?? rule, cohort, requests.springs, steps);
  const members = everyMember(pooled);
  const said = members.map((member, at) =>
    predictMember(engine, member, { observed, data: member === pooled.own ? data : undefined }, requests, {
      cuts,
      conditions: rule?.weights ?? [],
      progress: (share) => progress?.((at + share) / members.length),
    }),
  );
  const chances = engine.poolForecasts({
    parts: said.map(({ exitBy, meetsRuleBy }, at) => ({
      weight: members[at].weight,
      chances: { exitBy, meetsRuleBy },
    })),
    requests: {
      firstSpring: requests.firstSpring,
      school: requests.lastRow.map((row) => schoolSlotAt(cohort, row)),
      grade: pick(cohort.grade, requests.lastRow),
    },
    common: pooled.common,
    groups,
  });
  const nextScores = observed.scores.map((_, score) =>
    pooledRanges(
      members,
      said.map((own) => own.nextScores[score]),
    ),
  );
  const conditionChances = said.map((own) => own.conditionChances.values);
  const correlations = said.flatMap((own) => own.scoreCorrelations ?? []);
  return {
    ...chances,
    ...(correlations.length === members.length && {
      scoreCorrelations: {
        ...correlations[0],
        values: weightedMean(
          members,
          correlations.map(({ values }) => values),
        ),
      },
    }),
    nextScores,
    expectedScores: columnBind(nextScores.map(({ estimate }) => estimate)),
    scoreSds: columnBind(
      nextScores.map(({ low, high }) => high.map((top, at) => (top - low[at]) / (2 * SDS_TO_RANGE_END))),
    ),
    conditionChances: { ...said[0].conditionChances, values: weightedMean(members, conditionChances) },
  };
}

/** The student's curve and the average one are the files' own, where they have a model. */
export function tracePooled(
  engine: Engine,
  pooled: PooledForecaster,
  alone: Observed,
  springs: Occasions,
): Trajectory {
  const members = everyMember(pooled);
  const traced = members.map((member) => traceMember(engine, member, alone, springs));
  const score = pooledRanges(
    members,
    traced.map((own) => own.score),
  );
  return { ...traced[traced.length - 1], score };
}
