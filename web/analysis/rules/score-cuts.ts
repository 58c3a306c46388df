// The overall score that the exit rule asks for, in each grade and spring.

import { distinctSorted, indices } from "../../base/arrays.ts";
import { InputError } from "../../base/problem.ts";
import { extentOf } from "../../base/typed-arrays.ts";
import { type Cohort, gradeLabel, LAST_GRADE } from "../../cohort/cohort.ts";
import { type Bracket, describeBracket, type ScoreCuts } from "../../cohort/cuts.ts";
import { joinPeriods, mapPeriods, periodsOf } from "../../cohort/periods.ts";
import { lastYearOf } from "../../cohort/students.ts";
import { gradesNamed } from "../../standards/grades.ts";
import { changesOf, ladderOf, scoreForLevel } from "../../standards/ladders.ts";
import { overallLevelOf, routesAt, supposing } from "../../standards/requirement.ts";
import type { Requirement } from "../../standards/test-definition.ts";
import { across, checkCut, countLevels, isClosed, nearest } from "./bracket.ts";
import { type CutChoices, type CutEdit, FROM_LEVELS, INTERPOLATED, MAX_YEARS, TYPED_IN } from "./choices.ts";
import { checkPartsAreGiven, describeRequirement, requirementFor } from "./choose-requirement.ts";
import { furtherNotes } from "./further-conditions.ts";
import { type CutsWithNotes, correctionNote, someOf } from "./notes.ts";

export function cutsByExitRule(cohort: Cohort, { exitRule, whatIf }: CutChoices): CutsWithNotes {
  const real = requirementFor(cohort, exitRule);
  const lastYear = lastYearOf(cohort);
  if (whatIf !== undefined && (!real || lastYear === null)) {
    throw new InputError({
      message:
        "A what-if rule changes coming springs only, so it needs the real rule and the year of each test.",
      fix: "Give those too, or leave out the what-if rule.",
    });
  }
  if (!real) {
    const differs = `The level that exits on ${cohort.test.name} differs by state, and forecasts need it. Choose the exit rule.`;
    return { cuts: null, notes: cohort.standard.rules && !cohort.exited ? [differs] : [] };
  }
  const supposed = whatIf === undefined ? null : requirementFor(cohort, whatIf);
  const whatIfFrom = Number(lastYear) + 1;
  const requirement = supposed ? supposing(real, supposed, whatIfFrom) : real;
  checkPartsAreGiven(cohort, requirement);
  const { cuts, notes } = cutsOfRequirement(cohort, requirement);
  return {
    cuts: cuts && { ...cuts, requirement, ...(supposed && { whatIfFrom }) },
    notes: [describeRequirement(cohort, real), ...notes, ...furtherNotes(cohort, requirement)],
  };
}

/** A period for each scale, standard and rule from the first test to the last spring that can be forecast. */
function cutsOfRequirement(
  cohort: Cohort,
  requirement: Requirement,
): { cuts: ScoreCuts | null; notes: string[] } {
  const [first, last] = cohort.year ? extentOf(cohort.year) : [null, null];
  const changes = distinctSorted([
    ...changesOf(cohort.standard),
    ...requirement.routes.flatMap(({ from = 0, until = -1 }) => [from, until + 1]),
  ]).filter((spring) => first !== null && spring > first && spring <= last + MAX_YEARS);
  const periods = [first, ...changes].map((spring, at) => ({
    from: at === 0 ? null : spring,
    ...cutsOfPeriod(cohort, requirement, spring, changes[at] ?? Infinity),
  }));
  if (periods.every(({ table }) => table.byGrade.size === 0)) {
    const why =
      cohort.year || !cohort.standard.scales
        ? "there is no published table, and no grade has tests on both sides of it"
        : "the test's cuts have changed, and the files do not give the year of each test";
    return { cuts: null, notes: [`No score is known for it: ${why}. Give the cut scores themselves.`] };
  }
  const notes = periods.flatMap(({ notes }, at) =>
    notes.map((note) =>
      changes.length === 0
        ? note
        : `${at === 0 ? `Before spring ${changes[0]}` : `From spring ${changes[at - 1]}`}: ${note}`,
    ),
  );
  return { cuts: joinPeriods(periods), notes };
}

