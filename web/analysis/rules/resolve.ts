// From a test's definition to the standard in force. The rule or cuts file, the edits, what the files show and a
// what-if each patch it in turn.

import { InputError } from "../../base/problem.ts";
import { extentOf } from "../../base/typed-arrays.ts";
import type { Cohort } from "../../cohort/cohort.ts";
import { gradesOf, lastYearOf } from "../../cohort/students.ts";
import { type Cut, sourcesOf } from "../../standards/cuts.ts";
import { type CutPeriod, cutPeriodsOf, periodsWithin } from "../../standards/periods.ts";
import { describeRoutes } from "../../standards/requirement.ts";
import { hasExitRule, judgedMeasuresOf, patched, type Standard } from "../../standards/standard.ts";
import { withComposite } from "../../standards/what-if.ts";
import { type CutChoices, MAX_YEARS } from "./choices.ts";
import { checkPartsAreGiven, describeRequirement, requirementFor } from "./choose-requirement.ts";
import { linkNotes } from "./complete-test.ts";
import { changeNotes, estimateNotes } from "./cut-notes.ts";
import { estimateCuts } from "./estimate.ts";
import { furtherNotes } from "./further-conditions.ts";
import { checkCutsArePossible, checkTypedLevels, editsAsCuts, withCutsFile } from "./given-cuts.ts";
import { learnBands } from "./learn-bands.ts";
import { stateNotes, whyNoRule } from "./state-notes.ts";

export interface Resolved {
  cohort: Cohort;
  /** Where the real rule and its cuts come from, and what the user should doubt. They say nothing of a what-if. */
  notes: string[];
}

/** From the first test to the last spring that can be forecast. */
function springsOf(cohort: Cohort): [number, number] | null {
  if (!cohort.year) return null;
  const [first, last] = extentOf(cohort.year);
  return [first, Math.max(last, lastYearOf(cohort) ?? last) + MAX_YEARS];
}

/** The real rule's, whatever is supposed. Empty where nothing says what exit takes. */
export function cutsInForce(cohort: Cohort): CutPeriod[] {
  const { whatIf: _, ...real } = cohort.standard;
  return hasExitRule(real) ? cutPeriodsOf(real, springsOf(cohort)) : [];
}

/** Of the cuts for the cohort's grades. */
export function sourcesInUse(cohort: Cohort): string[] {
  const grades = gradesOf(cohort);
  return sourcesOf(
    cutsInForce(cohort).flatMap(({ cuts }) => cuts.filter(({ grade }) => grades.includes(grade))),
  );
}

/** `given` are the cuts of the cuts file. */
export function resolveStandard(read: Cohort, given: Cut[] | null, choices: CutChoices = {}): Resolved {
  const { exitRule, whatIf, edits = [] } = choices;
  const own = read.standard.rule;
  if ((exitRule ?? whatIf) !== undefined && (given || own)) {
    throw new InputError({
      message: own
        ? `An exit rule was chosen, but ${read.test.name || "this test"} has its own: ${describeRoutes(read.standard, own.routes)}.`
        : "Both an exit rule and a file of cut scores were given.",
      fix: "Leave out the exit rule.",
    });
  }
  const start = given ? withCutsFile(read, given) : withRule(read, choices);
  let cohort: Cohort = { ...read, standard: start.standard };
  const periods = periodsWithin(cohort.standard, springsOf(cohort));
  const patch = (cuts: Cut[]): void => {
    cohort = { ...cohort, standard: patched(cohort.standard, cuts) };
  };

  // A typed level is checked against the files, as a published one is. A typed score that exits has the last word.
  const measures: string[] = judgedMeasuresOf(cohort.standard).slice();
  const fitting = edits.filter(({ of }) => measures.includes(of === "score2" ? "score" : of));
  const typedLevels = fitting.filter(({ level }) => level);
  checkTypedLevels(cohort.standard, typedLevels);
  patch(editsAsCuts(cohort, typedLevels, periods));
  const estimates = estimateCuts(cohort, periods);
  patch(estimates.cuts.map(({ expected: _, ...cut }) => cut));
  const learned = cohort.standard.rating ? learnBands(cohort) : null;
  if (learned) cohort = { ...cohort, standard: learned.standard };
  const { rule } = cohort.standard;
  const notes = [
    ...start.notes,
    ...(learned?.notes ?? []),
    ...estimateNotes(cohort.standard, estimates, periods.length > 1),
    ...furtherNotes(cohort),
  ];
  if (rule && !own && cutsInForce(cohort).every(({ cuts }) => cuts.length === 0)) {
    notes.push(whyNoScore(cohort));
    cohort = read;
  }
  const hadRule = hasExitRule(cohort.standard);
  patch(
    editsAsCuts(
      cohort,
      fitting.filter(({ level }) => !level),
      periods,
    ),
  );
  checkCutsArePossible(cohort);
  // Cuts that were typed in answer the note that asks for some.
  const isAnswered = !hadRule && hasExitRule(cohort.standard);
  return {
    cohort: supposing(cohort, choices),
    notes: [
      ...linkNotes(cohort),
      ...stateNotes(read),
      ...(isAnswered ? [] : notes),
      ...changeNotes(cohort, cutsInForce(cohort)),
    ],
  };
}

function withRule(cohort: Cohort, { exitRule }: CutChoices): { standard: Standard; notes: string[] } {
  const rule = cohort.standard.rule ?? requirementFor(cohort, exitRule);
  if (!rule) {
    const why = cohort.exited ? null : whyNoRule(cohort);
    return { standard: cohort.standard, notes: why ? [`${why.message} ${why.fix}`] : [] };
  }
  checkPartsAreGiven(cohort, rule);
  return { standard: { ...cohort.standard, rule }, notes: [describeRequirement(cohort, rule)] };
}

function whyNoScore({ year, standard }: Cohort): string {
  const why =
    year || !standard.scales
      ? "there is no published table, and no grade has tests on both sides of it"
      : "the test's cuts have changed, and the files do not give the year of each test";
  return `No score is known for it: ${why}. Give the cut scores themselves.`;
}

function supposing(cohort: Cohort, { whatIf, composite }: CutChoices): Cohort {
  const standard = composite ? withComposite(cohort.standard, composite) : cohort.standard;
  const supposed = whatIf === undefined ? null : requirementFor(cohort, whatIf);
  if (!supposed) return { ...cohort, standard };
  const lastYear = lastYearOf(cohort);
  if (!standard.rule || lastYear === null) {
    throw new InputError({
      message:
        "A what-if rule changes coming springs only, so it needs the real rule and the year of each test.",
      fix: "Give those too, or leave out the what-if rule.",
    });
  }
  checkPartsAreGiven(cohort, supposed);
  return {
    ...cohort,
    standard: { ...standard, whatIf: { rule: { routes: supposed.routes, from: lastYear + 1 } } },
  };
}
