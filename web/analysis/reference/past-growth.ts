// The files' past tests beside what a reference expected of them.

import { SMALLEST_GROUP } from "../../base/privacy.ts";
import { filterIndices, indicesWhere, pick } from "../../base/typed-arrays.ts";
import { type Cohort, NO_SCHOOL } from "../../cohort/cohort.ts";
import { clockOf, lastRowsOf, lastYearOf, studentOfEachRow } from "../../cohort/students.ts";
import type { Engine } from "../../engine/engine.ts";
import type { PastGrowth } from "../../engine/values.ts";
import type { Observed } from "../design/observe.ts";
import { cutsFor, scoreOf } from "../rules/exit-rule.ts";
import type { TableReference } from "./built-in.ts";
import { schoolSlotAt, scoreHistoriesOf, tableScaleOf } from "./table-scores.ts";

/** Tests that follow one of the year before. */
export interface Expectations {
  rows: Int32Array;
  /** For each of them, how high the student was expected to score. */
  level: Float64Array;
  /** For one of them: how many SDs some modeled scores lie above what was expected. */
  surpriseAt(at: number, scoreFor: (score: number) => number): number;
  /** For each score, about the points in one SD. A table has its own for each student. */
  units?: number[];
}

export function expectByTable(
  engine: Engine,
  observed: Observed,
  { table, spring }: TableReference,
): Expectations {
  const scale = tableScaleOf(observed.cohort, spring);
  const { histories } = scoreHistoriesOf(observed, scale);
  const { mean, sd, level } = engine.expectPastScores({ histories, table });
  const rows = indicesWhere(mean.length, (row) => !Number.isNaN(mean[row] + histories.score[row]));
  return {
    rows,
    level: pick(level, rows),
    surpriseAt: (at, scoreFor) =>
      (scale.toTable(scoreFor(0), histories.grade[rows[at]]) - mean[rows[at]]) / sd[rows[at]],
  };
}

// Of the students tested before the newest spring, the share who have since exited or left. Files of current students
// alone have only a few who missed a test, and whole files have more than the second figure.
const SHARE_ENDED = { currentAlone: 0.05, whole: 0.15 };

/** From 0, for files of current students alone, to 1. */
export function wholenessOf({ cohort }: Observed): number {
  const { year, firstRow } = cohort;
  const newest = lastYearOf(cohort);
  if (!year || newest === null) return 0;
  const lastRow = lastRowsOf(cohort);
  const earlier = indicesWhere(lastRow.length, (student) => year[firstRow[student]] < newest);
  const ended = filterIndices(earlier, (student) => year[lastRow[student]] < newest);
  const { currentAlone, whole } = SHARE_ENDED;
  const share = ended.length / Math.max(1, earlier.length);
  return Math.min(1, Math.max(0, (share - currentAlone) / (whole - currentAlone)));
}

/** Students without a school get no effect of their own, so their slot is that of any school that is not known. */
function schoolSizesOf(cohort: Cohort, rows: Int32Array): Float64Array {
  const sizes = new Float64Array(cohort.schools.length + 1);
  const lastCounted = new Int32Array(cohort.schools.length).fill(-1);
  const owner = studentOfEachRow(cohort);
  for (const row of rows) {
    const school = cohort.school[row - 1];
    if (school === NO_SCHOOL || lastCounted[school] === owner[row]) continue;
    lastCounted[school] = owner[row];
    sizes[school]++;
  }
  return sizes;
}

export function pastGrowthOf(observed: Observed, { rows, level, surpriseAt }: Expectations): PastGrowth {
  const { cohort, scores, rule } = observed;
  const year = cohort.year && pick(cohort.year, rows);
  const cuts = cutsFor(rule, cohort, { row: rows, grade: pick(cohort.grade, rows), year });
  const conditions = rule?.weights.map(scoreOf) ?? [];
  const cutAt = (at: number, score: number): number =>
    conditions.includes(score) ? cuts.values[at * cuts.columns + conditions.indexOf(score)] : Number.NaN;
  // Without years, each student's last test is taken as the newest.
  const clock = clockOf(cohort);
  const newest = clock.map(() => lastYearOf(cohort) ?? 0);
  if (!year)
    lastRowsOf(cohort).forEach((last, student) => {
      newest.fill(clock[last], cohort.firstRow[student], last + 1);
    });
  return {
    surprise: level.map((_, at) => surpriseAt(at, (score) => scores[score][rows[at]])),
    threshold: level.map((_, at) => surpriseAt(at, (score) => cutAt(at, score))),
    level,
    grade: rows.map((row) => cohort.grade[row - 1]),
    school: rows.map((row) => schoolSlotAt(cohort, row - 1)),
    yearsAgo: rows.map((row) => Math.max(0, newest[row] - clock[row])),
    schoolSizes: schoolSizesOf(cohort, rows),
    wholeness: wholenessOf(observed),
    smallestGroup: SMALLEST_GROUP,
  };
}
