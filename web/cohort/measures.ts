// A cohort's scores by the measure that they are of: as they were reported, and on one scale.

import type { Spring } from "../standards/cuts.ts";
import { byGradeAndSpring } from "../standards/grades.ts";
import { ladderOf, levelOfScore } from "../standards/ladders.ts";
import { converterFor, scaleAt } from "../standards/scales.ts";
import { judgedMeasuresOf } from "../standards/standard.ts";
import type { ScoreName } from "../standards/test-definition.ts";
import { type Cohort, reportedScoreAt, TENTHS } from "./cohort.ts";

/** One measure, by row, as it was reported. */
export interface Results {
  /** It may stand in for a level, and `reportedScoreAt` is then NaN. */
  scoreAt(row: number): number;
  reportedScoreAt(row: number): number;
  /** The file's own, else by that spring's cuts. NaN where neither tells. */
  levelAt(row: number): number;
  stateAt(row: number): number;
  hasReportedLevels: boolean;
  /** NaN where the file gives none. */
  reportedLevelAt(row: number): number;
}

/** Null for one that the files do not have. */
export function resultsOf(cohort: Cohort, of: ScoreName): Results | null {
  const judged = judgedMeasuresOf(cohort.standard).indexOf(of);
  const column = judged >= 0 ? cohort.scores[judged] : of !== "score" && cohort.parts[of];
  if (!column) return null;
  const { standard, grade, year } = cohort;
  const { values, states, levels } = column;
  const ladderIn = byGradeAndSpring((one, spring) => ladderOf(standard, of, one, spring));
  const reportedLevelAt = (row: number) => (levels?.[row] ?? 0) / (judged >= 0 ? 1 : TENTHS) || Number.NaN;
  return {
    scoreAt: (row) => values[row],
    reportedScoreAt: (row) => reportedScoreAt(column, row),
    levelAt: (row) => reportedLevelAt(row) || levelOfScore(ladderIn(grade[row], year?.[row]), values[row]),
    stateAt: (row) => states[row],
    hasReportedLevels: levels !== null,
    reportedLevelAt,
  };
}

/** Between the scores as each spring reports them and the one scale on which a cohort is modelled. */
export interface CommonScale {
  fromReported(score: number, grade: number, spring: Spring): number;
  toReported(score: number, grade: number, spring: Spring): number;
}

export function commonScaleOf(
  { standard, test }: Pick<Cohort, "standard" | "test">,
  of: ScoreName = "score",
): CommonScale {
  const common = standard.scales?.findIndex(({ name }) => name === test.scale) ?? -1;
  if (common < 0) return { fromReported: (score) => score, toReported: (score) => score };
  const convert = converterFor(standard, of);
  const scaleIn = (spring: Spring): number =>
    typeof spring === "number" ? scaleAt(standard, spring) : common;
  return {
    fromReported: (score, grade, spring) => convert(score, grade, scaleIn(spring), common),
    toReported: (score, grade, spring) => convert(score, grade, common, scaleIn(spring)),
  };
}

/** The overall scores. They are not copied where the test has had one scale. */
export function scoresOnCommonScale(cohort: Cohort): Float64Array {
  const { values } = cohort.scores[0];
  if (cohort.test.scale === "") return values;
  const { fromReported } = commonScaleOf(cohort);
  return values.map((score, row) => fromReported(score, cohort.grade[row], cohort.year?.[row]));
}
