// Where a cut lies, from tests that have both a score and a level.

import { indices } from "../../base/arrays.ts";
import { type Cohort, LAST_GRADE } from "../../cohort/cohort.ts";
import { resultsOf } from "../../cohort/measures.ts";
import type { Bracket, Span } from "../../standards/cuts.ts";
import { periodAt } from "../../standards/periods.ts";
import type { ScoreName } from "../../standards/test-definition.ts";

/** How many tests had each score and level. There are a few hundred pairs, however many tests. */
export class LevelCounts {
  private readonly byScore = new Map<number, Map<number, number>>();

  private sorted: { score: number; level: number; tests: number }[] | null = null;

  add(score: number, level: number, tests = 1): void {
    this.sorted = null;
    const levels = this.byScore.get(score) ?? new Map<number, number>();
    this.byScore.set(score, levels.set(level, (levels.get(level) ?? 0) + tests));
  }

  static of(parts: LevelCounts[]): LevelCounts {
    if (parts.length === 1) return parts[0];
    const all = new LevelCounts();
    for (const { score, level, tests } of parts.flatMap((part) => part.pairs())) all.add(score, level, tests);
    return all;
  }

  get isEmpty(): boolean {
    return this.byScore.size === 0;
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

/** By period and then by grade, from the levels that the files themselves give. */
export function countLevels(cohort: Cohort, of: ScoreName, periods: Span[]): LevelCounts[][] {
  const counts = periods.map(() => indices(LAST_GRADE + 1).map(() => new LevelCounts()));
  const { grade, year } = cohort;
  const results = resultsOf(cohort, of);
  for (let row = 0; results?.hasReportedLevels && row < grade.length; row++) {
    const [score, level] = [results.reportedScoreAt(row), results.reportedLevelAt(row)];
    if (level > 0 && !Number.isNaN(score))
      counts[periodAt(periods, year?.[row])][grade[row]].add(score, level);
  }
  return counts;
}

export interface CutCheck {
  /** Null where the expected cut is borne out, or the files have no levels. */
  bracket: Bracket | null;
  /** Tests that disagree with the best cut there is. */
  misplaced: number;
}

/** An expected cut stands unless another agrees with more of the files' levels. NaN is for none. */
export function checkCut(counts: LevelCounts, level: number, expected: number): CutCheck {
  const { misplaced, ...bracket } = counts.bracket(level);
  const stands =
    counts.isEmpty || (!Number.isNaN(expected) && counts.misplacedBy(expected, level) <= misplaced);
  return { bracket: stands ? null : bracket, misplaced };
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
