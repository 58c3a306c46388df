import { orNull } from "../../base/arrays.ts";
import { type Cohort, reportedScoreAt } from "../../cohort/cohort.ts";
import { commonScaleOf } from "../../cohort/measures.ts";
import type { Occasions } from "../../cohort/occasions.ts";
import type { Engine } from "../../engine/engine.ts";
import { rangeOrNull } from "../../engine/matrices.ts";
import type { Range } from "../../engine/values.ts";
import type { Spring } from "../../standards/cuts.ts";
import { type KindName, kindOf } from "../../standards/kinds.ts";
import { scaleAt } from "../../standards/scales.ts";
import { goalOf, type Standard } from "../../standards/standard.ts";
import { type Observed, observeSome, occasionsOf } from "../design/observe.ts";
import { type Forecaster, traceStudent } from "../forecast/forecaster.ts";
import { comingRequests } from "../forecast/requests.ts";
import { ruleCutsAt, scoreOf } from "../rules/exit-rule.ts";
import { computeLevelChances } from "../rules/level-chances.ts";
import { goalCutsOf, levelCutsOf } from "../rules/profile-input.ts";
import { ratedScalesOf } from "../rules/ratings.ts";
import type { LevelChances } from "../rules/results.ts";
import { measuresOf } from "./measures.ts";
import type { ScorePoint, StudentDetail, StudentReport, TrajectoryPoint } from "./results.ts";
import { studentAt } from "./student-table.ts";

/** What the chart of one score has beside the scores. */
interface Chart {
  /** Without a `cut`, it is the rule's. Where a score is not modeled, there is no curve. */
  marksIn(
    standard: Standard,
    score: number,
    grade: number,
    spring: Spring,
  ): { levelCuts?: number[]; cut?: number | null; isModeled: boolean };
  levelChances(engine: Engine, cohort: Cohort): (LevelChances | null)[];
}

const CHARTS: Record<KindName, Chart> = {
  overall: {
    marksIn: (standard, score, grade, spring) => ({
      cut: standard.rule && score === 0 ? orNull(goalOf(standard, "score", grade, spring).cut) : null,
      isModeled: true,
    }),
    levelChances: () => [],
  },
  profile: {
    marksIn(standard, domain, grade, spring) {
      const origin = goalCutsOf(standard, grade)[domain];
      const levelCuts = levelCutsOf(standard, grade, spring)[domain]?.map((cut) => cut - origin);
      return { levelCuts, isModeled: levelCuts !== undefined };
    },
    levelChances: computeLevelChances,
  },
  rating: {
    marksIn(standard, domain, grade, spring) {
      const { starts } = ratedScalesOf(standard, spring)[grade][domain];
      // A rating has no cut of its own in any one domain, so the chart marks the highest level.
      return { levelCuts: starts, cut: starts.at(-1), isModeled: true };
    },
    levelChances: computeLevelChances,
  },
};

export function detailOf(
  engine: Engine,
  everyone: Observed,
  report: StudentReport,
  index: number,
  model: Forecaster | null,
): StudentDetail {
  const summary = studentAt(report.students, index);
  return {
    summary,
    points:
      summary.tests === 0
        ? []
        : trajectoryOf(engine, everyone, index, summary.forecast?.years.length ?? 0, model),
  };
}

/** A student's tests and `futureYears` more springs. Without a model there are the scores alone. */
function trajectoryOf(
  engine: Engine,
  everyone: Observed,
  student: number,
  futureYears: number,
  model: Forecaster | null,
): TrajectoryPoint[] {
  const alone = observeSome(engine, everyone, [student]);
  const { cohort, unlinked } = alone;
  const tests = cohort.grade.length;
  const coming = model && comingRequests(alone, model.specification, Int32Array.of(0), futureYears).springs;
  const occasions = coming ? joined(occasionsOf(alone), coming) : occasionsOf(alone);
  const curves = model && traceStudent(engine, model, alone, occasions);
  const rule = model ? model.specification.rule : everyone.rule;
  const { standard } = cohort;
  const { toReported } = commonScaleOf(cohort);
  const judged = measuresOf(alone).filter(({ isJudged }) => isJudged);
  const scaleOf = (index: number): number => scaleAt(cohort.standard, occasions.year?.[index]);
  const { marksIn, levelChances } = CHARTS[kindOf(standard).name];
  const chances = levelChances(engine, cohort);
  return Array.from(occasions.row, (row, index) => {
    const [time, grade] = [occasions.time[index], occasions.grade[index]];
    const year = occasions.year?.[index] ?? null;
    const future = index >= tests;
    const scorePoint = (column: Float64Array, score: number): ScorePoint => {
      const cell = index * alone.scores.length + score;
      const { levelCuts = null, cut: given, isModeled } = marksIn(standard, score, grade, year);
      const cut =
        rule &&
        ruleCutsAt((future && rule.whatIf) || rule, grade, year)?.[rule.weights.map(scoreOf).indexOf(score)];
      const reported = (value: number) => (score === 0 ? toReported(value, grade, year) : value);
      const reportedRange = (range: Range | null) =>
        range && { estimate: reported(range.estimate), low: reported(range.low), high: reported(range.high) };
      const known = isModeled ? curves : null;
      return {
        score: future ? null : orNull((unlinked[score] ?? column)[row]),
        reported: future
          ? null
          : {
              score: orNull(reportedScoreAt(cohort.scores[score], row)),
              level: orNull(judged[score]?.levelAt(row) ?? Number.NaN),
            },
        cut: given ?? (cut === -Infinity ? null : orNull(reported(cut ?? Number.NaN))),
        levelCuts,
        fitted: known && reportedRange(rangeOrNull(future ? known.score : known.curve, cell)),
        average: known && reportedRange(rangeOrNull(known.average, cell)),
      };
    };
    return {
      grade,
      year,
      time,
      future,
      newScaleFrom:
        index > 0 && scaleOf(index) !== scaleOf(index - 1)
          ? (cohort.standard.scales?.[scaleOf(index)].from ?? null)
          : null,
      chances: future ? null : (chances[row] ?? null),
      scores: alone.scores.slice(0, cohort.scores.length).map(scorePoint),
    };
  });
}

function joined(past: Occasions, coming: Occasions): Occasions {
  return {
    row: Int32Array.of(...past.row, ...coming.row),
    time: Float64Array.of(...past.time, ...coming.time),
    grade: Int32Array.of(...past.grade, ...coming.grade),
    year: past.year && coming.year && Int32Array.of(...past.year, ...coming.year),
    partway: Uint8Array.of(...past.partway, ...coming.partway),
    unseenYears: Uint8Array.of(...past.unseenYears, ...coming.unseenYears),
  };
}
