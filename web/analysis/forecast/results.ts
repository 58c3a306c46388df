import type { Domain } from "../../cohort/cohort.ts";
import type { Range } from "../../engine/values.ts";

export interface ForecastYear {
  grade: number;
  year: number | null;
  /** The chance of exit this spring or before. */
  exitBy: Range;
  /** The chance of exit in this very spring. These add up to `exitBy`. */
  exitIn: number;
  /** The chance of exit this spring for a student who has not exited before it. */
  hazard: number;
  /** The chance of a test that meets the exit rule  by then. Null without a rule. */
  meetsRuleBy: number | null;
}

/** Next spring in one domain. On a test that is judged by domains, points are counted from each grade's own level 4 cut. */
export interface DomainOutlook {
  /** Of reaching what the rule asks of this domain: level 4, unless a composite sets another minimum or none. Null beside an overall score. */
  chance: number | null;
  /** From the last test, and beside an overall score to next spring's cut. These two are null when it has no score in the domain. */
  pointsNeeded: number | null;
  expectedGain: number | null;
  /** Beside an overall score whose levels are known. */
  expectedLevel: number | null;
}

export interface StudentForecast {
  student: string;
  /** From the spring after the last record. When it is empty, `reason` says why. */
  years: ForecastYear[];
  reason: string | null;
  /** Why `years` ends sooner than was asked for, if it does. */
  stopReason: string | null;
  /** The latest test's overall level, where the test has one. */
  level: number | null;
  /** In its place, where that test lacks a domain. The forecast starts from it. */
  estimatedLevel: number | null;
  /** Next spring's overall or single score, as that spring will report it. */
  nextScore: Range | null;
  /** Where the files have the four domains. An exempt one is null. */
  domains: Record<Domain, DomainOutlook | null> | null;
  /** The domain to work on. */
  inTheWay: Domain | null;
  /** The first entry of `years` by which exit is more likely than not, if there is one. */
  likelyIndex: number | null;
  /** The last outcome is unknown, so the forecast holds "if still classified". */
  ifStillClassified: boolean;
}

/** Among the students whose forecast reaches the spring. `remaining` have not exited after it. */
export interface ExpectedSpring {
  /** From the newest spring that the files cover. 0 is that spring itself, for students who await its results. */
  yearsAhead: number;
  students: number;
  exits: Range;
  remaining: Range;
}

/** Among students who have a forecast. A null school or grade stands for all of them. */
export interface ExpectedExits {
  school: string | null;
  /** The grade of the latest record. */
  grade: number | null;
  students: number;
  /** Next spring's. */
  exits: Range;
  /** In order of time. A student counts in up to three. */
  springs: ExpectedSpring[];
}
