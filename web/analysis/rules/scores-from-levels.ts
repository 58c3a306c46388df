// A teacher may have a child's level and not the score. Forecasts then use a score that stands in, and it is never shown.

import { type Cohort, type ScoreColumn, ScoreState } from "../../cohort/cohort.ts";
import { type Ladder, ladderOf } from "../../standards/ladders.ts";
import { judgedMeasuresOf } from "../../standards/standard.ts";

/** The middle of the level's scores. The lowest and highest levels are open, and are taken to be as wide as the next. */
export function scoreAmid({ levels, cuts }: Ladder, level: number): number {
  const at = levels.findIndex((step) => Math.abs(step - level) < 1e-6);
  if (at < 0) return Number.NaN;
  const low = at > 0 ? cuts[at] : Math.max(cuts[0], 2 * cuts[1] - cuts[2]);
  const next = cuts[at + 1] ?? 2 * cuts[at] - cuts[at - 1];
  return Math.max(low, Math.floor((low + next) / 2));
}

/** Cuts that were estimated from these same files would only hand their levels back, so `trustsEstimates` is for a saved model's. */
export function withScoresFromLevels(cohort: Cohort, trustsEstimates: boolean): Cohort {
  const { standard, grade, year } = cohort;
  const measures = judgedMeasuresOf(standard);
  const scores = cohort.scores.map((column, at): ScoreColumn => {
    let filled: Required<ScoreColumn> | undefined;
    column.levels?.forEach((level, row) => {
      if (column.states[row] !== ScoreState.blank || !(level > 0)) return;
      const ladder = ladderOf(standard, measures[at], grade[row], year?.[row]);
      const score = ladder && (trustsEstimates || !ladder.isEstimate) ? scoreAmid(ladder, level) : Number.NaN;
      if (!Number.isFinite(score)) return;
      filled ??= {
        ...column,
        values: column.values.slice(),
        states: column.states.slice(),
        isFromLevel: new Uint8Array(grade.length),
      };
      filled.values[row] = score;
      filled.states[row] = ScoreState.scored;
      filled.isFromLevel[row] = 1;
    });
    return filled ?? column;
  });
  return { ...cohort, scores };
}
