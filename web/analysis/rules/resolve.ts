import { InputError } from "../../base/problem.ts";
import { listed } from "../../base/wording.ts";
import { type Cohort, hasDomains } from "../../cohort/cohort.ts";
import { type Cuts, domainCutsOf, levelCutsIn, withDomainCutsOf } from "../../cohort/cuts.ts";
import { gradesOf } from "../../cohort/students.ts";
import { gradesNamed } from "../../standards/grades.ts";
import { changesOf } from "../../standards/ladders.ts";
import { changeNotes, checkYearsAreKnown } from "./changing-cuts.ts";
import type { CutChoices, CutEdit } from "./choices.ts";
import { MAX_YEARS } from "./choices.ts";
import { linkNotes } from "./complete-test.ts";
import { resolveDomainCuts } from "./domain-cuts.ts";
import { checkSecondCuts, domainCutsOr, scoreCutsOf } from "./kinds.ts";
import type { CutsWithNotes } from "./notes.ts";
import { checkCutsArePossible, cutsByExitRule, withEdits } from "./score-cuts.ts";

/** The cuts for the use cases: those given, or else the built-in ones, checked against the file and completed from it. */
export function resolveCuts(cohort: Cohort, given: Cuts | null, choices: CutChoices = {}): CutsWithNotes {
  const { exitRule, whatIf, edits = [] } = choices;
  if ((exitRule ?? whatIf) !== undefined && (given || hasDomains(cohort))) {
    throw new InputError({
      message: hasDomains(cohort)
        ? `An exit rule was chosen, but ${cohort.test.name || "this test"} has its own: level 4 in every domain.`
        : "Both an exit rule and a file of cut scores were given.",
      fix: "Leave out the exit rule.",
    });
  }
  if (given) checkYearsAreKnown(cohort, given);
  const { cuts, notes } = hasDomains(cohort)
    ? resolveByDomain(cohort, given, edits)
    : resolveByScore(cohort, given, choices);
  return { cuts, notes: [...linkNotes(cohort), ...notes, ...(cuts ? changeNotes(cohort, cuts) : [])] };
}

function resolveByDomain(cohort: Cohort, given: Cuts | null, edits: CutEdit[]): CutsWithNotes {
  const { standard } = cohort;
  const own = domainCutsOr(given, standard);
  if (!given) return resolveDomainCuts(cohort, own, edits);
  const { cuts, notes } = resolveDomainCuts(cohort, withDomainCutsOf(standard, own), edits);
  const builtIn = domainCutsOf(standard).rows.filter(({ grade, domain }) => !levelCutsIn(own, grade, domain));
  const filled = gradesOf(cohort).filter((grade) => builtIn.some((row) => row.grade === grade));
  if (filled.length > 0)
    notes.unshift(
      `Where the cuts file has no row, in ${gradesNamed(filled)}, ${standard.name}'s built-in cut scores are used.`,
    );
  return { cuts, notes };
}

function resolveByScore(cohort: Cohort, given: Cuts | null, choices: CutChoices): CutsWithNotes {
  const { cuts: found, notes } = given
    ? { cuts: given, notes: undatedNotes(cohort, given) }
    : cutsByExitRule(cohort, choices);
  const cuts = withEdits(scoreCutsOf(found), choices.edits ?? []);
  if (cuts) checkCutsArePossible(cohort, cuts);
  checkSecondCuts(cohort, cuts);
  // Cuts that were typed in answer the note that asks for some.
  return { cuts, notes: cuts && !found ? [] : notes };
}

function undatedNotes({ test, standard, coverage: { years } }: Cohort, given: Cuts): string[] {
  const changes = changesOf(standard).filter(
    (spring) => spring > years[0] && spring <= years[years.length - 1] + MAX_YEARS,
  );
  if (given.change || changes.length === 0) return [];
  return [
    `The test's own cuts change in spring ${listed(changes.map(String))}, and those in the cuts file do not. They are taken to be on the scale ${test.scale}, and to hold in every spring. A column "from" gives each spring its own.`,
  ];
}
