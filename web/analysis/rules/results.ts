import type { Domain } from "../../cohort/cohort.ts";

/** The name of one of the test's bands, or `Not determined`. */
export type Status = string;

export interface DomainResult {
  state: "scored" | "blank" | "exempt" | "notAttempted";
  score: number | null;
  /** Null without a score, or where the grade's cuts are unknown. */
  level: number | null;
  /** 0 once the cut is reached, which in a profile is that of the level that exits. */
  pointsNeeded: number | null;
}

export interface Profile {
  domains: Record<Domain, DomainResult>;
  status: Status;
  /** Why the status is `Not determined`. */
  reason: string | null;
  /** The domain that needs the most points, if any needs some. */
  furthestDomain: Domain | null;
}

/** Where the student truly stood, given the test's standard errors. */
export interface LevelChances {
  /** Of each level from 1. Null for a domain without a level or a standard error. */
  levels: Record<Domain, number[] | null>;
  status: Record<Status, number> | null;
}

export interface Classification {
  student: string;
  grade: number;
  year: number | null;
  /** On a test that is judged by its overall score, this has the domains' levels and no status. */
  profile: Profile;
  overall: { score: number | null; level: number | null } | null;
}
