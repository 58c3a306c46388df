import { indices } from "../base/arrays.ts";
import {
  isForGrade,
  LAST_GRADE,
  type Requirement,
  type TestDefinition,
} from "../standards/test-definition.ts";
import { DOMAINS, type Domain } from "./cohort.ts";
import { type Changing, joinPeriods, mapPeriods } from "./periods.ts";

/** What the levels in a file show of a cut: it is above `below`, and no higher than `reached`. */
export interface Bracket {
  /** The highest score under the level. Null if nobody was under it. */
  below: number | null;
  /** The lowest score at the level or over it. Null if nobody reached it. */
  reached: number | null;
}

/** The lowest score that exits, by grade, on the scale of the period's first spring. */
export interface ScoreCuts extends Changing<ScoreCuts> {
  kind: "score";
  source: string;
  byGrade: Map<number, number>;
  /** Where exit needs a second test: the lowest second score that exits. */
  secondByGrade?: Map<number, number>;
  /** For the grades whose cut was estimated from the file, and has no source. */
  brackets?: Map<number, Bracket>;
  /** The rule in levels, where the cuts come from one. It may ask more than they do. */
  requirement?: Requirement;
  /** The first spring of a rule that is only supposed. */
  whatIfFrom?: number;
}

export interface LevelCuts {
  grade: number;
  domain: Domain;
  /** The lowest scores of levels 2, 3, 4 and 5. */
  lowestScores: [number, number, number, number];
  source: string;
  /** For each of the four that was estimated from the file, and has no source. */
  brackets?: (Bracket | null)[];
}

/** Exit by the weighted mean of the domains, each counted in points from its level 4 cut. */
export interface Composite {
  weights: Record<Domain, number>;
  cut: number;
  /** That every domain must reach as well. 1 asks for nothing. */
  minimumLevel: number;
}

/** Level 4 on average. */
export const EVEN_COMPOSITE: Composite = {
  weights: { listening: 25, speaking: 25, reading: 25, writing: 25 },
  cut: 0,
  minimumLevel: 1,
};

export interface DomainCuts extends Changing<DomainCuts> {
  kind: "domains";
  rows: LevelCuts[];
  /** A what-if: it takes the place of the profile rule in coming springs. */
  composite?: Composite;
}

export type Cuts = ScoreCuts | DomainCuts;

export function levelCutsIn({ rows }: DomainCuts, grade: number, domain: string): LevelCuts | undefined {
  return rows.find((row) => row.grade === grade && row.domain === domain);
}

export function coversGrade(cuts: Cuts, grade: number): boolean {
  if (cuts.kind === "score") return cuts.byGrade.has(grade);
  return DOMAINS.every((domain) => levelCutsIn(cuts, grade, domain));
}

export function describeBracket({ below, reached }: Bracket): string {
  if (below === null) return `${reached} or less`;
  if (reached === null) return `above ${below}`;
  const lowest = Math.floor(below) + 1;
  return lowest >= reached ? `${reached}` : `${lowest} to ${reached}`;
}

export function requirementIn(cuts: Cuts | null): Requirement | undefined {
  return cuts?.kind === "score" ? cuts.requirement : undefined;
}

/** The cuts of a test that is judged by domains. Some grades and domains may have none. */
export function domainCutsOf({ cuts = [] }: TestDefinition): DomainCuts {
  const springs = [...new Set([0, ...cuts.map(({ from = 0 }) => from)])].sort((a, b) => a - b);
  const newestFirst = cuts.toSorted((a, b) => (b.from ?? 0) - (a.from ?? 0));
  const rowsIn = (spring: number): DomainCuts["rows"] =>
    indices(LAST_GRADE + 1).flatMap((grade) =>
      DOMAINS.flatMap((domain) =>
        newestFirst
          .filter(({ of, from = 0 }) => of === domain && from <= spring)
          .flatMap(({ rows, source }) =>
            rows
              .filter((row) => isForGrade(row, grade))
              .map(({ cuts: [two, three, four, five] }): DomainCuts["rows"][number] => ({
                grade,
                domain,
                lowestScores: [two, three, four, five],
                source,
              })),
          )
          .slice(0, 1),
      ),
    );
  return joinPeriods<DomainCuts>(
    springs.map((spring) => ({ from: spring || null, table: { kind: "domains", rows: rowsIn(spring) } })),
  );
}

/** The rows of `own` fill in or replace the test's. */
export function withDomainCutsOf(test: TestDefinition, own: DomainCuts): DomainCuts {
  const { rows } = domainCutsOf(test);
  return mapPeriods(
    own,
    (table): DomainCuts => ({
      kind: "domains",
      rows: [...rows.filter(({ grade, domain }) => !levelCutsIn(table, grade, domain)), ...table.rows],
    }),
  );
}
