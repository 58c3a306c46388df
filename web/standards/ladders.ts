// Between a score and its level, in any grade and spring. Scores are as that spring reports them.

import { distinctSorted, indices } from "../base/arrays.ts";
import { type Cut, holdsIn, type Spring, sourcesOf } from "./cuts.ts";
import { carryCut, interpolate, scaleAt } from "./scales.ts";
import {
  type CutTable,
  isForGrade,
  levelsOf,
  type ScoreName,
  type TestDefinition,
} from "./test-definition.ts";

export const MOVED_WITH_OVERALL = "Moved as the overall score's cuts moved";

/** Every level of one score in one grade and spring, from the lowest. */
export interface Ladder {
  levels: number[];
  /** The lowest score of each. NaN where it is unknown. */
  cuts: number[];
  sources: string[];
  /** The cuts come from the files, or were moved, and have no published source. */
  isEstimate: boolean;
}

/** Levels are compared as numbers, so each must be the very number that its text gives. */
export const inTenths = (level: number): number => Math.round(10 * level) / 10;

/** The springs from which the levels mean something else than before. */
export function newStandardsOf({ cuts = [], scales = [] }: TestDefinition): number[] {
  return distinctSorted([
    ...cuts.flatMap(({ of, from, estimated }) => (of === "score" && from && !estimated ? from : [])),
    ...scales.flatMap(({ from, resetsLevels }) => (resetsLevels ? from : [])),
  ]);
}

/** The springs from which a level has another cut: those of new standards and of new scales. */
export function changesOf(test: TestDefinition): number[] {
  return distinctSorted([...newStandardsOf(test), ...(test.scales ?? []).slice(1).map(({ from }) => from)]);
}

type Patched = TestDefinition & { patches?: Cut[] };

/** By score, spring and grade. They are asked for several times for every test in the files. */
const laddersByTest = new WeakMap<Patched, Partial<Record<ScoreName, Map<Spring, (Ladder | null)[]>>>>();

/** Null where nothing is known. Without a spring, a test whose levels have changed has no published one. */
export function ladderOf(test: Patched, of: ScoreName, grade: number, spring: Spring): Ladder | null {
  const known = laddersByTest.get(test)?.[of]?.get(spring)?.[grade];
  if (known !== undefined) return known;
  const own = findLadder(test, of, grade, spring ?? (changesOf(test).length > 0 ? 0 : Infinity));
  const ladder = withPatches(test, of, own, patchesOf(test, of, grade, spring));
  const byScore = laddersByTest.get(test) ?? {};
  const byGrade = byScore[of]?.get(spring) ?? [];
  byGrade[grade] = ladder;
  byScore[of] = (byScore[of] ?? new Map()).set(spring, byGrade);
  laddersByTest.set(test, byScore);
  return ladder;
}

/** Those that move one of the ladder's levels. */
export function patchesOf({ patches = [] }: Patched, of: ScoreName, grade: number, spring: Spring): Cut[] {
  return patches.filter((cut) => cut.level && cut.of === of && cut.grade === grade && holdsIn(cut, spring));
}

function stepsOf(test: TestDefinition, of: ScoreName, listed: number[]): number[] {
  const { highest = Math.max(...listed), step = 1 } = levelsOf(test, of) ?? {};
  return indices(Math.round((highest - 1) / step) + 1).map((at) => inTenths(1 + at * step));
}

/** The levels around a patch give way to it, so that the cuts still rise. */
function withPatches(test: TestDefinition, of: ScoreName, own: Ladder | null, patches: Cut[]): Ladder | null {
  if (patches.length === 0) return own;
  const levels =
    own?.levels ??
    stepsOf(
      test,
      of,
      patches.map(({ level = 1 }) => Math.ceil(level)),
    );
  const fixed = new Map(patches.map(({ level = 1, score }) => [stepAt(levels, level), score ?? Number.NaN]));
  const cuts = levels.map((_, at) => {
    let cut = own?.cuts[at] ?? (at === 0 ? (test.range?.[0] ?? -Infinity) : Number.NaN);
    for (const [step, score] of fixed) if (step < at ? cut < score : step > at && cut > score) cut = score;
    return fixed.get(at) ?? cut;
  });
  return {
    sources: sourcesOf(patches),
    isEstimate: patches.some(({ bracket }) => bracket),
    ...own,
    levels,
    cuts,
  };
}

