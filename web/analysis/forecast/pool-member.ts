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
import { type PredictionRequests, pickOccasions } from "./requests.ts";
import { unsupportedRangeOf } from "./support.ts";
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
  extraGrowth?: ExtraGrowth;
}

/** A table has no specification, and reaches every grade. */
export const specificationOf = ({ forecaster }: Member) =>
  forecaster.kind === "table" ? null : forecaster.specification;

/** Of one year's extra growth, about what a student's later scores keep. */
const KEPT = 0.6;

/** The points that are added to a score in one of the requests' springs. */
function gainsOf(
  { extraGrowth }: Member,
  { cohort }: Observed,
  { lastRow, firstSpring, springs }: PredictionRequests,
): (spring: number, score: number) => number {
  if (!extraGrowth) return () => 0;
  const { byGrade, bySchool, units } = extraGrowth;
  const gains = new Float64Array(springs.grade.length);
  lastRow.forEach((row, request) => {
    const ofSchool = bySchool[schoolSlotAt(cohort, row)];
    for (let spring = firstSpring[request], gain = 0; spring < firstSpring[request + 1]; spring++) {
      gain = KEPT * gain + byGrade[Math.max(0, springs.grade[spring] - 1)] + ofSchool;
      gains[spring] = gain;
    }
  });
  return (spring, score) => gains[spring] * units[score];
}

/** `kept` has the place of each of its springs among those that were asked for. */
function withinReach(
  member: Member,
  observed: Observed,
  requests: PredictionRequests,
): { reached: PredictionRequests; kept: Int32Array } {
  const whyUnsupported = unsupportedRangeOf(observed, specificationOf(member));
  const { lastRow, springs } = requests;
  const isKept = new Uint8Array(springs.grade.length);
  const firstSpring = new Int32Array(lastRow.length + 1);
  lastRow.forEach((row, request) => {
    const [first, end] = [requests.firstSpring[request], requests.firstSpring[request + 1]];
    let spring = first;
    const yearsTo = () => Math.round(springs.time[spring] - observed.time[row]);
    while (spring < end && !whyUnsupported(row, yearsTo(), springs.grade[spring])) isKept[spring++] = 1;
    firstSpring[request + 1] = firstSpring[request] + spring - first;
  });
  const kept = indicesWhere(isKept.length, (spring) => isKept[spring] === 1);
  return { reached: { ...requests, firstSpring, springs: pickOccasions(springs, kept) }, kept };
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
  const { reached, kept } = withinReach(member, subjects.observed, requests);
  const gainAt = gainsOf(member, subjects.observed, reached);
  const scales = forecaster.kind === "table" ? [] : scalesOf(forecaster.specification);
  const scores = conditions.map(scoreOf);
  const lowered = matrixOf(kept.length, cuts.columns, (at, condition) => {
    const gain = conditions[condition].reduce((sum, weight, score) => sum + weight * gainAt(at, score), 0);
    const cut = cuts.values[kept[at] * cuts.columns + condition] - gain;
    return scales[scores[condition]]?.toModel(cut, reached.springs.grade[at]) ?? cut;
  });
  const { exitBy, meetsRuleBy, conditionChances, nextScores } =
    forecaster.kind === "table"
      ? predictByTable(engine, forecaster, subjects.observed, reached, lowered)
      : predictOwn(engine, forecaster, subjects, reached, { cuts: lowered, progress });
  return {
    exitBy: spread("estimate" in exitBy ? exitBy.estimate : exitBy, kept, cuts.rows),
    meetsRuleBy: spread(meetsRuleBy, kept, cuts.rows),
    conditionChances,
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
  const { reached } = withinReach(member, alone, {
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
    mapRanges(ranges, (value, cell) => value + gainAt(Math.floor(cell / scores) - tests, cell % scores));
  if (forecaster.kind === "table") {
    const traced = traceByTable(engine, forecaster, alone, reached);
    const cells = pick(coming, seen.subarray(0, traced.estimate.length)).map((at) => at * scores);
    const none = inCells(traced, new Int32Array());
    return { curve: none, score: grown(inCells(traced, cells)), average: none };
  }
  const { curve, score, average } = traceOwn(engine, forecaster, alone, pickOccasions(occasions, seen));
  const cells = indicesWhere(seen.length * scores, () => true);
  return {
    curve: inCells(curve, cells),
    score: grown(inCells(score, cells)),
    average: inCells(average, cells),
  };
}
