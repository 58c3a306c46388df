// The cuts that a user gives, in a file or typed, as patches of the standard.

import { distinctSorted } from "../../base/arrays.ts";
import { InputError } from "../../base/problem.ts";
import { extentOf } from "../../base/typed-arrays.ts";
import { listed } from "../../base/wording.ts";
import type { Cohort } from "../../cohort/cohort.ts";
import { gradesOf, lastYearOf } from "../../cohort/students.ts";
import { type Cut, type CutEdit, TYPED_IN } from "../../standards/cuts.ts";
import { unevennessIn, withCutsAsLevels } from "../../standards/cuts-as-levels.ts";
import { gradeLabel, gradesNamed } from "../../standards/grades.ts";
import { kindOf } from "../../standards/kinds.ts";
import { changesOf, ladderOf, scoreForLevel } from "../../standards/ladders.ts";
import {
  cutPeriodsOf,
  decidingCutsOf,
  decidingLevelsOf,
  domainLevelsOf,
  type Period,
  periodsOf,
} from "../../standards/periods.ts";
import { describeRoutes } from "../../standards/requirement.ts";
import { scaleAt } from "../../standards/scales.ts";
import { exitCutOf, patched, type Standard } from "../../standards/standard.ts";
import { MAX_YEARS } from "./choices.ts";
import { springsOfChange } from "./cut-notes.ts";

/** A cuts file has the levels of each domain, or else the score that exits, and so must the test. */
export function checkCutsSuit(standard: Standard, cuts: Cut[], file?: string): void {
  const levels = domainLevelsOf(standard);
  const given = distinctSorted(cuts.flatMap(({ level }) => level ?? []));
  if (given.join() === levels.join()) return;
  const scoresNamed = (own: number[], other: number[]) =>
    own.length === 0 ? "one score" : `four domains${other.length > 0 ? ` of ${own.length + 1} levels` : ""}`;
  throw new InputError({
    file: file ?? cuts[0].source,
    message: `These cuts are for ${scoresNamed(given, levels)}, but this test is judged by ${scoresNamed(levels, given)}.`,
    fix: kindOf(standard).cutsFileFix(levels),
  });
}

export function withCutsFile(cohort: Cohort, cuts: Cut[]): { standard: Standard; notes: string[] } {
  const { standard, year, test, coverage } = cohort;
  checkCutsSuit(standard, cuts);
  if (!year) checkCutsStay(standard, cuts);
  if (cuts[0].level) return { standard: patched(standard, cuts), notes: builtInNotes(cohort, cuts) };
  const dated = distinctSorted(cuts.flatMap(({ from }) => from ?? []));
  const earlier = dated.length === 0 && earlierPeriodOf(cohort, cuts);
  if (earlier) {
    const asLevels = withCutsAsLevels(standard, cuts, earlier);
    const levels = describeRoutes(standard, asLevels.rule?.routes ?? []);
    return {
      standard: asLevels,
      notes: [
        `The cuts file has no column "from". Its cuts are ${levels} up to spring ${earlier.until}, and fit no later spring. So they hold until then, and later springs ask for the same level. If your state's rule has changed, choose it in place of the file.`,
      ],
    };
  }
  const usual =
    dated.length > 0 ? dated[0] - 1 : standard.scales?.find(({ name }) => name === test.scale)?.from;
  const placed = cuts.map((cut) =>
    test.scale && cut.of === "score" ? { ...cut, onScaleOf: cut.from ?? usual } : cut,
  );
  const changes = changesOf(standard).filter(
    (spring) => spring > coverage.years[0] && spring <= Number(lastYearOf(cohort)) + MAX_YEARS,
  );
  const note = `The test's own cuts change in spring ${listed(changes.map(String))}, and those in the cuts file do not. They are taken to be on the scale ${test.scale}, and to hold in every spring. A column "from" gives each spring its own.`;
  return {
    standard: patched(standard, placed),
    notes: dated.length === 0 && changes.length > 0 ? [note] : [],
  };
}

/** A period on an earlier scale than the files', in which undated cuts come at least twice as near to being one level. */
function earlierPeriodOf({ standard, test }: Cohort, cuts: Cut[]): Period | undefined {
  const common = standard.scales?.findIndex(({ name }) => name === test.scale) ?? -1;
  const fits = periodsOf(standard).map((period) => ({
    period,
    scale: scaleAt(standard, period.spring),
    unevenness: unevennessIn(standard, cuts, period),
  }));
  const onOwnScale = Math.min(
    ...fits.flatMap(({ scale, unevenness }) => (scale === common ? unevenness : [])),
  );
  return fits
    .filter(({ scale, unevenness }) => scale < common && 2 * unevenness < onOwnScale && onOwnScale < Infinity)
    .sort((a, b) => a.unevenness - b.unevenness)[0]?.period;
}

