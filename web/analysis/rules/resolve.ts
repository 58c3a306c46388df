import { InputError } from "../../base/problem.ts";
import { ASSESSMENTS } from "../../cohort/assessments.ts";
import { type Cohort, hasDomains } from "../../cohort/cohort.ts";
import type { Cuts } from "../../cohort/cuts.ts";
import { withElpa21Cuts } from "../../io/cuts/elpa21-cuts.ts";
import type { CutChoices } from "./choices.ts";
import { resolveDomainCuts } from "./domain-cuts.ts";
import { checkSecondCuts, domainCutsOr, scoreCutsOf } from "./kinds.ts";
import type { CutsWithNotes } from "./notes.ts";
import { cutsByExitRule, withEdits } from "./score-cuts.ts";

/** The cuts for the use cases: those given, or else the built-in ones, checked against the file and completed from it. */
export function resolveCuts(cohort: Cohort, given: Cuts | null, choices: CutChoices = {}): CutsWithNotes {
  const { exitRule, edits = [] } = choices;
  if (exitRule !== undefined && (given || hasDomains(cohort))) {
    throw new InputError({
      message: hasDomains(cohort)
        ? "An exit rule was chosen, but ELPA21 has its own: level 4 in every domain."
        : "Both an exit rule and a file of cut scores were given.",
      fix: "Leave out the exit rule.",
    });
  }
  if (hasDomains(cohort)) {
    const own = domainCutsOr(given);
    const isElpa21 = cohort.test.name === ASSESSMENTS.elpa21.name;
    return resolveDomainCuts(cohort, given && isElpa21 ? withElpa21Cuts(own) : own, edits);
  }
  const { cuts: found, notes } = given ? { cuts: given, notes: [] } : cutsByExitRule(cohort, exitRule);
  const cuts = withEdits(scoreCutsOf(found), edits);
  checkSecondCuts(cohort, cuts);
  // Cuts that were typed in answer the note that asks for some.
  return { cuts, notes: cuts && !found ? [] : notes };
}
