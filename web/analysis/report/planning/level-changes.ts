import type { Cohort } from "../../../cohort/cohort.ts";
import { inTenths, ladderOf, levelOfScore, newStandardsOf, resultsOf } from "../../../cohort/levels.ts";
import { commonScaleOf } from "../../../cohort/scales.ts";
import { clockOf, lastRowOf, lastRowsOf } from "../../../cohort/students.ts";
import type { ScoreName } from "../../../cohort/test-definition.ts";
import type { Observed } from "../../design/observe.ts";

type LevelReader = (row: number) => number;

/** A test's level in each domain, or else its overall level. NaN where unknown. */
export function levelReadersOf({ cohort, profiles }: Observed): LevelReader[] {
  if (profiles) return profiles.levels.map((levels) => (row) => levels[row] || Number.NaN);
  const results = resultsOf(cohort, "score");
  return results && cohort.grade.some((_, row) => results.levelAt(row) > 0) ? [results.levelAt] : [];
}

function changeOf(cohort: Cohort, student: number, levelAt: LevelReader, earlierLevelAt = levelAt): number {
  const [clock, last] = [clockOf(cohort), lastRowOf(cohort, student)];
  const hasYearBefore = last > cohort.firstRow[student] && clock[last] - clock[last - 1] === 1;
  return hasYearBefore ? inTenths(levelAt(last) - earlierLevelAt(last - 1)) : Number.NaN;
}

/** Where the levels were set afresh between two tests, the earlier score gets the level that it would have now. */
export function earlierLevelReaderOf(cohort: Cohort, of: ScoreName): LevelReader {
  const { definition, grade, year } = cohort;
  const results = resultsOf(cohort, of);
  if (!results) return () => Number.NaN;
  const newStandards = newStandardsOf(definition);
  const { fromReported, toReported } = commonScaleOf(cohort, of);
  return (row) => {
    if (!year || !newStandards.includes(year[row] + 1)) return results.levelAt(row);
    const score = toReported(
      fromReported(results.scoreAt(row), grade[row], year[row]),
      grade[row],
      year[row] + 1,
    );
    return levelOfScore(ladderOf(definition, of, grade[row], year[row] + 1), Math.round(score));
  };
}

export function levelChangeReaderOf(cohort: Cohort, of: ScoreName): (student: number) => number {
  const results = resultsOf(cohort, of);
  if (!results) return () => Number.NaN;
  const earlierLevelAt = earlierLevelReaderOf(cohort, of);
  return (student) => changeOf(cohort, student, results.levelAt, earlierLevelAt);
}

/** Per student, since the test a year before their last: a column for each of `levelReadersOf`. */
export function levelChangesOf(observed: Observed): Float64Array[] {
  const { cohort, profiles } = observed;
  return levelReadersOf(observed).map((levelAt) => {
    const change = profiles
      ? (student: number) => changeOf(cohort, student, levelAt)
      : levelChangeReaderOf(cohort, "score");
    return new Float64Array(lastRowsOf(cohort)).map((_, student) => change(student));
  });
}
