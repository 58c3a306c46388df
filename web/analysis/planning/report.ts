import { describeAwaiting, describeExitRecords } from "../../cohort/describe.ts";
import { lastYearOf } from "../../cohort/students.ts";
import type { Engine } from "../../engine/engine.ts";
import { FROM_EXITS } from "../../standards/cuts.ts";
import { describeRoutes } from "../../standards/requirement.ts";
import { nameWhatIf } from "../../standards/what-if.ts";
import type { Observed } from "../design/observe.ts";
import type { ExitTable } from "../forecast/expected-exits.ts";
import { predatedStandard } from "../rules/choose-requirement.ts";
import type { ExitRule } from "../rules/exit-rule.ts";
import { hasFurtherScore } from "../rules/further-conditions.ts";
import { sourcesInUse } from "../rules/resolve.ts";
import type { AboutTest } from "../students/results.ts";
import type { StudentTable } from "../students/student-table.ts";
import { summariseGrades } from "./cohort-summary.ts";
import type { Report } from "./results.ts";

interface Modelled {
  rule: ExitRule | null;
  students: StudentTable;
  expectedExits?: ExitTable;
  notes: string[];
}

/** What does not depend on where the forecasts came from. The caller adds the fit or the saved model. */
export function reportOf(engine: Engine, observed: Observed, modelled: Modelled): Report {
  const { cohort } = observed;
  const { rule, students, expectedExits = null, notes } = modelled;
  return {
    simulated: cohort.simulated,
    test: aboutTest(observed, students),
    whatIf: nameWhatIf(cohort.standard),
    state: cohort.state,
    scoreNames: observed.scoreNames.slice(0, cohort.scores.length),
    composite: cohort.standard.whatIf?.composite ?? null,
    scoreLabel: observed.scoreLabel,
    lastYear: lastYearOf(cohort),
    awaiting: describeAwaiting(cohort, observed.enrollment),
    exitRecords: describeExitRecords(cohort),
    cutSources: rule && !observed.rule ? [FROM_EXITS] : sourcesInUse(cohort),
    fit: null,
    savedModel: null,
    basis: null,
    usesPublishedGrowth: false,
    noForecasts: null,
    notes,
    students,
    grades: summariseGrades(engine, observed, rule),
    expectedExits,
  };
}

function aboutTest({ cohort }: Observed, { judged }: StudentTable): AboutTest {
  const { name, levels, domainLevels, judgedBy, rating } = cohort.standard;
  const requirement = cohort.standard.whatIf ? undefined : cohort.standard.rule;
  return {
    name,
    levels,
    domainLevels,
    judgedBy,
    rating,
    hasLevels: judged.includes("score"),
    rule: requirement ? describeRoutes(cohort.standard, requirement.routes) : null,
    hasFurtherConditions: hasFurtherScore(cohort.standard),
    rulePredates: requirement ? predatedStandard(cohort, requirement) : null,
  };
}
