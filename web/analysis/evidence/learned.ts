// What the combined forecaster took from the files, beyond the joint model's coefficients.

import { studentOfEachRow } from "../../cohort/students.ts";
import type { Engine } from "../../engine/engine.ts";
import { columnBind } from "../../engine/matrices.ts";
import { yearsIn } from "../design/columns.ts";
import type { Observed } from "../design/observe.ts";
import { isOutcomeKnown } from "../design/screening.ts";
import type { Forecaster } from "../forecast/forecaster.ts";
import { applyRule } from "../rules/exit-rule.ts";
import type { ExitRate, Learned } from "./results.ts";

/** Null for the joint model alone. */
export function learnedBy(engine: Engine, forecaster: Forecaster, observed: Observed): Learned | null {
  if (forecaster.kind !== "combined") return null;
  const { specification, model } = forecaster;
  return {
    exitRates: model.decision ? exitRatesOf(engine, forecaster, observed) : [],
    oddYears: yearsIn(specification.growth),
    exitFreeYears: specification.screening?.exitFreeYears ?? [],
  };
}

function exitRatesOf(engine: Engine, { specification }: Forecaster, observed: Observed): ExitRate[] {
  const { rule, screening } = specification;
  const { cohort, scores, exited } = observed;
  const metRule = observed.metRule ?? (rule && applyRule(engine, rule, cohort, columnBind(scores)));
  if (!metRule) return [];
  const rates = (["met", "metBefore", "missed"] as const).map((after) => ({ after, tests: 0, exits: 0 }));
  const owner = studentOfEachRow(cohort);
  let lastToMeet = -1;
  metRule.forEach((met, row) => {
    if (met === 1) lastToMeet = owner[row];
    if (Number.isNaN(met) || !isOutcomeKnown(screening, observed, row)) return;
    const rate = rates[met === 1 ? 0 : lastToMeet === owner[row] ? 1 : 2];
    rate.tests++;
    rate.exits += exited[row];
  });
  return rates.filter(({ tests }) => tests > 0);
}
