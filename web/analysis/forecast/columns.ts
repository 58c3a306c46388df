// Every student's forecast as columns.

import type { Ranges } from "../../engine/values.ts";
import { isOutcomeKnown } from "../design/screening.ts";
import type { Asked } from "./next-domains.ts";
import { type NextSpring, nextSpringOf } from "./next-spring.ts";
import type { Prediction } from "./prediction.ts";
import type { ComingRequests } from "./requests.ts";

/** Those who are not current have no springs. */
export interface ForecastColumns extends NextSpring {
  /** Student `i` has springs `firstSpring[i]` up to `firstSpring[i + 1]`. */
  firstSpring: Int32Array;
  /** These two have an entry per spring. */
  exitBy: Ranges;
  meetsRuleBy: Float64Array;
  /** An index into `reasons`. */
  stopReason: Uint8Array;
  reasons: (string | null)[];
  ifStillClassified: Uint8Array;
}

/** The engine's figures for `requests`, which are in the cohort's order. */
export function tabulateForecasts(
  asked: Asked & { requests: ComingRequests },
  result: Prediction,
): ForecastColumns {
  const { observed, requests } = asked;
  const { screening } = asked.forecaster.specification;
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
  return {
    firstSpring,
    exitBy,
    meetsRuleBy,
    stopReason,
    reasons,
    ifStillClassified,
    ...nextSpringOf(asked, result),
  };
}
