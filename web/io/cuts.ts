import type { Domain } from "./cohort.ts";

/** The lowest score that exits, by grade. */
export interface ScoreCuts {
  kind: "score";
  source: string;
  byGrade: Map<number, number>;
  /** Where exit needs a second test: the lowest second score that exits. */
  secondByGrade?: Map<number, number>;
}

export interface LevelCuts {
  grade: number;
  domain: Domain;
  /** The lowest scores of levels 2, 3, 4 and 5. */
  lowestScores: [number, number, number, number];
  source: string;
}

export interface DomainCuts {
  kind: "domains";
  rows: LevelCuts[];
}

export type Cuts = ScoreCuts | DomainCuts;
