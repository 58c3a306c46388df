// What the user must know of the cuts in force: which are estimates, and when they change.

import { distinctSorted } from "../../base/arrays.ts";
import { countOf, listed } from "../../base/wording.ts";
import type { Cohort } from "../../cohort/cohort.ts";
import { gradesOf } from "../../cohort/students.ts";
import { type Bracket, type Cut, describeBracket } from "../../standards/cuts.ts";
import { gradeLabel, gradesNamed } from "../../standards/grades.ts";
import { type CutPeriod, coversGrade, periodAt } from "../../standards/periods.ts";
import { goalOf, type Standard } from "../../standards/standard.ts";
import { isClosed } from "./bracket.ts";
import type { Estimate, Estimates } from "./estimate.ts";

const MOST_LISTED = 4;

function someOf(all: string[]): string {
  const items = [...new Set(all)];
  const more = items.length > MOST_LISTED ? `; and ${items.length - MOST_LISTED} more` : "";
  return items.slice(0, MOST_LISTED).join("; ") + more;
}

function placeOf({ grade, of, from, until }: Cut, hasPeriods: boolean): string {
  const springs = !hasPeriods ? "" : from ? ` from spring ${from}` : ` up to spring ${until}`;
  return `grade ${gradeLabel(grade)}${of === "score" ? "" : ` ${of}`}${springs}`;
}

export function estimateNotes(
  standard: Standard,
  { cuts, hasMisfits }: Estimates,
  hasPeriods: boolean,
): string[] {
  const span = ({ bracket }: Estimate): string => describeBracket(bracket as Bracket);
  // An interpolated cut was never more than a guess, so the files do not contradict anything.
  const corrections = cuts
    .filter(({ expected, level }) => expected !== null && Number.isInteger(level))
    .map((cut) => `${placeOf(cut, hasPeriods)} level ${cut.level} is ${span(cut)}, not ${cut.expected}`);
  const decisive = cuts.filter(
    ({ of, grade, from, until, level }) =>
      of !== "score2" && goalOf(standard, of, grade, from ?? until).level === level,
  );
  const widths = decisive.flatMap(({ bracket = null }) =>
    isClosed(bracket) ? Math.ceil(bracket.reached - bracket.below) : [],
  );
  const open = decisive.filter(({ bracket = null }) => !isClosed(bracket));
  const precision =
    widths.length > 0
      ? ` The widest bracket for the level that exits spans ${countOf(Math.max(...widths), "point")}.`
      : "";
  return [
    corrections.length > 0 &&
      `The levels in your files disagree with the cut scores, and the files were followed: ${someOf(corrections)}.`,
    cuts.length > 0 &&
      `Some cut scores for ${gradesNamed(distinctSorted(cuts.map(({ grade }) => grade)))} are estimates with no published source: each lies between the highest score of one level in your files and the lowest of the next.${precision}`,
    open.length > 0 &&
      `The files show only one side of the cut that exits for ${someOf(open.map((cut) => `${placeOf(cut, hasPeriods)} (${span(cut)})`))}. Points needed and forecasts there are rough until you supply the cut.`,
    hasMisfits &&
      'Some levels in the files fit no single set of cuts, as when cuts change between years. The files\' own levels are shown, and forecasts use the cuts that agree with most of them. A cuts file can give each change in a column "from".',
  ].filter((note) => note !== false);
}

/** The springs in which a cut is replaced. A grade's first cut is no change. */
export function springsOfChange(periods: CutPeriod[]): number[] {
  const entriesOf = ({ cuts }: CutPeriod) => cuts.map(({ of, grade, score }) => String([of, grade, score]));
  return periods.slice(1).flatMap((period, before) => {
    const now = new Set(entriesOf(period));
    return entriesOf(periods[before]).every((entry) => now.has(entry)) ? [] : Number(period.from);
  });
}

export function changeNotes(cohort: Cohort, periods: CutPeriod[]): string[] {
  const { standard, year, grade } = cohort;
  if (!year || periods.length < 2) return [];
  const grades = gradesOf(cohort).filter((one) => coversGrade(standard, periods[periods.length - 1], one));
  const uncut = periods.map((period) => new Set(grades.filter((one) => !coversGrade(standard, period, one))));
  const early = grade.filter((own, row) => uncut[periodAt(periods, year[row])].has(own));
  const springs = springsOfChange(periods);
  return [
    springs.length > 0 &&
      `The cut scores change in spring ${listed(springs.map(String))}. Each test is judged by its own spring's cuts, and forecasts use those of the springs to come.`,
    early.length > 0 &&
      `There are no cut scores for ${countOf(early.length, "earlier test")} in ${gradesNamed(distinctSorted([...new Set(early)]))}. Add rows for those springs, or leave "from" empty in the earliest rows.`,
  ].filter((note) => note !== false);
}
