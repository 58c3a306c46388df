// The one forecaster: it is what ships, what Evidence tests and what is saved.

import type { Occasions } from "../../cohort/occasions.ts";
import type { Engine } from "../../engine/engine.ts";
import type { Trajectory } from "../../engine/values.ts";
import type { Observed } from "../design/observe.ts";
import type { ExitRule } from "../rules/exit-rule.ts";
import { type OwnForecaster, predictOwn, traceOwn } from "./own-forecaster.ts";
import { type PooledForecaster, predictPooled, tracePooled } from "./pooled-forecaster.ts";
import type { Prediction, PredictionOptions, Subjects } from "./prediction.ts";
import type { PredictionRequests } from "./requests.ts";

/** All that a forecast needs, whether it comes from the files, from a reference or from a saved model. */
export type Forecaster = OwnForecaster | PooledForecaster;

/** The part that was fitted to the files alone, if they were enough for one. */
export function ownPartOf(forecaster: Forecaster): OwnForecaster | null {
  return forecaster.kind === "pooled" ? (forecaster.own?.forecaster ?? null) : forecaster;
}

/** The same forecasts of scores, judged by another rule. */
export function withRule(forecaster: Forecaster, rule: ExitRule): Forecaster {
  const judged = (own: OwnForecaster): OwnForecaster => ({
    ...own,
    specification: { ...own.specification, rule },
  });
  if (forecaster.kind !== "pooled") return judged(forecaster);
  const { specification, members, own } = forecaster;
  return {
    ...forecaster,
    specification: { ...specification, rule },
    members: members.map((member) =>
      member.forecaster.kind === "table" ? member : { ...member, forecaster: judged(member.forecaster) },
    ),
    own: own && { ...own, forecaster: judged(own.forecaster) },
  };
}

export function predict(
  engine: Engine,
  forecaster: Forecaster,
  subjects: Subjects,
  requests: PredictionRequests,
  options: PredictionOptions = {},
): Prediction {
  return forecaster.kind === "pooled"
    ? predictPooled(engine, forecaster, subjects, requests, options)
    : predictOwn(engine, forecaster, subjects, requests, options);
}

/** For a cohort of one. `springs` are that student's tests, and then the coming springs. */
export function traceStudent(
  engine: Engine,
  forecaster: Forecaster,
  alone: Observed,
  springs: Occasions,
): Trajectory {
  return forecaster.kind === "pooled"
    ? tracePooled(engine, forecaster, alone, springs)
    : traceOwn(engine, forecaster, alone, springs);
}