function checkCutsStay(standard: Standard, cuts: Cut[]): void {
  const alone = { ...standard, cuts: [], scales: undefined, patches: cuts };
  const springs = springsOfChange(cutPeriodsOf(alone, [1, Infinity]));
  if (springs.length === 0) return;
  throw new InputError({
    column: "from",
    message: `The cut scores change in ${listed(springs.map(String))}, and the tests have no year.`,
    fix: "Give each test's year, or keep one cut for each grade.",
  });
}

function builtInNotes(cohort: Cohort, given: Cut[]): string[] {
  const { standard } = cohort;
  const kept = decidingCutsOf(standard, null).filter(
    ({ of, grade }) => !given.some((cut) => cut.of === of && cut.grade === grade),
  );
  const grades = gradesOf(cohort).filter((grade) => kept.some((cut) => cut.grade === grade));
  return grades.length > 0
    ? [
        `Where the cuts file has no row, in ${gradesNamed(grades)}, ${standard.name}'s built-in cut scores are used.`,
      ]
    : [];
}

/** An edit is of the latest cut, and holds in every period that had the same one. One that takes a cut away holds in all. */
export function editsAsCuts({ standard }: Cohort, edits: CutEdit[], periods: Period[]): Cut[] {
  return edits.flatMap(({ of, grade, level: typed, score }) => {
    const places = periods.map(({ spring, ...span }) => {
      const given = exitCutOf(standard, of, grade, spring);
      if (given || of === "score2") return { span, score: given?.score, onScaleOf: given?.onScaleOf };
      const level = typed ?? decidingLevelsOf(standard, of, grade, spring).at(0);
      return {
        span,
        level,
        score: scoreForLevel(ladderOf(standard, of, grade, spring), level ?? Number.NaN),
      };
    });
    const same = places.filter(
      (place) => score === null || Object.is(place.score, places[places.length - 1].score),
    );
    return same.map(({ span, ...place }): Cut => ({ ...span, ...place, of, grade, score, source: TYPED_IN }));
  });
}

/** The typed cuts of a grade and domain must rise together with those that were left. */
export function checkTypedLevels(standard: Standard, edits: CutEdit[]): void {
  const [lowest, highest] = standard.range ?? [-Infinity, Infinity];
  for (const { of, grade } of edits) {
    if (of === "score2") continue;
    const levels = decidingLevelsOf(standard, of, grade, null);
    const cuts = levels.flatMap((level) => {
      const typed = edits.findLast((edit) => edit.of === of && edit.grade === grade && edit.level === level);
      return (typed ? typed.score : scoreForLevel(ladderOf(standard, of, grade, null), level)) || [];
    });
    if (cuts.every((cut, at) => cut >= lowest && cut <= highest && (at === 0 || cut > cuts[at - 1])))
      continue;
    throw new InputError({
      message: `Grade ${gradeLabel(grade)} ${of} has the cut scores ${cuts.join(", ")}.`,
      fix: `They must ${standard.range ? `lie from ${lowest} to ${highest}, and ` : ""}rise from level 2 to level ${levels.at(-1)}.`,
    });
  }
}

const HIGHEST_LEVEL = 6;

/** Refuses a cut that the test cannot give, such as a level that was typed as a score, or one for a test that the files lack. */
export function checkCutsArePossible({ standard, scores }: Cohort): void {
  const given = (standard.patches ?? []).filter(({ score, bracket }) => score !== null && !bracket);
  const second = given.find(({ of }) => of === "score2");
  if (second && scores.length < 2) {
    throw new InputError({
      file: second.source,
      column: "cut2",
      message: "There are cuts for a second test, but the students have one score.",
      fix: "Add a column score2 to the results, or delete cut2.",
    });
  }
  const overall = given.filter(({ of }) => of === "score");
  if (overall.length === 0) return;
  const [lowestScore] = extentOf(scores[0].values.filter((score) => score > 0));
  const [lowest, highest] = standard.range ?? [
    lowestScore > 10 * HIGHEST_LEVEL ? HIGHEST_LEVEL + 1 : -Infinity,
    Infinity,
  ];
  const odd = overall.find(({ score }) => Number(score) < lowest || Number(score) > highest);
  if (!odd) return;
  const scale = standard.range
    ? `${standard.name} scores run from ${lowest} to ${highest}`
    : `the lowest score in the files is ${lowestScore}`;
  throw new InputError({
    message: `The cut for grade ${gradeLabel(odd.grade)} cannot be ${odd.score}: ${scale}.`,
    fix:
      Number(odd.score) >= 1 && Number(odd.score) <= HIGHEST_LEVEL
        ? "That looks like a level. Give the scale score, or choose the level as the exit rule."
        : "Give the lowest scale score that exits.",
  });
}
