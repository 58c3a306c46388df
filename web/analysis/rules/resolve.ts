import { InputError } from "../../base/problem.ts";
import { ASSESSMENTS } from "../../cohort/assessments.ts";
import { type Cohort, hasDomains } from "../../cohort/cohort.ts";
import { type Cuts, levelCutsIn } from "../../cohort/cuts.ts";
import { gradesNamed } from "../../cohort/phrases.ts";
import { gradesOf } from "../../cohort/students.ts";
import { elpa21Cuts, withElpa21Cuts } from "../../io/cuts/elpa21-cuts.ts";
import { changeNotes, checkYearsAreKnown } from "./changing-cuts.ts";
import type { CutChoices, CutEdit } from "./choices.ts";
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
  if (given) checkYearsAreKnown(cohort, given);
  const { cuts, notes } = hasDomains(cohort)
    ? resolveByDomain(cohort, given, edits)
    : resolveByScore(cohort, given, choices);
  return { cuts, notes: [...notes, ...(cuts ? changeNotes(cohort, cuts) : [])] };
}

function resolveByDomain(cohort: Cohort, given: Cuts | null, edits: CutEdit[]): CutsWithNotes {
  const own = domainCutsOr(given);
  if (!given || cohort.test.name !== ASSESSMENTS.elpa21.name) return resolveDomainCuts(cohort, own, edits);
  const { cuts, notes } = resolveDomainCuts(cohort, withElpa21Cuts(own), edits);
  const builtIn = elpa21Cuts().rows.filter(({ grade, domain }) => !levelCutsIn(own, grade, domain));
  const filled = gradesOf(cohort).filter((grade) => builtIn.some((row) => row.grade === grade));
  if (filled.length > 0)
    notes.unshift(
      `Where the cuts file has no row, in ${gradesNamed(filled)}, ELPA21's built-in cut scores are used.`,
    );
  return { cuts, notes };
}

function resolveByScore(
  cohort: Cohort,
  given: Cuts | null,
  { exitRule, edits = [] }: CutChoices,
): CutsWithNotes {
  const { cuts: found, notes } = given ? { cuts: given, notes: [] } : cutsByExitRule(cohort, exitRule);
  const cuts = withEdits(scoreCutsOf(found), edits);
  checkSecondCuts(cohort, cuts);
  // Cuts that were typed in answer the note that asks for some.
  return { cuts, notes: cuts && !found ? [] : notes };
}
