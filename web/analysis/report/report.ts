import { describeAwaiting, describeExitRecords } from "../../cohort/describe.ts";
import { lastYearOf } from "../../cohort/students.ts";
import type { Engine } from "../../engine/engine.ts";
import type { Ranges } from "../../engine/values.ts";
import type { Observed } from "../design/observe.ts";
import { FROM_EXITS } from "../rules/choices.ts";
import type { ExitRule } from "../rules/exit-rule.ts";
import { summariseGrades, summariseTimeToExit } from "./cohort-summary.ts";
import type { Forecasts } from "./current-forecasts.ts";
import { planningOf } from "./planning/planning.ts";
import type { Report } from "./results.ts";
import { tabulateStudents } from "./tabulate-students.ts";

interface Modelled {
  rule: ExitRule | null;
  forecasts: Forecasts | null;
  notes: string[];
  hazardByGrade?: Ranges;
}

/** What does not depend on where the forecasts came from. The caller adds the fit or the saved model. */
export function reportOf(engine: Engine, observed: Observed, modelled: Modelled): Report {
  const { cohort, cuts } = observed;
  const { rule, forecasts, notes, hazardByGrade = null } = modelled;
  return {
    simulated: cohort.simulated,
    hasDomains: observed.profiles !== null,
    scoreNames: observed.scoreNames,
    composite: (cuts?.kind === "domains" && cuts.composite) || null,
    scoreLabel: observed.scoreLabel,
    lastYear: lastYearOf(cohort),
    awaiting: describeAwaiting(cohort, observed.enrollment),
    exitRecords: describeExitRecords(cohort),
    cutSources: rule && !observed.rule ? [FROM_EXITS] : observed.cutSources,
    fit: null,
    savedModel: null,
    noForecasts: null,
    notes,
    students: forecasts?.students ?? tabulateStudents(observed),
    grades: summariseGrades(engine, observed, rule, hazardByGrade),
    timeToExit: summariseTimeToExit(engine, observed),
    expectedExits: forecasts?.expectedExits ?? null,
    planning: planningOf(engine, observed),
  };
}
