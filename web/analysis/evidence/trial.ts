import { kindsOf } from "../../base/distinct.ts";
import type { Pool } from "../../base/pool.ts";
import { InputError } from "../../base/problem.ts";
import { TooLittleData } from "../../base/too-little-data.ts";
import { pick } from "../../base/typed-arrays.ts";
import type { Cohort } from "../../cohort/cohort.ts";
import { cutAtYear } from "../../cohort/coverage.ts";
import { clockOf, everyStudent, firstRowsOf, selectStudents } from "../../cohort/students.ts";
import type { Engine } from "../../engine/engine.ts";
import { observe } from "../design/observe.ts";
import { fitObserved } from "../fit/fit.ts";
import type { ChainTasks } from "../fit/inference/mcmc.ts";
import { refineFit } from "../fit/inference/refine.ts";
import { calendarOf, originsOf } from "./follow-up.ts";
import { forecastHeldOut } from "./held-out.ts";
import type { TrialInput, TrialResult } from "./results.ts";

/** A number per student, shared by those with the same first test, so that a copied record cannot vouch for itself. */
function clusterIdsOf(cohort: Cohort): Int32Array {
  const columns = [
    cohort.school,
    clockOf(cohort),
    cohort.grade,
    ...cohort.scores.map(({ values }) => values),
  ];
  return kindsOf(columns.map((column) => pick(column, firstRowsOf(cohort)))).kind;
}

/** Fits what is not held out, making afresh every choice that a fit makes, and forecasts what is. */
export async function runTrial(
  engine: Engine,
  { cohort, cuts, options, heldOut }: TrialInput,
  pool: Pool<ChainTasks>,
): Promise<TrialResult> {
  const clock = clockOf(cohort);
  const kin = clusterIdsOf(cohort);
  const inFold = (student: number): boolean =>
    "fold" in heldOut && kin[student] % heldOut.folds === heldOut.fold;
  const trained =
    "fold" in heldOut
      ? selectStudents(
          cohort,
          everyStudent(cohort).filter((student) => !inFold(student)),
        )
      : cutAtYear(cohort, heldOut.after);
  const whole = observe(engine, cohort, cuts);
  const origins = originsOf(whole, calendarOf(whole)).filter(({ student, lastRow }) =>
    "fold" in heldOut ? inFold(student) : clock[lastRow] === heldOut.after,
  );
  try {
    const training = observe(engine, trained, cuts);
    const fitted = await refineFit(engine, fitObserved(engine, training, options), options, pool);
    return { forecasts: forecastHeldOut(engine, fitted, whole, origins) };
  } catch (error) {
    // The whole cohort was checked before, so a part that is refused is merely too small.
    if (error instanceof TooLittleData) return { reason: error.message };
    if (error instanceof InputError) return { reason: error.problems[0].message };
    throw error;
  }
}
