// Scores the forecasts for one horizon.

import { indices } from "../../base/arrays.ts";
import { countOf } from "../../base/wording.ts";
import type { Engine } from "../../engine/engine.ts";
import type { CheckedForecasts, Rate } from "../../engine/inference-calls.ts";
import type { EngineDiscrimination } from "../../engine/values.ts";
import { FEWEST_IN_A_GROUP } from "./groupings.ts";
import type {
  CalibrationGroup,
  CheckedForecast,
  Discrimination,
  Grouping,
  Horizon,
  Interval,
  Unavailable,
} from "./results.ts";

const CHANCE_GROUPS = 10;
const FEWEST_OF_EACH_OUTCOME = 10;

type EngineRecord = ReturnType<Engine["recordByGroup"]>[number];

export function scoreHorizon(
  engine: Engine,
  all: CheckedForecast[],
  years: number,
  { groupings, seed }: { groupings: Grouping[]; seed: number },
): Omit<Horizon, "from" | "to"> | Unavailable {
  const forecasts = all.filter(({ chances }) => chances.length >= years);
  const exits = forecasts.filter(({ exited, followed }) => exited && followed <= years).length;
  const rows = forecasts.filter(({ exited, followed }) => exited || followed >= years).length;
  if (Math.min(exits, rows - exits) < FEWEST_OF_EACH_OUTCOME) {
    return { reason: `Only ${countOf(exits, "exit")} and ${countOf(rows - exits, "stay")} can be checked.` };
  }
  const people = new Map(
    [...new Set(forecasts.map(({ student }) => student))].map((id, index) => [id, index]),
  );
  const cases: CheckedForecasts = {
    chances: forecasts.map(({ chances }) => chances[years - 1]),
    periods: forecasts.map(({ followed }) => followed),
    events: forecasts.map(({ exited }) => Number(exited)),
    person: forecasts.map(({ student }) => people.get(student) ?? 0),
    horizon: years,
  };
  const recordsBy = (groupOf: (forecast: CheckedForecast) => number): [number, EngineRecord][] => {
    const group = forecasts.map(groupOf);
    const groups = group.reduce((most, one) => Math.max(most, one)) + 1;
    return [...engine.recordByGroup({ ...cases, group, groups }).entries()].filter(
      ([, { events }]) => events.cases > 0,
    );
  };
  const record = engine.trackRecord({
    ...cases,
    baseline: forecasts.map(({ baselines }) => baselines[years - 1]),
    seed,
  });
  return {
    years,
    rows,
    censored: forecasts.length - rows,
    model: { ...withCurve(record.model), intervals: record.modelSkill },
    baseline: { ...withCurve(record.baseline), intervals: record.baselineSkill },
    gain: record.gain,
    byChance: recordsBy(({ chances }) =>
      Math.min(CHANCE_GROUPS - 1, Math.floor(chances[years - 1] * CHANCE_GROUPS)),
    ).map(([index, one]) => ({
      from: index / CHANCE_GROUPS,
      to: (index + 1) / CHANCE_GROUPS,
      ...calibrationOf(one),
    })),
    byGrade: recordsBy(({ grades }) => grades[years - 1])
      .filter(([, one]) => isLargeEnough(one))
      .map(([grade, one]) => ({ grade, ...calibrationOf(one) })),
    byGroup: groupings.map(({ column, levels, levelOf }) => ({
      column,
      groups: recordsBy(({ student }) => levelOf.get(student) ?? 0).map(([level, one]) => ({
        group: levels[level],
        calibration: isLargeEnough(one) ? calibrationOf(one) : null,
        missedExits: errorRate(one, one.missed),
        falseHopes: errorRate(one, one.falseAlarms),
      })),
    })),
  };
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
