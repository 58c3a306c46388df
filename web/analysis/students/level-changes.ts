import type { Cohort } from "../../cohort/cohort.ts";
import { commonScaleOf, resultsOf } from "../../cohort/measures.ts";
import { clockOf, lastRowOf, lastRowsOf } from "../../cohort/students.ts";
import { inTenths, ladderOf, levelOfScore, newStandardsOf } from "../../standards/ladders.ts";
import type { ScoreName } from "../../standards/test-definition.ts";
import type { Observed } from "../design/observe.ts";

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
export function earlierLevelReaderOf(cohort: Cohort, of: ScoreName, yearsApart = 1): LevelReader {
  const { standard, grade, year } = cohort;
  const results = resultsOf(cohort, of);
  if (!results) return () => Number.NaN;
  const newStandards = newStandardsOf(standard);
  const { fromReported, toReported } = commonScaleOf(cohort, of);
  return (row) => {
    if (!year || !newStandards.some((spring) => spring > year[row] && spring <= year[row] + yearsApart))
      return results.levelAt(row);
    const score = toReported(
      fromReported(results.scoreAt(row), grade[row], year[row]),
      grade[row],
      year[row] + yearsApart,
    );
    return levelOfScore(ladderOf(standard, of, grade[row], year[row] + yearsApart), Math.round(score));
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

/** As `StudentTable.twoYearChange`. */
export function twoYearChangesOf(observed: Observed): Float32Array {
  const { cohort, profiles, score } = observed;
  const clock = clockOf(cohort);
  const readers = levelReadersOf(observed);
  const earlier = profiles ? readers : [earlierLevelReaderOf(cohort, "score", 2)];
  return new Float32Array(cohort.studentIds.length).map((_, student) => {
    const last = lastRowOf(cohort, student);
    const before = [last - 1, last - 2].find(
      (row) => row >= cohort.firstRow[student] && clock[row] === clock[last] - 2,
    );
    if (before === undefined) return Number.NaN;
    if (readers.length === 0) return score[last] - score[before];
    const changes = readers
      .map((levelAt, at) => levelAt(last) - earlier[at](before))
      .filter((change) => !Number.isNaN(change));
    return changes.length > 0 ? inTenths(changes.reduce((sum, change) => sum + change)) : Number.NaN;
  });
}
