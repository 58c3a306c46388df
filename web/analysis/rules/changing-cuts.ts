// What the user must know of cuts that change, given the springs of their tests.

import { distinctSorted } from "../../base/arrays.ts";
import { InputError } from "../../base/problem.ts";
import { countOf, listed } from "../../base/wording.ts";
import type { Cohort } from "../../cohort/cohort.ts";
import { type Cuts, coversGrade } from "../../cohort/cuts.ts";
import { periodAt, periodsOf } from "../../cohort/periods.ts";
import { gradesOf } from "../../cohort/students.ts";
import { gradesNamed } from "../../standards/grades.ts";

/** The springs in which a cut is replaced. A grade's first cut is no change. */
function springsOfChange(cuts: Cuts): number[] {
  const periods = periodsOf<Cuts>(cuts);
  return periods.flatMap(({ from, table }, period) => {
    if (from === null) return [];
    const now = new Set(entriesOf(table));
    return entriesOf(periods[period - 1].table).every((entry) => now.has(entry)) ? [] : from;
  });
}

function entriesOf(cuts: Cuts): string[] {
  return cuts.kind === "score"
    ? [...cuts.byGrade].map(([grade, cut]) => String([grade, cut, cuts.secondByGrade?.get(grade)]))
    : cuts.rows.map(({ grade, domain, lowestScores }) => String([grade, domain, lowestScores]));
}

export function checkYearsAreKnown(cohort: Cohort, given: Cuts): void {
  const springs = springsOfChange(given);
  if (cohort.year || springs.length === 0) return;
  throw new InputError({
    column: "from",
    message: `The cut scores change in ${listed(springs.map(String))}, and the tests have no year.`,
    fix: "Give each test's year, or keep one cut for each grade.",
  });
}

export function changeNotes(cohort: Cohort, cuts: Cuts): string[] {
  const { year, grade } = cohort;
  if (!year || !cuts.change) return [];
  const periods = periodsOf<Cuts>(cuts);
  const grades = gradesOf(cohort).filter((one) => coversGrade(cuts, one));
  const uncut = periods.map(({ table }) => new Set(grades.filter((one) => !coversGrade(table, one))));
  const early = grade.filter((own, row) => uncut[periodAt(periods, year[row])].has(own));
  const springs = springsOfChange(cuts);
  return [
    ...(springs.length > 0
      ? [
          `The cut scores change in spring ${listed(springs.map(String))}. Each test is judged by its own spring's cuts, and forecasts use those of the springs to come.`,
        ]
      : []),
    ...(early.length > 0
      ? [
          `There are no cut scores for ${countOf(early.length, "earlier test")} in ${gradesNamed(distinctSorted([...new Set(early)]))}. Add rows for those springs, or leave "from" empty in the earliest rows.`,
        ]
      : []),
  ];
}
