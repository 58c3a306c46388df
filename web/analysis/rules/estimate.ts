// The cuts that decide exit, checked against the levels in the files. Where those disagree with a cut, or there is
// none, it is placed in their bracket.

import { indices, sum } from "../../base/arrays.ts";
import type { Cohort } from "../../cohort/cohort.ts";
import { type Cut, FROM_LEVELS } from "../../standards/cuts.ts";
import { DEFAULT_TEST } from "../../standards/known-tests.ts";
import { changesOf, ladderOf, scoreForLevel } from "../../standards/ladders.ts";
import { decidingLevelsOf, type Period } from "../../standards/periods.ts";
import { judgedMeasuresOf, type Standard } from "../../standards/standard.ts";
import { isForGrade, LAST_GRADE, type ScoreName } from "../../standards/test-definition.ts";
import { across, type CutCheck, checkCut, countLevels, isClosed, LevelCounts, nearest } from "./bracket.ts";

export interface Estimate extends Cut {
  level: number;
  /** What the standard had, if anything. */
  expected: number | null;
}

export interface Estimates {
  cuts: Estimate[];
  /** Some tests disagree with the best cuts that there are. */
  hasMisfits: boolean;
}

const GRADES = indices(LAST_GRADE + 1);

export function estimateCuts(cohort: Cohort, periods: Period[]): Estimates {
  const { standard } = cohort;
  const estimates: Estimates = { cuts: [], hasMisfits: false };
  for (const of of judgedMeasuresOf(standard)) {
    const counts = countLevels(cohort, of, periods);
    // A cut is checked against the tests of every spring in which it is the same.
    const keyOf = (grade: number, { spring }: Period): string =>
      String([
        changesOf(standard).filter((change) => change <= Number(spring)),
        decidingLevelsOf(standard, of, grade, spring),
        ladderOf(standard, of, grade, spring)?.cuts,
      ]);
    for (const period of periods) {
      const alike = GRADES.map((grade) =>
        LevelCounts.of(
          counts.flatMap((own, at) => (keyOf(grade, periods[at]) === keyOf(grade, period) ? own[grade] : [])),
        ),
      );
      estimateInPeriod(standard, of, period, alike, estimates);
    }
  }
  return estimates;
}

function estimateInPeriod(
  standard: Standard,
  of: ScoreName,
  { spring, ...span }: Period,
  countsByGrade: LevelCounts[],
  estimates: Estimates,
): void {
  const grades = GRADES.map((grade) => {
    const levels = decidingLevelsOf(standard, of, grade, spring).filter((level) => level > 1);
    const counts = withSharedGrades(standard, countsByGrade, grade, levels);
    const ladder = ladderOf(standard, of, grade, spring);
    // The tests themselves give a bracket, which says more than a table that was estimated from them.
    const expected = levels.map((level) =>
      ladder?.isEstimate && !counts.isEmpty ? Number.NaN : scoreForLevel(ladder, level),
    );
    const checks = levels.map((level, at) => checkCut(counts, level, expected[at]));
    estimates.hasMisfits ||= checks.some(({ misplaced }) => misplaced > 0);
    return { grade, levels, expected, checks, scores: placeCuts(checks, expected, of) };
  });
  const known = grades.filter(({ scores }) => !Number.isNaN(scores[0] ?? Number.NaN));
  for (const { grade, levels, expected, checks, scores } of grades) {
    // An overall scale runs across grades, so the nearest grade's cut is the best guess where nothing else is one.
    const [neighbor] = known.toSorted((a, b) => Math.abs(a.grade - grade) - Math.abs(b.grade - grade));
    checks.forEach(({ bracket }, at) => {
      if (!bracket) return;
      const score = Number.isNaN(scores[at])
        ? nearest(bracket, neighbor?.scores[at] ?? Number.NaN)
        : scores[at];
      if (Number.isNaN(score)) return;
      const before = Number.isNaN(expected[at]) ? null : expected[at];
      estimates.cuts.push({
        ...span,
        of,
        grade,
        level: levels[at],
        score,
        source: FROM_LEVELS,
        bracket,
        expected: before,
      });
    });
  }
}

/** Grades that share their cuts give narrower brackets together, unless the files say otherwise. */
function withSharedGrades(
  { gradesSharingCuts: grades }: Standard,
  counts: LevelCounts[],
  grade: number,
  levels: number[],
): LevelCounts {
  if (!grades || !isForGrade({ grades }, grade) || counts[grade].isEmpty) return counts[grade];
  const sharing = counts.slice(grades[0], grades[1] + 1);
  const pooled = LevelCounts.of(sharing);
  const agree = levels.every(
    (level) =>
      pooled.bracket(level).misplaced === sharing.reduce((sum, own) => sum + own.bracket(level).misplaced, 0),
  );
  return agree ? pooled : counts[grade];
}

/** The mean distance from a level's cut to the next, in the default test's published tables. */
function usualStep(of: ScoreName, level: number): number {
  const steps = GRADES.flatMap((grade) => {
    const cuts = ladderOf(DEFAULT_TEST, of, grade, null)?.cuts ?? [];
    const at = Math.min(level, cuts.length - 1);
    return cuts[at] - cuts[at - 1] || [];
  });
  return Math.round(sum(steps) / steps.length);
}

/** A bracket with one end, as for a level that nobody reached, gets the expected cut or a usual step from the one beside it. */
function placeCuts(checks: CutCheck[], expected: number[], of: ScoreName): number[] {
  const cuts = checks.map(({ bracket }, at) => {
    if (!bracket) return expected[at];
    if (!isClosed(bracket)) return nearest(bracket, expected[at]);
    // Where nobody has a level in between, two cuts share a bracket.
    const sharing = checks.filter((other) => other.bracket?.below === bracket.below);
    return across(bracket, (sharing.indexOf(checks[at]) + 1) / (sharing.length + 1));
  });
  if (cuts.length < 2) return cuts;
  const placeOpen = (at: number, guess: () => number) => {
    const { bracket } = checks[at];
    if (bracket && Number.isNaN(cuts[at])) cuts[at] = nearest(bracket, guess());
  };
  if (cuts.every(Number.isNaN)) {
    // Everybody has one level: start from the cut just above them, or for the highest the one just below.
    const at = checks.findIndex(({ bracket }) => bracket?.reached === null);
    const { below, reached } = checks.at(at)?.bracket ?? {};
    placeOpen(at < 0 ? cuts.length - 1 : at, () => below ?? reached ?? 0);
  }
  for (let at = 1; at < cuts.length; at++) placeOpen(at, () => cuts[at - 1] + usualStep(of, at + 1));
  for (let at = cuts.length - 2; at >= 0; at--) placeOpen(at, () => cuts[at + 1] - usualStep(of, at + 2));
  return cuts.some(Number.isNaN) ? cuts : cuts.sort((a, b) => a - b);
}
