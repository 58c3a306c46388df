// Where a cut lies, from tests that have both a score and a level.
import type { Bracket } from "../../cohort/cuts.ts";

/** How many tests had each score and level. There are a few hundred pairs, however many tests. */
export class LevelCounts {
  private readonly byScore = new Map<number, Map<number, number>>();

  private sorted: { score: number; level: number; tests: number }[] | null = null;

  add(score: number, level: number, tests = 1): void {
    this.sorted = null;
    const levels = this.byScore.get(score) ?? new Map<number, number>();
    this.byScore.set(score, levels.set(level, (levels.get(level) ?? 0) + tests));
  }

  addAll(other: LevelCounts): void {
    for (const [score, levels] of other.byScore)
      for (const [level, tests] of levels) this.add(score, level, tests);
  }

  /** By score. A table of cuts asks for them many times over. */
  private pairs(): { score: number; level: number; tests: number }[] {
    this.sorted ??= [...this.byScore]
      .sort(([a], [b]) => a - b)
      .flatMap(([score, levels]) => [...levels].map(([level, tests]) => ({ score, level, tests })));
    return this.sorted;
  }

  /** The tests that a cut for `level` would put on the wrong side. */
  misplacedBy(cut: number, level: number): number {
    return this.pairs().reduce(
      (sum, pair) => sum + (pair.score >= cut !== pair.level >= level ? pair.tests : 0),
      0,
    );
  }

  /** The gap between scores that misplaces the fewest tests, so that one mistyped level cannot move a cut far. */
  bracket(level: number): Bracket & { misplaced: number } {
    const pairs = this.pairs();
    let misplaced = this.misplacedBy(Number.NEGATIVE_INFINITY, level);
    let best = { below: null as number | null, reached: pairs.at(0)?.score ?? null, misplaced };
    pairs.forEach((pair, index) => {
      misplaced += pair.level >= level ? pair.tests : -pair.tests;
      const next = pairs.at(index + 1)?.score ?? null;
      if (next !== pair.score && misplaced < best.misplaced)
        best = { below: pair.score, reached: next, misplaced };
    });
    return best;
  }
}

/** By grade, from one score column. */
export function countLevels(
  grades: Int32Array,
  scores: Float64Array,
  levels: Float64Array | null,
  isCounted: (row: number) => boolean = () => true,
): Map<number, LevelCounts> {
  const counts = new Map<number, LevelCounts>();
  levels?.forEach((level, row) => {
    if (Number.isNaN(level) || Number.isNaN(scores[row]) || !isCounted(row)) return;
    if (!counts.has(grades[row])) counts.set(grades[row], new LevelCounts());
    counts.get(grades[row])?.add(scores[row], level);
  });
  return counts;
}

export interface CutCheck {
  /** The cut that was expected, if the file bears it out. */
  confirmed: number | null;
  /** Null where the cut is confirmed, or the file has no levels. */
  bracket: Bracket | null;
  /** Tests that disagree with the best cut there is. */
  misplaced: number;
}

/** An expected cut stands unless another agrees with more of the file's levels. */
export function checkCut(counts: LevelCounts | undefined, level: number, expected: number | null): CutCheck {
  if (!counts) return { confirmed: expected, bracket: null, misplaced: 0 };
  const { misplaced, ...bracket } = counts.bracket(level);
  const stands = expected !== null && counts.misplacedBy(expected, level) <= misplaced;
  return stands ? { confirmed: expected, bracket: null, misplaced } : { confirmed: null, bracket, misplaced };
}

export function isClosed(bracket: Bracket | null): bracket is { below: number; reached: number } {
  return bracket !== null && bracket.below !== null && bracket.reached !== null;
}

/** The score that lies this share of the way across a bracket: whole, where its ends are. */
export function across({ below, reached }: { below: number; reached: number }, share = 0.5): number {
  const score = below + share * (reached - below);
  return Number.isInteger(below) && Number.isInteger(reached) ? Math.ceil(score) : score;
}

/** The score nearest to `guess` that the bracket allows. */
export function nearest({ below, reached }: Bracket, guess: number): number {
  return Math.min(
    Math.max(guess, below === null ? guess : Math.floor(below) + 1),
    reached ?? Number.POSITIVE_INFINITY,
  );
}
