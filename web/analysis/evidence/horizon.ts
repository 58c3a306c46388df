// Scores the forecasts for one horizon.

import { indices } from "../../base/arrays.ts";
import { kindsOf } from "../../base/distinct.ts";
import { extentOf, indicesWhere, type Numbers, pick } from "../../base/typed-arrays.ts";
import { countOf } from "../../base/wording.ts";
import type { Engine } from "../../engine/engine.ts";
import type { Rate } from "../../engine/inference-calls.ts";
import type { EngineDiscrimination } from "../../engine/values.ts";
import { HORIZONS } from "./follow-up.ts";
import { FEWEST_IN_A_GROUP } from "./group-columns.ts";
import type {
  CalibrationGroup,
  CheckedForecasts,
  Discrimination,
  Grouping,
  Horizon,
  Interval,
  Trial,
  Unavailable,
} from "./results.ts";

const CHANCE_GROUPS = 10;
const FEWEST_OF_EACH_OUTCOME = 10;

type EngineRecord = ReturnType<Engine["recordByGroup"]>[number];

/** The forecasts that reach one horizon. */
export interface Cases {
  horizon: number;
  student: Int32Array;
  grade: Int32Array;
  chances: Float64Array;
  baseline: Float64Array;
  reference: Float64Array;
  periods: Int32Array;
  events: Int32Array;
}

/** With `usualOnly`, without those that reach an exit-free spring. */
export function casesAt(trials: Trial[], horizon: number, usualOnly: boolean): Cases {
  const parts = trials.map(({ forecasts }) => {
    const { student, reach, usual, baselines } = forecasts;
    const cellOf = (at: number): number => at * HORIZONS.length + horizon - 1;
    const kept = indicesWhere(
      student.length,
      (at) =>
        reach[at] >= horizon && (!usualOnly || usual[at] >= horizon) && !Number.isNaN(baselines[cellOf(at)]),
    );
    return { forecasts, kept, cells: kept.map(cellOf) };
  });
  const count = parts.reduce((sum, { kept }) => sum + kept.length, 0);
  const gather = <Column extends Numbers>(
    all: Column,
    name: keyof CheckedForecasts,
    by: "kept" | "cells",
  ) => {
    let filled = 0;
    for (const part of parts) {
      all.set(pick(part.forecasts[name], part[by]), filled);
      filled += part.kept.length;
    }
    return all;
  };
  return {
    horizon,
    student: gather(new Int32Array(count), "student", "kept"),
    grade: gather(new Int32Array(count), "grades", "cells"),
    chances: gather(new Float64Array(count), "chances", "cells"),
    baseline: gather(new Float64Array(count), "baselines", "cells"),
    reference: gather(new Float64Array(count), "references", "cells"),
    periods: gather(new Int32Array(count), "followed", "kept"),
    events: gather(new Int32Array(count), "exited", "kept"),
  };
}

export function scoreHorizon(
  engine: Engine,
  { horizon: years, student, grade, chances, baseline, reference, periods, events }: Cases,
  { groupings, seed }: { groupings: Grouping[]; seed: number },
): Horizon | Unavailable {
  const exits = indicesWhere(student.length, (at) => events[at] === 1 && periods[at] <= years).length;
  const rows = indicesWhere(student.length, (at) => events[at] === 1 || periods[at] >= years).length;
  if (Math.min(exits, rows - exits) < FEWEST_OF_EACH_OUTCOME) {
    return { reason: `Only ${countOf(exits, "exit")} and ${countOf(rows - exits, "stay")} can be checked.` };
  }
  const cases = { chances, periods, events, person: kindsOf([student]).kind, horizon: years };
  const allRecords = (group: Int32Array, of = chances): EngineRecord[] =>
    engine.recordByGroup({ ...cases, chances: of, group, groups: extentOf(group)[1] + 1 });
  const recordsBy = (group: Int32Array): [number, EngineRecord][] =>
    [...allRecords(group).entries()].filter(([, one]) => one.events.cases > 0);
  const record = engine.trackRecord({ ...cases, baseline, seed });
  const beside = reference.some(Number.isNaN)
    ? null
    : engine.trackRecord({ ...cases, baseline: reference, seed });
  const exitShare = record.model.exits / (record.model.exits + record.model.stays);
  return {
    years,
    from: null,
    to: null,
    rows,
    censored: student.length - rows,
    model: { ...withCurve(record.model), intervals: record.modelSkill },
    baseline: { ...withCurve(record.baseline), intervals: record.baselineSkill },
    reference: beside && { ...withCurve(beside.baseline), intervals: beside.baselineSkill },
    nobodyExits: { accuracy: 1 - exitShare, brier: exitShare },
    gain: record.gain,
    byChance: recordsBy(
      student.map((_, at) => Math.min(CHANCE_GROUPS - 1, Math.floor(chances[at] * CHANCE_GROUPS))),
    ).map(([index, one]) => ({
      from: index / CHANCE_GROUPS,
      to: (index + 1) / CHANCE_GROUPS,
      ...calibrationOf(one),
    })),
    byGrade: recordsBy(grade)
      .filter(([, one]) => isLargeEnough(one))
      .map(([value, one]) => ({ grade: value, ...calibrationOf(one) })),
    byGroup: groupings.map(({ column, levels, levelOf }) => {
      const group = pick(levelOf, student);
      const ofBaseline = allRecords(group, baseline);
      return {
        column,
        groups: recordsBy(group).map(([level, one]) => ({
          group: levels[level],
          calibration: isLargeEnough(one) ? calibrationOf(one) : null,
          right: isLargeEnough(one)
            ? {
                model: shareRight(one),
                baseline: shareRight(ofBaseline[level]),
                nobodyExits: 1 - one.events.share.estimate,
              }
            : null,
          missedExits: errorRate(one, one.missed),
          falseHopes: errorRate(one, one.falseAlarms),
        })),
      };
    }),
  };
}

function shareRight({ events, missed, falseAlarms }: EngineRecord): number {
  const wrong = ({ share, cases }: Rate): number => (cases > 0 ? share.estimate : 0);
  return 1 - events.share.estimate * wrong(missed) - (1 - events.share.estimate) * wrong(falseAlarms);
}

function isLargeEnough({ events }: EngineRecord): boolean {
  return events.people >= FEWEST_IN_A_GROUP;
}

function calibrationOf({ events, meanChance }: EngineRecord): CalibrationGroup {
  return { rows: events.cases, forecast: meanChance, observed: events.share };
}

function errorRate(group: EngineRecord, { share, people }: Rate): Interval | null {
  return isLargeEnough(group) && people >= FEWEST_OF_EACH_OUTCOME ? share : null;
}

export function withCurve({
  truePositives,
  falsePositives,
  ...figures
}: EngineDiscrimination): Discrimination {
  const roc = indices(truePositives.length).map((step) => ({
    threshold: step / (truePositives.length - 1),
    truePositives: truePositives[step],
    falsePositives: falsePositives[step],
  }));
  return { ...figures, roc };
}
