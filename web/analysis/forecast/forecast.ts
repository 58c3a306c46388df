import type { Engine } from "../../engine/engine.ts";
import type { Progress } from "../design/options.ts";
import type { ForecastColumns } from "./columns.ts";
import { tabulateForecasts } from "./columns.ts";
import { type ExitTable, exitTableOf, groupsOf } from "./expected-exits.ts";
import { type Forecaster, predict } from "./forecaster.ts";
import { forecasterNotes } from "./own-forecaster.ts";
import type { Subjects } from "./prediction.ts";
import { comingRequests } from "./requests.ts";

/** For `students`, which are in the cohort's order, from each one's last test. */
export function forecastExits(
  engine: Engine,
  subjects: Subjects,
  forecaster: Forecaster,
  students: Int32Array,
  years: number,
  progress?: Progress,
): { columns: ForecastColumns; expectedExits: ExitTable; notes: string[] } {
  const { observed } = subjects;
  progress?.("Forecasting", 0);
  const requests = comingRequests(observed, forecaster.specification, students, years);
  const { groups, membership } = groupsOf(observed.cohort, requests);
  const result = predict(engine, forecaster, subjects, requests, {
    groups: membership,
    progress: (share) => progress?.("Forecasting", share),
  });
  return {
    columns: tabulateForecasts({ engine, observed, forecaster, requests }, result),
    expectedExits: exitTableOf(groups, result),
    notes: forecaster.kind === "pooled" ? [] : forecasterNotes(forecaster),
  };
}
