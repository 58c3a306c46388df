// What the evidence use cases return. Every interval here holds 90%.

import type { Cohort } from "../../cohort/cohort.ts";
import type { Interval, Skill, Total } from "../../engine/inference-calls.ts";
import type { Range } from "../../engine/values.ts";
import type { ModelOptions } from "../design/options.ts";
import type { InferredFit } from "../fit/results.ts";
import type { Reference } from "../forecast/adjust-reference.ts";
import type { AboutReference } from "../reference/built-in.ts";

export type { Interval };
export type Unavailable = { reason: string };

/** A way to divide students, which no model need use. */
export interface Grouping {
  column: string;
  levels: string[];
  /** Per student: an index into `levels`. */
  levelOf: Int32Array;
}

/** One fit with something held out: a share of the students, or all that came after a spring. */
export interface TrialInput {
  cohort: Cohort;
  options: ModelOptions;
  reference: Reference | null;
  heldOut: { fold: number; folds: number } | { after: number };
}

export type TrialResult = Trial | Unavailable;

export interface Trial {
  method: NonNullable<ModelOptions["method"]>;
  forecasts: CheckedForecasts;
  // These are for the next spring.
  scores: ScoreCoverage;
  exits: ExitTotal;
  /** Small schools are left out. */
  schoolExits: ExitTotal[];
}

/** Forecasts made after one test each, and what came of them. */
export interface CheckedForecasts {
  student: Int32Array;
  /** How many springs are forecast, and how many come before an exit-free one. */
  reach: Int32Array;
  usual: Int32Array;
  /** How many of the springs have a known outcome, and 1 if the last of them is an exit. */
  followed: Int32Array;
  exited: Int32Array;
  // These have an entry for each forecast and horizon. A chance is of exit by that spring.
  grades: Int32Array;
  chances: Float64Array;
  baselines: Float64Array;
  /** By the reference alone. NaN without one. */
  references: Float64Array;
}

/** How many scores fell on each side of their 80% range. Each domain's counts. */
export type ScoreCoverage = Record<"below" | "within" | "above", number>;

export interface ExitTotal {
  students: number;
  observed: number;
  /** With its 80% range. */
  expected: Range;
  inside: boolean;
}

export interface CalibrationGroup {
  /** Forecasts whose outcome is known. */
  rows: number;
  /** The mean forecast, and the share that exited. */
  forecast: number;
  observed: Interval;
}

export interface GroupRecord {
  group: string;
  /** Null for a group too small to show. */
  calibration: CalibrationGroup | null;
  /** The share of calls that were right, at a threshold of one half. */
  right: Record<"model" | "baseline" | "nobodyExits", number> | null;
  /** Of exits, those given a chance under one half. Null where there are too few. */
  missedExits: Interval | null;
  /** Of stays, those given one half or more. */
  falseHopes: Interval | null;
}

export type Scored = Discrimination & { intervals: Skill };

export interface Horizon {
  years: number;
  /** For one past year: the spring after which the forecasts were made, and the one that they look to. */
  from: number | null;
  to: number | null;
  /** Forecasts whose outcome is known, and those whose student was lost on the way. */
  rows: number;
  censored: number;
  model: Scored;
  /** Logistic regressions on the last score and the grade. */
  baseline: Scored;
  /** The reference as it stands, with none of the files' past years. Null without one. */
  reference: Scored | null;
  /** What giving everyone no chance would score. */
  nobodyExits: Pick<Discrimination, "accuracy" | "brier">;
  /** Positive where the model is the better. */
  gain: Skill;
  /** By the forecast: 0-10%, 10-20% and so on. Empty groups are left out. */
  byChance: (CalibrationGroup & { from: number; to: number })[];
  /** By the grade of the spring that was forecast. Small groups are left out. */
  byGrade: (CalibrationGroup & { grade: number })[];
  byGroup: { column: string; groups: GroupRecord[] }[];
}

export interface TrackRecord {
  horizons: Horizon[];
  /** The horizons that could not be checked. */
  skipped: ({ years: number } & Unavailable)[];
}

