// What the use cases return: plain values that survive `postMessage`.

import type { Domain } from "../io/cohort.ts";
import type { Composite } from "../io/cuts.ts";
import type { ExitTable } from "./expected-exits.ts";
import type { InferredFit } from "./inference/results.ts";
import type { ModelOptions } from "./options.ts";
import type { Planning } from "./planning/planning.ts";
import type { StudentTable } from "./student-table.ts";

/** An estimate with its 80% range. */
export interface Range {
  estimate: number;
  low: number;
  high: number;
}

export type Status = "Emerging" | "Progressing" | "Proficient" | "Not determined";

export interface DomainResult {
  state: "scored" | "blank" | "exempt" | "notAttempted";
  score: number | null;
  /** Null without a score, or where the grade's cuts are unknown. */
  level: number | null;
  /** 0 at level 4 or above. */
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
  /** Of levels 1 to 5. Null for a domain without a level or a standard error. */
  levels: Record<Domain, number[] | null>;
  status: Record<Exclude<Status, "Not determined">, number> | null;
}

export interface Classification {
  student: string;
  grade: number;
  year: number | null;
  profile: Profile;
}

export interface FitSummary {
  converged: boolean;
  /** Why the fit stopped, as a sentence. For a failed fit it says what to try. */
  convergence: { message: string; iterations: number; gradientNorm: number };
  model: Required<Omit<ModelOptions, "hazard">> & { hazard: string | null };
  students: number;
  rows: number;
  schools: number;
  exits: number;
  logLikelihood: number;
  /** `sd` is null when the fit did not converge. */
  parameters: { name: string; estimate: number; sd: number | null }[];
  /** Choices that were made for the user, and things in the data that they should know. */
  notes: string[];
}

export interface ForecastYear {
  grade: number;
  year: number | null;
  /** The chance of exit this spring or before. */
  exitBy: Range;
  /** The chance of exit in this very spring. These add up to `exitBy`. */
  exitIn: number;
  /** The chance of exit this spring for a student who has not exited before it. */
  hazard: number;
  /** The chance of a test that meets the exit rule (for ELPA21, of Proficient) by then. Null without a rule. */
  meetsRuleBy: number | null;
}

/** Next spring in one domain. Points are counted from each grade's own level 4 cut. */
export interface DomainOutlook {
  /** Of reaching what the rule asks of this domain: level 4, unless a composite sets another minimum or none. */
  chance: number | null;
  /** By the last test. These two are null when it has no score in the domain. */
  pointsNeeded: number | null;
  expectedGain: number | null;
}

export interface StudentForecast {
  student: string;
  /** From the spring after the last record. When it is empty, `reason` says why. */
  years: ForecastYear[];
  reason: string | null;
  /** Why `years` ends sooner than was asked for, if it does. */
  stopReason: string | null;
  /** For four domains. An exempt one is null. */
  domains: Record<Domain, DomainOutlook | null> | null;
  /** The domain that is least likely to reach its cut next spring. */
  inTheWay: Domain | null;
  /** The first entry of `years` by which exit is more likely than not, if there is one. */
  likelyIndex: number | null;
  /** The last outcome is unknown, so the forecast holds "if still classified". */
  ifStillClassified: boolean;
}

export interface StudentSummary {
  id: string;
  name: string | null;
  /** School, grade, year, score and profile are those of the latest record. */
  school: string | null;
  grade: number;
  year: number | null;
  score: number | null;
  profile: Profile | null;
  tests: number;
  /** `left`: not exited, and not seen in the file's last year. */
  standing: "current" | "exited" | "left";
  /** Springs as an English learner up to the latest test. Null where entry is unknown. */
  yearsClassified: number | null;
  /** Since the test a year before: an entry per domain, or one for the file's overall level. */
  levelChanges: (number | null)[] | null;
  /** For current students, when the report has a converged fit. */
  forecast: StudentForecast | null;
}

/** One score in one spring. A domain's is counted in points from the grade's level 4 cut. */
export interface ScorePoint {
  score: number | null;
  cut: number | null;
  /** For a domain: where levels 2 to 5 begin. */
  levelCuts: number[] | null;
  /** The student's curve. In the future, the range is that of the test score, noise included. */
  fitted: Range | null;
  /** The curve of an average student who started in the same grade. */
  average: Range | null;
}

