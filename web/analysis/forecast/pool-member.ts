// One forecaster among several. It answers for the springs that it can reach, and is missing for the rest.

import { indicesWhere, pick } from "../../base/typed-arrays.ts";
import type { Occasions } from "../../cohort/occasions.ts";
import type { Engine } from "../../engine/engine.ts";
import { matrixOf } from "../../engine/matrices.ts";
import type { Matrix, Ranges, Trajectory } from "../../engine/values.ts";
import type { Observed } from "../design/observe.ts";
import { scalesOf } from "../fit/specification.ts";
import { schoolSlotAt } from "../reference/table-scores.ts";
import { scoreOf } from "../rules/exit-rule.ts";
import { type OwnForecaster, predictOwn, traceOwn } from "./own-forecaster.ts";
import { type Chances, mapRanges, type Subjects } from "./prediction.ts";
import { type PredictionRequests, pickOccasions, requestsWithin } from "./requests.ts";
import { predictByTable, type TableForecaster, traceByTable } from "./table-forecaster.ts";

/** How much more the files' students grow in a year than a saved model expects. */
export interface ExtraGrowth {
  /** These two are added. The grade and the school are those of the test before. */
  byGrade: Float64Array;
  bySchool: Float64Array;
  /** For each score, the points that their sum is counted in. */
  units: number[];
}

export interface Member {
  forecaster: OwnForecaster | TableForecaster;
  weight: number;
  // The rest is for a member that was fitted elsewhere.
  extraGrowth?: ExtraGrowth[];
  /** Its own way of making exits is set aside, and meeting the rule is exit. */
  exitsByRule?: boolean;
  /** By grade and domain: how far the cut that it counts from lies under the cohort's. */
  originGaps?: number[][];
  /** What it was read from, to save it by. */
  savedAs?: unknown;
}

/** A table has no specification, and reaches every grade. */
export const specificationOf = ({ forecaster }: Member) =>
  forecaster.kind === "table" ? null : forecaster.specification;

/** Of one year's extra growth, about what a student's later scores keep. */
const KEPT = 0.6;

/** The points that are added to the member's score in one of the requests' springs, to give the cohort's. */
function gainsOf(
  { extraGrowth = [], originGaps }: Member,
  { cohort }: Observed,
  { lastRow, firstSpring, springs }: PredictionRequests,
): (spring: number, score: number) => number {
  const gains = extraGrowth.map(({ byGrade, bySchool }) => {
    const gained = new Float64Array(springs.grade.length);
    lastRow.forEach((row, request) => {
      const ofSchool = bySchool[schoolSlotAt(cohort, row)];
      for (let spring = firstSpring[request], gain = 0; spring < firstSpring[request + 1]; spring++) {
        gain = KEPT * gain + byGrade[Math.max(0, springs.grade[spring] - 1)] + ofSchool;
        gained[spring] = gain;
      }
    });
    return gained;
  });
  return (spring, score) => {
    let points = -(originGaps?.[springs.grade[spring]]?.[score] ?? 0);
    for (let at = 0; at < gains.length; at++)
      points += (gains[at][spring] ?? 0) * (extraGrowth[at].units[score] ?? 0);
    return points;
  };
}

function seenBy({ originGaps = [] }: Member, observed: Observed): Observed {
  const { grade } = observed.cohort;
  const scores = observed.scores.map((column, score) =>
    originGaps.some((gaps) => gaps[score])
      ? column.map((value, row) => value + originGaps[grade[row]][score])
      : column,
  );
  return { ...observed, scores };
}

function spread(values: Float64Array, places: Int32Array, size: number): Float64Array {
  const all = new Float64Array(size).fill(Number.NaN);
  places.forEach((place, at) => {
    all[place] = values[at];
  });
  return all;
}

