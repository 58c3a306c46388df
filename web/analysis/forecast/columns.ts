// Every student's forecast as columns.

import { commonScaleOf } from "../../cohort/measures.ts";
import type { Ranges } from "../../engine/values.ts";
import type { Observed } from "../design/observe.ts";
import { isOutcomeKnown } from "../design/screening.ts";
import type { Specification } from "../fit/specification.ts";
import { type DomainColumns, domainColumnsOf, partColumnsOf } from "./domain-outlook.ts";
import type { Prediction } from "./prediction.ts";
import type { ComingRequests } from "./requests.ts";

/** Those who are not current have no springs. */
export interface ForecastColumns {
  /** Student `i` has springs `firstSpring[i]` up to `firstSpring[i + 1]`. */
  firstSpring: Int32Array;
  /** These two have an entry per spring. */
  exitBy: Ranges;
  meetsRuleBy: Float64Array;
  /** An index into `reasons`. */
  stopReason: Uint8Array;
  reasons: (string | null)[];
  ifStillClassified: Uint8Array;
  domains: DomainColumns | null;
  /** Per student, on the scale of their next spring. Null for a test that is judged by domains. */
  nextScore: Ranges | null;
  /** In its place for a test with a rating: the mean of the domains' scores, counted in levels. */
  nextMean?: Ranges;
}

/** The engine's figures for `requests`, which are in the cohort's order. */
export function tabulateForecasts(
  observed: Observed,
  { rule, screening }: Pick<Specification, "rule" | "screening">,
  requests: ComingRequests,
  result: Prediction,
): ForecastColumns {
  const count = observed.cohort.studentIds.length;
  const firstSpring = new Int32Array(count + 1);
  const stopReason = new Uint8Array(count);
  const ifStillClassified = new Uint8Array(count);
  const reasons: (string | null)[] = [null];
  for (let student = 0, request = 0; student < count; student++) {
    if (requests.student[request] === student) {
      const reason = requests.stopReasonOf(request);
      if (!reasons.includes(reason)) reasons.push(reason);
      stopReason[student] = reasons.indexOf(reason);
      ifStillClassified[student] = Number(!isOutcomeKnown(screening, observed, requests.lastRow[request]));
      request++;
    }
    firstSpring[student + 1] = requests.firstSpring[request];
  }
  const { exitBy, meetsRuleBy } = result;
  const domains = observed.profiles
    ? rule && domainColumnsOf(observed, rule, requests, result)
    : partColumnsOf(observed, requests, result);
  const nextScore = observed.profiles ? null : nextScoresOf(observed, requests, result);
  return { firstSpring, exitBy, meetsRuleBy, stopReason, reasons, ifStillClassified, domains, nextScore };
}

function nextScoresOf(
  { cohort }: Observed,
  { student, firstSpring, springs }: ComingRequests,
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
