import { kindsOf } from "../../base/distinct.ts";
import type { Pool } from "../../base/pool.ts";
import { InputError } from "../../base/problem.ts";
import { TooLittleData } from "../../base/too-little-data.ts";
import { indicesWhere, pick } from "../../base/typed-arrays.ts";
import type { Cohort } from "../../cohort/cohort.ts";
import { cutAtYear } from "../../cohort/coverage.ts";
import { clockOf, firstRowsOf, selectStudents } from "../../cohort/students.ts";
import type { Engine } from "../../engine/engine.ts";
import { type Observed, observe } from "../design/observe.ts";
import { fitObserved } from "../fit/fit.ts";
import type { ChainTasks } from "../fit/inference/mcmc.ts";
import { refineFit } from "../fit/inference/refine.ts";
import { fitIfEnough } from "../forecast/learn.ts";
import { calendarOf, originsOf } from "./follow-up.ts";
import { forecastHeldOut, type Sight } from "./held-out.ts";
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

interface Split {
  trained: Cohort;
  isHeldOut(student: number, row: number): boolean;
}

function byFold(cohort: Cohort, { fold, folds }: { fold: number; folds: number }): Split {
  const kin = clusterIdsOf(cohort);
  const isHeldOut = (student: number): boolean => kin[student] % folds === fold;
  const kept = indicesWhere(kin.length, (student) => !isHeldOut(student));
  return { trained: selectStudents(cohort, kept), isHeldOut };
}

function byYear(cohort: Cohort, year: number): Split {
  return { trained: cutAtYear(cohort, year), isHeldOut: (_, row) => clockOf(cohort)[row] === year };
}

/** `observed` is of `cutAtYear(cohort, year)`, which keeps the order of those tested by then. The rest get -1. */
export function sightAt(cohort: Cohort, year: number, observed: Observed): Sight {
  let seen = 0;
  const index = firstRowsOf(cohort).map((row) => (clockOf(cohort)[row] <= year ? seen++ : -1));
  return { observed, studentOf: (student) => index[student] };
}

/** Fits what is not held out, making afresh every choice that a fit makes, and forecasts what is. */
export async function runTrial(
  engine: Engine,
  { cohort, options, reference, heldOut }: TrialInput,
  pool: Pool<ChainTasks>,
): Promise<TrialResult> {
  const whole = observe(engine, cohort);
  const { trained, isHeldOut } = "fold" in heldOut ? byFold(cohort, heldOut) : byYear(cohort, heldOut.after);
  const origins = originsOf(whole, calendarOf(whole), isHeldOut);
  try {
    const training = observe(engine, trained);
    const fitted = await fitIfEnough(reference, () =>
      refineFit(engine, fitObserved(engine, training, options), options, pool),
    );
    const sight = "after" in heldOut ? sightAt(cohort, heldOut.after, training) : undefined;
    return forecastHeldOut(engine, { observed: training, fitted, reference }, whole, origins, sight);
  } catch (error) {
    // The whole cohort was checked before, so a part that is refused is merely too small.
    if (error instanceof TooLittleData) return { reason: error.message };
    if (error instanceof InputError) return { reason: error.problems[0].message };
    throw error;
  }
}
