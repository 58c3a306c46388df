// Results that no model sees. They stay on a child's record, and count toward their years as an English learner.

export interface OtherResult {
  /** An `annual` test is another state's, or one that this state gave before. */
  kind: "screener" | "alternate" | "annual";
  test: string;
  spring: number | null;
  grade: number | null;
  score: number | null;
  /** Levels are as they were written, since each test has its own. */
  level: string | null;
  /** In the order of `DOMAINS`. */
  domainLevels: (string | null)[];
}

export interface OtherResults {
  /** Oldest first. */
  byId: Map<string, OtherResult[]>;
  /** The first spring from which the files hold everyone's annual test, where that is before the test in use. */
  coveredFrom: number | null;
}

/** An enrolled child with no result of the test in use: new, or taking the alternate test. */
export interface Newcomer {
  id: string;
  name: string;
  school: string | null;
  grade: number | null;
  /** The first spring as an English learner, where a date gives it. */
  entryYear: number | null;
}

/** Whether a child has had a yearly test of some kind. */
export const hasAnnualResult = (results: OtherResult[]): boolean =>
  results.some(({ kind }) => kind !== "screener");