/** The definition's cuts, checked against the levels of the tests from `spring` up to `end`. */
function cutsOfPeriod(
  { standard, grade: grades, year, scores: [{ values, levels }] }: Cohort,
  requirement: Requirement,
  spring: number | null,
  end: number,
): { table: ScoreCuts; notes: string[] } {
  const counts = countLevels(
    grades,
    values,
    levels,
    (row) => !year || (year[row] >= Number(spring) && year[row] < end),
  );
  const byGrade = new Map<number, number>();
  const brackets = new Map<number, Bracket>();
  const sources = new Set<string>();
  const corrections: string[] = [];
  for (const grade of indices(LAST_GRADE + 1)) {
    const level = overallLevelOf(routesAt(requirement, grade, spring));
    if (Number.isNaN(level)) continue;
    if (level === 1) {
      byGrade.set(grade, standard.range?.[0] ?? extentOf(values)[0]);
      continue;
    }
    const ladder = ladderOf(standard, "score", grade, spring);
    // The tests themselves give a bracket, which says more than a table that was estimated from them.
    const listed = ladder?.isEstimate && counts.has(grade) ? Number.NaN : scoreForLevel(ladder, level);
    const expected = Number.isNaN(listed) ? null : listed;
    const { confirmed, bracket } = checkCut(counts.get(grade), level, expected);
    if (confirmed !== null) {
      byGrade.set(grade, confirmed);
      for (const source of ladder?.sources ?? []) sources.add(source);
      if (!Number.isInteger(level)) sources.add(INTERPOLATED);
    }
    if (!bracket) continue;
    brackets.set(grade, bracket);
    if (isClosed(bracket)) byGrade.set(grade, across(bracket));
    else if (expected !== null) byGrade.set(grade, nearest(bracket, expected));
    // An interpolated cut was never more than a guess, so the file does not contradict anything.
    if (expected !== null && Number.isInteger(level))
      corrections.push(
        `grade ${gradeLabel(grade)} level ${level} is ${describeBracket(bracket)}, not ${expected}`,
      );
  }
  // These scales run across grades, so the nearest grade's cut is the best guess where a bracket has one end.
  const known = [...byGrade];
  for (const [grade, bracket] of known.length > 0 ? brackets : []) {
    const [[, neighbour]] = known.toSorted(([a], [b]) => Math.abs(a - grade) - Math.abs(b - grade));
    if (!byGrade.has(grade)) byGrade.set(grade, nearest(bracket, neighbour));
  }
  const notes = correctionNote(corrections);
  if (brackets.size > 0) {
    sources.add(FROM_LEVELS);
    const spans = [...brackets].map(
      ([grade, bracket]) => `${describeBracket(bracket)} in grade ${gradeLabel(grade)}`,
    );
    notes.push(
      `The cut for ${gradesNamed([...brackets.keys()])} is an estimate from the scores and levels in your files: ${someOf(spans)}.`,
    );
  }
  const sorted = new Map([...byGrade].sort(([a], [b]) => a - b));
  return { table: { kind: "score", source: [...sources].join("; "), byGrade: sorted, brackets }, notes };
}

const HIGHEST_LEVEL = 6;

/** Refuses a cut that the test cannot give, such as a level that was typed as a score. */
export function checkCutsArePossible({ standard, scores }: Cohort, cuts: ScoreCuts): void {
  const [lowestScore] = extentOf(scores[0].values.filter((score) => score > 0));
  const [lowest, highest] = standard.range ?? [
    lowestScore > 10 * HIGHEST_LEVEL ? HIGHEST_LEVEL + 1 : -Infinity,
    Infinity,
  ];
  for (const { table } of periodsOf(cuts)) {
    const [grade, cut] = [...table.byGrade].find(([, one]) => one < lowest || one > highest) ?? [];
    if (grade === undefined || cut === undefined) continue;
    const scale = standard.range
      ? `${standard.name} scores run from ${lowest} to ${highest}`
      : `the lowest score in the files is ${lowestScore}`;
    throw new InputError({
      message: `The cut for grade ${gradeLabel(grade)} cannot be ${cut}: ${scale}.`,
      fix:
        cut >= 1 && cut <= HIGHEST_LEVEL
          ? "That looks like a level. Give the scale score, or choose the level as the exit rule."
          : "Give the lowest scale score that exits.",
    });
  }
}

/** An edit is of the latest cut, and holds in every spring that had the same one. */
export function withEdits(latest: ScoreCuts | null, edits: CutEdit[]): ScoreCuts | null {
  const own = edits.filter(({ of }) => of === "score" || of === "score2");
  if (own.length === 0) return latest;
  const source = latest ? `${latest.source}; ${TYPED_IN}` : TYPED_IN;
  const unedited: ScoreCuts = latest ?? { kind: "score", source, byGrade: new Map() };
  const edited = mapPeriods(unedited, (cuts): ScoreCuts => {
    const byGrade = new Map(cuts.byGrade);
    const secondByGrade = new Map(cuts.secondByGrade);
    const brackets = new Map(cuts.brackets);
    for (const { grade, of, score } of own) {
      const [table, column] =
        of === "score" ? [byGrade, "byGrade" as const] : [secondByGrade, "secondByGrade" as const];
      if (score === null) table.delete(grade);
      else if (cuts[column]?.get(grade) === unedited[column]?.get(grade)) table.set(grade, score);
      if (of === "score") brackets.delete(grade);
    }
    return {
      ...cuts,
      source,
      byGrade,
      brackets,
      secondByGrade: undefined,
      ...(secondByGrade.size > 0 && { secondByGrade }),
    };
  });
  return edited.byGrade.size > 0 ? edited : null;
}
