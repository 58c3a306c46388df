import { requirementIn } from "../../cohort/cuts.ts";
import { describeAwaiting, describeExitRecords, nameWhatIf } from "../../cohort/describe.ts";
import { lastYearOf } from "../../cohort/students.ts";
import type { Engine } from "../../engine/engine.ts";
import type { Ranges } from "../../engine/values.ts";
import { describeRoutes } from "../../standards/requirement.ts";
import type { Observed } from "../design/observe.ts";
import { FROM_EXITS } from "../rules/choices.ts";
import { predatedStandard } from "../rules/choose-requirement.ts";
import type { ExitRule } from "../rules/exit-rule.ts";
import { hasFurtherScore } from "../rules/further-conditions.ts";
import type { Forecasts } from "../students/current-forecasts.ts";
import type { AboutTest } from "../students/results.ts";
import type { StudentTable } from "../students/student-table.ts";
import { tabulateStudents } from "../students/tabulate-students.ts";
import { summariseGrades, summariseTimeToExit } from "./cohort-summary.ts";
import { planningOf } from "./planning.ts";
import type { Report } from "./results.ts";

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
  const students = forecasts?.students ?? tabulateStudents(observed, rule);
  return {
    simulated: cohort.simulated,
    test: aboutTest(observed, students),
    whatIf: nameWhatIf(cohort, cuts),
    hasDomains: observed.profiles !== null,
    scoreNames: observed.scoreNames.slice(0, cohort.scores.length),
    composite: (cuts?.kind === "domains" && cuts.composite) || null,
    scoreLabel: observed.scoreLabel,
    lastYear: lastYearOf(cohort),
    awaiting: describeAwaiting(cohort, observed.enrollment),
    exitRecords: describeExitRecords(cohort),
    cutSources: rule && !observed.rule ? [FROM_EXITS] : observed.cutSources,
    fit: null,
    savedModel: null,
    basis: null,
    noForecasts: null,
    notes,
    students,
    grades: summariseGrades(engine, observed, rule, hazardByGrade),
    timeToExit: summariseTimeToExit(engine, observed),
    expectedExits: forecasts?.expectedExits ?? null,
    planning: planningOf(engine, observed),
  };
}

function aboutTest({ cohort, cuts }: Observed, { judged }: StudentTable): AboutTest {
  const { name, levels, domainLevels } = cohort.standard;
  const requirement = requirementIn(cuts);
  const isSupposed = cuts?.kind === "score" && cuts.whatIfFrom !== undefined;
  return {
    name,
    levels,
    domainLevels,
    hasLevels: judged.includes("score"),
    rule: requirement && !isSupposed ? describeRoutes(cohort.standard, requirement.routes) : null,
    hasFurtherConditions: hasFurtherScore(requirement),
    rulePredates: requirement && !isSupposed ? predatedStandard(cohort, requirement) : null,
  };
}
