// Next spring's scores, as each kind of test shows them.

import { commonScaleOf } from "../../cohort/measures.ts";
import type { Ranges } from "../../engine/values.ts";
import { type KindName, kindOf } from "../../standards/kinds.ts";
import type { Observed } from "../design/observe.ts";
import { scoreOf } from "../rules/exit-rule.ts";
import { ratedScalesOf } from "../rules/ratings.ts";
import { type DomainColumns, domainColumnsOf, partColumnsOf } from "./domain-outlook.ts";
import { type Asked, nextMeansOf } from "./next-domains.ts";
import type { Prediction } from "./prediction.ts";
import type { PredictionRequests } from "./requests.ts";

export interface NextSpring {
  domains: DomainColumns | null;
  /** Per student, on the scale of their next spring. Null for a test that is judged by domains. */
  nextScore: Ranges | null;
  /** In its place for a test with a rating: the mean of the domains' scores, counted in levels. */
  nextMean?: Ranges;
}

const NEXT_SPRINGS: Record<KindName, (asked: Asked, result: Prediction) => NextSpring> = {
  overall: ({ observed, requests }, result) => ({
    domains: partColumnsOf(observed, requests, result),
    nextScore: nextScoresOf(observed, requests, result),
  }),
  profile({ observed, forecaster, requests }, result) {
    const { rule } = forecaster.specification;
    // A what-if without minimums asks no one domain to reach the level that points are counted to.
    const isAsked = observed.cohort.standard.whatIf?.composite?.minimumLevel !== 1;
    const conditions = isAsked ? rule?.weights.map(scoreOf) : [];
    return { domains: rule && domainColumnsOf(observed, requests, result, { conditions }), nextScore: null };
  },
  rating(asked, result) {
    const scales = ratedScalesOf(asked.observed.cohort.standard);
    const unitOf = (grade: number, domain: number): number => scales[grade][domain].width;
    return {
      domains: domainColumnsOf(asked.observed, asked.requests, result, { unitOf }),
      nextScore: null,
      nextMean: nextMeansOf(asked.observed, asked.requests, result),
    };
  },
};

export function nextSpringOf(asked: Asked, result: Prediction): NextSpring {
  return NEXT_SPRINGS[kindOf(asked.observed.cohort.standard).name](asked, result);
}

function nextScoresOf(
  { cohort }: Observed,
  { student, firstSpring, springs }: PredictionRequests,
  { nextScores: [overall] }: Prediction,
): Ranges {
  const { toReported } = commonScaleOf(cohort);
  const [lowest, highest] = cohort.standard.range ?? [-Infinity, Infinity];
  const byStudent = (scores: Float64Array): Float64Array => {
    const column = new Float64Array(cohort.studentIds.length).fill(Number.NaN);
    student.forEach((own, request) => {
      const spring = firstSpring[request];
      if (firstSpring[request + 1] === spring) return;
      column[own] = Math.min(
        highest,
        Math.max(lowest, toReported(scores[request], springs.grade[spring], springs.year?.[spring])),
      );
    });
    return column;
  };
  return {
    estimate: byStudent(overall.estimate),
    low: byStudent(overall.low),
    high: byStudent(overall.high),
  };
}
