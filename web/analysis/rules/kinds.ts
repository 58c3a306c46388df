// Cuts are for one score or for four domains, and so are students. A mismatch is refused here.

import { InputError } from "../../base/problem.ts";
import { type Cohort, hasDomains } from "../../cohort/cohort.ts";
import type { Cuts, DomainCuts, ScoreCuts } from "../../cohort/cuts.ts";
import { domainCutsOf } from "../../cohort/cuts.ts";
import { periodsOf } from "../../cohort/periods.ts";
import { DEFAULT_TEST } from "../../standards/known-tests.ts";

/** Without any, the test's own. `file` is named in a refusal, in place of the cuts' source. */
export function domainCutsOr(cuts: Cuts | null, test = DEFAULT_TEST, file?: string): DomainCuts {
  if (cuts?.kind !== "score") return cuts ?? domainCutsOf(test);
  throw new InputError({
    file: file ?? cuts.source,
    message: "These cuts are for one score, but the cohort has four domains.",
    fix: "Give cuts with the columns grade, domain, level2, level3, level4 and level5, or none to use the test's own.",
  });
}

export function scoreCutsOf(cuts: Cuts | null, file?: string): ScoreCuts | null {
  if (cuts?.kind !== "domains") return cuts;
  throw new InputError({
    file: file ?? cuts.rows[0]?.source,
    message: "These cuts are for four domains, but this test is judged by one score.",
    fix: "Give cuts with the columns grade and cut, or add the columns listening, reading, speaking and writing.",
  });
}

export function checkKindOfCuts(cohort: Cohort, cuts: Cuts, file: string): void {
  if (hasDomains(cohort)) domainCutsOr(cuts, cohort.standard, file);
  else scoreCutsOf(cuts, file);
}

export function checkSecondCuts(cohort: Cohort, cuts: ScoreCuts | null): void {
  if (!cuts || cohort.scores.length > 1 || periodsOf(cuts).every(({ table }) => !table.secondByGrade)) return;
  throw new InputError({
    file: cuts.source,
    column: "cut2",
    message: "There are cuts for a second test, but the students have one score.",
    fix: "Add a column score2 to the results, or delete cut2.",
  });
}