/** Forecasts from the files as they stood after spring `from`. All but `horizons` is about the next spring, `to`. */
export interface PastYear {
  from: number;
  to: number;
  /** False if `to` was exit-free. */
  pooled: boolean;
  /** Without those that reach an exit-free spring, or that have too few exits or stays to score alone. */
  horizons: Horizon[];
  scores: ScoreCoverage;
  exits: ExitTotal;
  /** How many schools' exits were checked, and how many fell inside their 80% range. */
  schools: { checked: number; inside: number };
}

export type PooledRecord = TrackRecord & { scores: ScoreCoverage };

export interface Evaluation {
  /** That of the latest fit. */
  method: NonNullable<ModelOptions["method"]>;
  folds: number;
  reference: AboutReference | null;
  /** The record to go by: past years, wherever they can be tested. */
  verdictFrom: "pastYears" | "heldOutStudents";
  pastYears: PooledRecord & { byYear: PastYear[]; untested: ({ from: number } & Unavailable)[] };
  heldOutStudents: PooledRecord;
  heldOutYear: TrackRecord;
  notes: string[];
}

type Figures = Pick<Discrimination, "tpr" | "tnr" | "accuracy" | "auc">;

/** Fit, not forecast: each row's own score and outcome went into it. Means over draws, so counts are fractional. */
export type InSample = Discrimination & { sd: Figures };

export interface ResidualGroup {
  score: string;
  grade: number;
  tests: number;
  /** In residual SDs. */
  mean: Interval;
  /** The 10th, 50th and 90th percentiles. */
  quantiles: number[];
}

export interface ExitCount {
  by: "grade" | "year";
  value: number;
  tests: number;
  observed: number;
  /** With its 80% range. */
  simulated: Range;
}

/** After a test that met the rule, one that missed it when an earlier one had met it, or one that missed it. */
export interface ExitRate {
  after: "met" | "metBefore" | "missed";
  tests: number;
  exits: number;
}

export interface Learned {
  /** Counted in the springs that it learns from. Empty without a rule, or where meeting it is exit. */
  exitRates: ExitRate[];
  /** Springs whose scores stand apart, and have a mean of their own. */
  oddYears: number[];
  exitFreeYears: number[];
}

export interface ModelChecks {
  /** Null for the joint model alone. */
  learned: Learned | null;
  residuals: ResidualGroup[];
  exits: ExitCount[];
}

export interface Evidence {
  evaluation: Evaluation;
  inSample: InSample | Unavailable;
  checks: ModelChecks;
  /** The columns that students can be grouped by. */
  groupColumns: string[];
}

export interface LooScore {
  looic: number;
  looicSe: number;
  effectiveParameters: number;
  /** `largest` is null when no student's weights have a tail. `above` counts the students over the limit. */
  paretoK: { largest: number | null; limit: number; above: number };
  /** LOOIC less that of the best in its table. */
  difference: Total;
}

export interface ComparedModel extends LooScore {
  model: NonNullable<ModelOptions["model"]>;
  inSample: InSample;
  fit: InferredFit;
}

export interface GrowthChoice {
  model: NonNullable<ModelOptions["model"]>;
  shapes: (LooScore & { shape: "linear" | "quadratic"; growth: string })[];
  /** Linear, unless the quadratic is better by two standard errors. */
  preferred: "linear" | "quadratic";
}

export interface Comparison {
  models: ComparedModel[];
  growth: GrowthChoice | Unavailable;
  notes: string[];
}

export interface GroupTime {
  group: string;
  /** Null for a group too small to show, like all that follows. */
  students: number | null;
  /** In years. A part is null when it lies beyond the longest follow-up. */
  median: Record<keyof Interval, number | null> | null;
  stillClassified: { years: number; share: Interval }[];
}

/** Chances of exit within `years` of the first test, and their differences. It says nothing about cause. */
export interface Association {
  reference: string;
  compared: string;
  years: number;
  referenceChance: Interval;
  comparedChance: Interval;
  total: Interval;
  throughGrowth: Interval;
  rest: Interval;
}

export interface GroupComparison {
  column: string;
  from: "entry" | "firstTest";
  times: GroupTime[];
  association: { contrasts: Association[]; model: InferredFit["model"] } | Unavailable;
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