/** `cuts` are in modeled points, with a column for each of `conditions`. Extra growth lowers them, which is the same thing. */
export function predictMember(
  engine: Engine,
  member: Member,
  subjects: Subjects,
  requests: PredictionRequests,
  { cuts, conditions, progress }: { cuts: Matrix; conditions: number[][]; progress?(share: number): void },
): Chances {
  const { forecaster } = member;
  const { requests: reached, kept } = requestsWithin(subjects.observed, specificationOf(member), requests);
  const gainAt = gainsOf(member, subjects.observed, reached);
  const scales = forecaster.kind === "table" ? [] : scalesOf(forecaster.specification);
  const scores = conditions.map(scoreOf);
  const lowered = matrixOf(kept.length, cuts.columns, (at, condition) => {
    const gain = conditions[condition].reduce((sum, weight, score) => sum + weight * gainAt(at, score), 0);
    const cut = cuts.values[kept[at] * cuts.columns + condition] - gain;
    return scales[scores[condition]]?.toModel(cut, reached.springs.grade[at]) ?? cut;
  });
  const observed = seenBy(member, subjects.observed);
  const { exitBy, meetsRuleBy, conditionChances, scoreCorrelations, nextScores } =
    forecaster.kind === "table"
      ? predictByTable(engine, forecaster, observed, reached, lowered)
      : predictOwn(engine, forecaster, { ...subjects, observed }, reached, {
          cuts: lowered,
          detail: "chances",
          progress,
        });
  const exits = "estimate" in exitBy ? exitBy.estimate : exitBy;
  return {
    exitBy: spread(
      member.exitsByRule && !meetsRuleBy.some(Number.isNaN) ? meetsRuleBy : exits,
      kept,
      cuts.rows,
    ),
    meetsRuleBy: spread(meetsRuleBy, kept, cuts.rows),
    conditionChances,
    scoreCorrelations,
    nextScores: nextScores.map((ranges, score) =>
      mapRanges(ranges, (value, request) => value + gainAt(reached.firstSpring[request], score)),
    ),
  };
}

/** For a cohort of one, as `traceStudent` gives it. A table has only the coming overall scores. */
export function traceMember(
  engine: Engine,
  member: Member,
  alone: Observed,
  occasions: Occasions,
): Trajectory {
  const [tests, scores, size] = [alone.time.length, alone.scores.length, occasions.row.length];
  const coming = indicesWhere(size, (at) => at >= tests);
  const { requests: reached } = requestsWithin(alone, specificationOf(member), {
    student: Int32Array.of(0),
    lastRow: Int32Array.of(tests - 1),
    firstSpring: Int32Array.of(0, coming.length),
    springs: pickOccasions(occasions, coming),
  });
  const seen = indicesWhere(tests + reached.springs.row.length, () => true);
  const inCells = (ranges: Ranges, cells: Int32Array): Ranges => ({
    estimate: spread(ranges.estimate, cells, size * scores),
    low: spread(ranges.low, cells, size * scores),
    high: spread(ranges.high, cells, size * scores),
  });
  const { forecaster } = member;
  const gainAt = gainsOf(member, alone, reached);
  const grown = (ranges: Ranges) =>
    mapRanges(ranges, (value, cell) => {
      const [at, score] = [Math.floor(cell / scores), cell % scores];
      return at < tests
        ? value - (member.originGaps?.[occasions.grade[at]][score] ?? 0)
        : value + gainAt(at - tests, score);
    });
  if (forecaster.kind === "table") {
    const traced = traceByTable(engine, forecaster, alone, reached);
    const cells = pick(coming, seen.subarray(0, traced.estimate.length)).map((at) => at * scores);
    const none = inCells(traced, new Int32Array());
    return { curve: none, score: grown(inCells(traced, cells)), average: none };
  }
  const { curve, score, average } = traceOwn(
    engine,
    forecaster,
    seenBy(member, alone),
    pickOccasions(occasions, seen),
  );
  const cells = indicesWhere(seen.length * scores, () => true);
  return {
    curve: grown(inCells(curve, cells)),
    score: grown(inCells(score, cells)),
    average: grown(inCells(average, cells)),
  };
}
