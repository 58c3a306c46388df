// Cuts are given as each spring reports scores, and the model needs them on one scale.

import { orNull } from "../../base/arrays.ts";
import type { Cohort } from "../../cohort/cohort.ts";
import type { ScoreCuts } from "../../cohort/cuts.ts";
import { commonScaleOf } from "../../cohort/measures.ts";
import { joinPeriods, type Period, periodsOf } from "../../cohort/periods.ts";
import { lastYearOf } from "../../cohort/students.ts";
import type { ExitRule } from "./exit-rule.ts";
import type { FurtherConditions } from "./further-conditions.ts";

/** A spring within the period. The earliest period has no first one, so it goes by its last. */
function springIn(periods: Period<unknown>[], period: number): number | null {
  return periods[period].from ?? orNull((periods[period + 1]?.from ?? Number.NaN) - 1);
}

/** Cuts that never change are taken to be on the common scale already, unless they follow from a rule in levels. */
export function onCommonScale(cohort: Cohort, cuts: ScoreCuts): ScoreCuts {
  const { fromReported } = commonScaleOf(cohort);
  const periods = periodsOf(cuts);
  return joinPeriods(
    periods.map(({ from, table }, period) => {
      const spring = springIn(periods, period) ?? (cuts.requirement && lastYearOf(cohort));
      const linked = [...table.byGrade].map(
        ([grade, cut]) => [grade, fromReported(cut, grade, spring)] as const,
      );
      return { from, table: { ...table, byGrade: new Map(linked.filter(([, cut]) => !Number.isNaN(cut))) } };
    }),
  );
}

/** With one more score, and a condition on it. */
export function withFurtherScore(
  rule: ExitRule,
  { cutAt }: FurtherConditions,
  lastYear: number | null,
): ExitRule {
  const weights = [...rule.weights.map((own) => [...own, 0]), [...rule.weights[0].map(() => 0), 1]];
  const periods = periodsOf(rule);
  return joinPeriods<ExitRule>(
    periods.map(({ from, table }, period) => {
      const spring = springIn(periods, period) ?? lastYear;
      const cuts = [...table.cuts].map(([grade, own]): [number, number[]] => [
        grade,
        [...own, cutAt(grade, spring)],
      ]);
      return { from, table: { weights, cuts: new Map(cuts.filter(([, own]) => !own.some(Number.isNaN))) } };
    }),
  );
}
