// For programme evaluation: how long each group takes to exit, and what goes with the difference.

import { indices } from "../../base/arrays.ts";
import type { Pool } from "../../base/pool.ts";
import { TooLittleData } from "../../base/too-little-data.ts";
import { filterIndices } from "../../base/typed-arrays.ts";
import { spellsOf } from "../../cohort/enrollment.ts";
import type { Engine } from "../../engine/engine.ts";
import { rangeAt } from "../../engine/matrices.ts";
import { type Observed, observe } from "../design/observe.ts";
import type { ModelOptions, Progress } from "../design/options.ts";
import { covariatesOf } from "../design/terms.ts";
import { checkMethod } from "../fit/fit.ts";
import type { ChainTasks } from "../fit/inference/mcmc.ts";
import { studentsToTime } from "../planning/time-to-exit.ts";
import { splitAssociation } from "./association.ts";
import { FEWEST_IN_A_GROUP } from "./group-columns.ts";
import { BY_SCHOOL, type CohortFiles, groupReader, withCovariates } from "./groupings.ts";
import type { GroupComparison, Grouping, GroupTime } from "./results.ts";

export async function compareGroups(
  engine: Engine,
  observed: Observed,
  options: ModelOptions,
  {
    source,
    column,
    pool,
    progress,
  }: { source: CohortFiles; column: string; pool: Pool<ChainTasks>; progress?: Progress },
): Promise<GroupComparison> {
  checkMethod(options);
  const reader = groupReader(engine, observed.cohort, source);
  const grouping = reader.read(column);
  if (!observed.exited.includes(1))
    throw new TooLittleData("Nobody in the file has exited, so there is no time to exit.");
  const times = timesByGroup(engine, observed, grouping);
  if (column.toLowerCase() === BY_SCHOOL) {
    return {
      column,
      ...times,
      association: { reason: "Schools have effects of their own in the model, and are no covariate." },
    };
  }
  // Refuses a column that cannot be a term.
  const cohort = withCovariates(source, [
    ...new Set([...covariatesOf(options), ...covariatesOf({ growth: column })]),
  ]);
  try {
    const association = await splitAssociation(engine, observe(engine, cohort), column, options, pool, {
      progress,
      labelOf: (value) => reader.labelOf(column, value),
    });
    return { column, ...times, association };
  } catch (error) {
    if (error instanceof TooLittleData) return { column, ...times, association: { reason: error.message } };
    throw error;
  }
}

function timesByGroup(
  engine: Engine,
  observed: Observed,
  { levels, levelOf }: Grouping,
): Pick<GroupComparison, "from" | "times"> {
  const { from, students } = studentsToTime(observed.enrollment);
  const times = levels.flatMap((group, level): GroupTime[] => {
    const own = filterIndices(students, (student) => levelOf[student] === level);
    if (own.length === 0) return [];
    if (own.length < FEWEST_IN_A_GROUP) return [{ group, students: null, median: null, stillClassified: [] }];
    const curve = engine.kaplanMeier({ ...spellsOf(observed.enrollment, own), asInterval: true });
    return [
      {
        group,
        students: own.length,
        median: {
          estimate: curve.median || null,
          low: curve.earliestMedian || null,
          high: curve.latestMedian || null,
        },
        stillClassified: indices(curve.atRisk.length).map((index) => ({
          years: index + 1,
          share: rangeAt(curve.surviving, index),
        })),
      },
    ];
  });
  return { from, times };
}