/** A spring on one student's chart. */
export interface TrajectoryPoint {
  grade: number;
  year: number | null;
  /** The horizontal position: it grows by one a year, also over a repeated grade or a skipped year. */
  time: number;
  future: boolean;
  profile: Profile | null;
  chances: LevelChances | null;
  /** In the order of `Report.scoreNames`. */
  scores: ScorePoint[];
}

export interface StudentDetail {
  summary: StudentSummary;
  /** Every test taken, then a point for each of `summary.forecast.years`. */
  points: TrajectoryPoint[];
}

/** Counts of students, by their test in the last year. */
export interface RuleComparison {
  both: number;
  profileOnly: number;
  compositeOnly: number;
  neither: number;
  /** Those without a level in every domain, which a composite needs. */
  undecided: number;
  /** Listening, speaking, reading and writing levels, as in `4-5-3-4`; those where the rules differ most come first. */
  profiles: { profile: string; students: number; byProfile: number; byComposite: number }[];
  differing: { student: string; grade: number; profile: string; exitsUnder: "profile" | "composite" }[];
}

export interface GradeSummary {
  grade: number;
  /** Tests with a score. */
  tests: number;
  /** The 10th, 25th, 50th, 75th and 90th percentiles; null without scores. */
  quantiles: number[] | null;
  cut: number | null;
  /** Tests whose outcome is known, and the exits among them. */
  outcomes: number;
  exits: number;
  /** The model's mean chance of exit over those tests: the hazard by grade. */
  hazard: Range | null;
}

export interface TimeToExit {
  /** `firstTest` when too few students are known to be new: years then count from the first test in the file. */
  from: "entry" | "firstTest";
  /** Kaplan-Meier. A student's first spring is year 1. */
  stillClassified: { years: number; atRisk: number; share: Range }[];
  /** Null when more than half are still classified at the end. */
  medianYears: number | null;
  students: number;
  /** Students whose entry is unknown, because they were already there when the file starts. */
  leftOut: number;
}

/** Next spring, among students who have a forecast. A null school or grade stands for all of them. */
export interface ExpectedExits {
  school: string | null;
  /** The grade of the latest record. */
  grade: number | null;
  students: number;
  exits: Range;
  /** Up to three springs, each among the students whose forecast reaches it. `remaining` have not exited after it. */
  springs: { students: number; exits: Range; remaining: Range }[];
}

/** What the page needs to know about a saved model. */
export interface AboutModel {
  /** A phrase, to go inside a sentence. */
  description: string;
  simulated: boolean;
  scores: number;
  covariates: { name: string; levels: string[] | null }[];

  schools: string[];
}

export interface Report {
  simulated: boolean;
  hasDomains: boolean;
  /** The scores that are modelled: `score`, perhaps `score2`, or the domains. */
  scoreNames: string[];
  /** The rule that is in force in place of the profile rule, if any. */
  composite: Composite | null;
  /** The one number that stands for a test in `students` and `grades`, fit for an axis. */
  scoreLabel: string;
  lastYear: number | null;
  /** Where the cut scores in use come from. */
  cutSources: string[];
  /** Null when the data are too few to try. */
  fit: InferredFit | null;

  /** The saved model that took the place of a fit, if one did. */
  savedModel: (AboutModel & { oneTestEach: boolean }) | null;
  /** Why nobody has a forecast, if nobody has. */
  noForecasts: string | null;
  /** Everything that the user should be told, the fit's notes included. */
  notes: string[];
  students: StudentTable;
  grades: GradeSummary[];
  timeToExit: TimeToExit | null;
  expectedExits: ExitTable | null;
  planning: Planning;
}

export interface Discrimination {
  /** The true area under the ROC curve. */
  auc: number;
  /** These three call a chance of .5 or more an exit. */
  tpr: number;
  tnr: number;
  accuracy: number;
  brier: number;
  exits: number;
  stays: number;
  /** The curve at thresholds 0, .01 ... 1: how many of the exits and the stays were called an exit. */
  roc: { threshold: number; truePositives: number; falsePositives: number }[];
}
