// Levels and exit rules, which need no fit.

import { classifyCohort } from "../../analysis/rules/classify.ts";
import type { Classification, DomainResult, Profile } from "../../analysis/rules/results.ts";
import { compareRules } from "../../analysis/students/compare-rules.ts";
import type { RuleComparison } from "../../analysis/students/results.ts";
import {
  classificationsCsv,
  particularsOf,
  ruleComparisonCsv,
} from "../../analysis/students/student-exports.ts";
import { DOMAINS, type Domain } from "../../cohort/cohort.ts";
import { selectStudents } from "../../cohort/students.ts";
import { type Composite, EVEN_COMPOSITE } from "../../standards/what-if.ts";
import { lazyList } from "../lazy-lists.ts";
import { loadCohort } from "../load-cohort.ts";
import { observeLoaded } from "../model.ts";
import type { Context, Output } from "../request.ts";
import { keptByColumns } from "../selection.ts";

type ByDomain<Key extends keyof DomainResult> = Record<Domain, DomainResult[Key]>;

export interface TestLevels
  extends Omit<Classification, "profile" | "overall">,
    Pick<Profile, "status" | "reason"> {
  /** The overall level, where the test has one. */
  level: number | null;
  levels: ByDomain<"level">;
  pointsNeeded: ByDomain<"pointsNeeded">;
  states: ByDomain<"state">;
}

export interface ClassifyOutput
  extends Output<{ results: Iterable<TestLevels>; simulated: boolean; test: string }> {
  classifications: Iterable<Classification>;
}

export async function classify(context: Context): Promise<ClassifyOutput> {
  const { cohort } = await loadCohort(context);
  const kept = keptByColumns(cohort, context.settings);
  const classifications = classifyCohort(context.engine, kept ? selectStudents(cohort, kept) : cohort);
  return {
    classifications,
    data: {
      results: lazyList(() => classifications, testLevels),
      simulated: cohort.simulated,
      test: cohort.test.name,
    },
    csv: () => classificationsCsv(classifications, particularsOf(cohort)),
  };
}

function testLevels({ student, grade, year, profile, overall }: Classification): TestLevels {
  const byDomain = <Key extends keyof DomainResult>(key: Key) =>
    Object.fromEntries(DOMAINS.map((domain) => [domain, profile.domains[domain][key]])) as ByDomain<Key>;
  return {
    student,
    grade,
    year,
    level: overall?.level ?? null,
    levels: byDomain("level"),
    status: profile.status,
    pointsNeeded: byDomain("pointsNeeded"),
    states: byDomain("state"),
    reason: profile.reason,
  };
}

export async function rules(
  context: Context,
): Promise<Output<RuleComparison & { composite: Composite; simulated: boolean }>> {
  const { composite = EVEN_COMPOSITE } = context.settings;
  const observed = observeLoaded(context, await loadCohort(context));
  const comparison = compareRules(context.engine, observed, composite);
  return {
    data: { composite, ...comparison, simulated: observed.cohort.simulated },
    csv: () => ruleComparisonCsv(comparison, particularsOf(observed.cohort)),
  };
}
