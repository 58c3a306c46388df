// Where the files begin, a student without a date of entry may be a newcomer, or may have years behind them. Their first
// score says much about which, and the files' later years say how much.

import { SMALLEST_GROUP } from "../../base/privacy.ts";
import { filterIndices, indicesWhere, pick } from "../../base/typed-arrays.ts";
import { firstRowsOf, studentOfEachRow } from "../../cohort/students.ts";
import type { Engine } from "../../engine/engine.ts";
import type { NewcomerOdds } from "../../engine/values.ts";
import { type ClassFiles, isLaterThan } from "./class-files.ts";
import type { Observed } from "./observe.ts";
import { nearestNorms } from "./rescaling.ts";
import type { Screening } from "./screening.ts";

/** Each test's mean score, in SDs from its grade's median. */
function placeTests({ norms }: Screening, { cohort, scores }: Observed, rows: Int32Array) {
  const byScore = norms.map(nearestNorms);
  const place = (row: number): number => {
    let [sum, count] = [0, 0];
    byScore.forEach((byGrade, score) => {
      const norm = byGrade[cohort.grade[row]];
      if (!norm || Number.isNaN(scores[score][row])) return;
      sum += (scores[score][row] - norm.median) / norm.spread;
      count++;
    });
    return sum / count;
  };
  return { score: Float64Array.from(rows, place), grade: pick(cohort.grade, rows) };
}

/** From the tests that the files would have shown an earlier one of. Null where they hold next to no newcomers. */
export function findNewcomerOdds(
  engine: Engine,
  screening: Screening,
  observed: Observed,
): NewcomerOdds | null {
  const { cohort, partway, unseenYears } = observed;
  const { year, grade, coverage, firstRow } = cohort;
  const owner = studentOfEachRow(cohort);
  const rows = indicesWhere(
    grade.length,
    (row) => grade[row] > coverage.lowestGrade && (!year || coverage.years.includes(year[row] - 1)),
  );
  const isFirst = rows.map((row) =>
    Number(row === firstRow[owner[row]] && !partway[row] && !unseenYears[row]),
  );
  if (isFirst.reduce((sum, one) => sum + one, 0) < SMALLEST_GROUP) return null;
  return engine.fitNewcomerOdds({ tests: placeTests(screening, observed, rows), isFirst });
}

/** Per row: the chance of years as an English learner before `time` 0. It follows from the student's own first test. */
export function partwayChances(
  engine: Engine,
  screening: Screening,
  odds: NewcomerOdds,
  classFiles: ClassFiles,
  observed: Observed,
): Float64Array {
  const { cohort, partway } = observed;
  const owner = studentOfEachRow(cohort);
  const rows = filterIndices(firstRowsOf(cohort), (row) => partway[row] === 1);
  const chances = new Float64Array(partway.length);
  const firsts = {
    tests: placeTests(screening, observed, rows),
    ofClass: rows.map((row) => Number(isLaterThan(classFiles, cohort, row))),
    isOnlyTest: rows.map((row) => Number(owner[row + 1] !== owner[row])),
  };
  engine.newcomerChances({ odds, firsts }).forEach((isNew, at) => {
    chances.fill(1 - isNew, rows[at], cohort.firstRow[owner[rows[at]] + 1]);
  });
  return chances;
}