const stepAt = (levels: number[], level: number): number => levels.findIndex((step) => step >= level - 1e-9);

function findLadder(test: TestDefinition, of: ScoreName, grade: number, spring: number): Ladder | null {
  const isUndated = spring === 0;
  const table = (test.cuts ?? [])
    .filter((one) => one.of === of && (one.from ?? 0) <= spring && (!isUndated || one.estimated))
    .filter(({ rows }) => rows.some((row) => isForGrade(row, grade)))
    .sort((a, b) => (a.from ?? 0) - (b.from ?? 0))
    .at(-1);
  if (!table) return null;
  const from = table.from ?? 0;
  const levels = stepsOf(test, of, table.levels);
  const scales: [number, number] = [scaleAt(test, from), scaleAt(test, spring)];
  const carried = (name: ScoreName, cuts: number[]): number[] =>
    cuts.map((cut, at) => (at === 0 ? cut : carryCut(test, name, cut, grade, scales)));
  const cuts = carried(of, cutsIn(table, grade, levels, test.range?.[0]));
  const sources = [table.source];
  if (!newStandardsOf(test).some((change) => change > from && change <= spring))
    return { levels, cuts, sources, isEstimate: table.estimated === true };

  const [before, after] = [from, spring].map(
    (when) => of !== "score" && findLadder(test, "score", grade, when),
  );
  if (!before || !after || !test.overallWeights) return null;
  const overallBefore = carried("score", before.cuts);
  let reached = -Infinity;
  const moved = cuts.map((cut, at) => {
    const own = cut + after.cuts[at] - overallBefore[at];
    reached = Number.isNaN(own) ? reached : Math.max(reached, own);
    return Number.isNaN(own) ? own : reached;
  });
  return { levels, cuts: moved, sources: [...sources, MOVED_WITH_OVERALL], isEstimate: true };
}

/** Level 1 begins at the lowest score, and levels between those that are listed are evenly spaced. */
function cutsIn(table: CutTable, grade: number, levels: number[], lowest: number | undefined): number[] {
  const listed = table.rows.find((row) => isForGrade(row, grade))?.cuts ?? [];
  const hasFloor = lowest !== undefined && table.levels[0] > 1 && table.levels[0] <= 2;
  const [known, cuts] = hasFloor
    ? [
        [1, ...table.levels],
        [lowest, ...listed],
      ]
    : [table.levels, listed];
  return levels.map((level) => {
    if (known.includes(level)) return cuts[known.indexOf(level)];
    if (level === 1) return lowest ?? -Infinity;
    if (level < known[0] || level > known[known.length - 1]) return Number.NaN;
    const cut = interpolate(known, cuts, level);
    // The small amounts keep round-off from moving a cut that lands on a whole or half point.
    return table.rounding === "nearest" ? Math.round(cut + 1e-9) : Math.ceil(cut - 1e-9);
  });
}

/** The lowest score that reaches the level. NaN where it is unknown. */
export function scoreForLevel(ladder: Ladder | null, level: number): number {
  return ladder?.cuts[stepAt(ladder.levels, level)] ?? Number.NaN;
}

/** NaN without a score, and where a cut beside it is unknown. */
export function levelOfScore(ladder: Ladder | null, score: number): number {
  if (!ladder || Number.isNaN(score)) return Number.NaN;
  const { cuts, levels } = ladder;
  let at = cuts.length - 1;
  while (at > 0 && !(score >= cuts[at])) at--;
  return Number.isNaN(cuts[at + 1]) ? Number.NaN : levels[at];
}

export function levelText(
  test: Pick<TestDefinition, "levels" | "domainLevels">,
  level: number,
  of: ScoreName = "score",
): string {
  return levelsOf(test, of)?.step === 0.1 ? level.toFixed(1) : String(level);
}
