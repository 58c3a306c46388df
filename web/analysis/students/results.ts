// What the use cases return: plain values that survive `postMessage`.

import type { Part } from "../../cohort/cohort.ts";
import type { Range } from "../../engine/values.ts";
import type { TestDefinition } from "../../standards/test-definition.ts";
import type { Composite } from "../../standards/what-if.ts";
import type { InferredFit } from "../fit/results.ts";
import type { LevelChances } from "../rules/results.ts";
import type { StudentSummary, StudentTable } from "./student-table.ts";

/** One score in one spring, as that spring reports it. A domain's is counted in points from the grade's level 4 cut. */
export interface ScorePoint {
  score: number | null;
  /** As on the score report. Null in the future. */
  reported: { score: number | null; level: number | null } | null;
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
  /** The first spring of a scale that the point before did not have. */
  newScaleFrom: number | null;
  chances: LevelChances | null;
  /** In the order of `StudentReport.scoreNames`. */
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
  /** Those without a level in every domain that they took, which a composite needs. */
  undecided: number;
  /** Listening, speaking, reading and writing levels, as in `4-5-3-4`; those where the rules differ most come first. */
  profiles: { profile: string; students: number; byProfile: number; byComposite: number }[];
  differing: { student: string; grade: number; profile: string; exitsUnder: "profile" | "composite" }[];
}

/** What the page needs to know about a saved model. */
export interface AboutModel {
  /** A phrase, to go inside a sentence. */
  description: string;
  simulated: boolean;
  test: TestDefinition;
  /** The parts that its exit rule needs beside them. */
  parts: Part[];
  covariates: { name: string; levels: string[] | null }[];

  schools: string[];
}

export interface AboutTest
  extends Pick<TestDefinition, "name" | "levels" | "domainLevels" | "judgedBy" | "rating"> {
  /** Whether any student has an overall level. */
  hasLevels: boolean;
  /** The real rule in levels, as a phrase. */
  rule: string | null;
  /** The rule asks more than an overall level. */
  hasFurtherConditions: boolean;
  /** The first spring of new levels that the rule's source predates. */
  rulePredates: number | null;
}

/** The students, and what must be said beside them. */
export interface StudentReport {
  simulated: boolean;
  test: AboutTest;
  /** The postal code, where the user or the files have told it. */
  state: string | null;
  /** The scores that are charted: `score`, perhaps `score2`, or the domains. */
  scoreNames: string[];
  /** The rule that is in force in place of the profile rule, if any. */
  composite: Composite | null;
  /** A phrase for a rule that is only supposed, while one is in force. */
  whatIf: string | null;
  /** The one number that stands for a test in `students` and `grades`, fit for an axis. */
  scoreLabel: string;
  /** The newest spring that the files cover. */
  lastYear: number | null;
  /** A sentence that names the schools whose results for it are not in, if there are any. */
  awaiting: string | null;
  /** A sentence on what decides who has exited. Null where nothing records exits. */
  exitRecords: string | null;
  /** Where the cut scores in use come from. */
  cutSources: string[];
  /** Null when the data are too few to try. */
  fit: InferredFit | null;

  /** The saved model that took the place of a fit, if one did. */
  savedModel: (AboutModel & { oneTestEach: boolean }) | null;
  /** A sentence on what the chances rest on. Null without any. */
  basis: string | null;
  usesPublishedGrowth: boolean;
  /** Why nobody has a forecast, if nobody has. */
  noForecasts: string | null;
  /** Everything that the user should be told, the fit's notes included. */
  notes: string[];
  students: StudentTable;
}
