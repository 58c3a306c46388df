// What the evidence use cases return. Every interval here holds 90%.

import type { Cohort } from "../../cohort/cohort.ts";
import type { Cuts } from "../../cohort/cuts.ts";
import type { Interval, Skill, Total } from "../../engine/inference-calls.ts";
import type { Range } from "../../engine/values.ts";
import type { ModelOptions } from "../design/options.ts";
import type { InferredFit } from "../fit/results.ts";

export type { Interval };
export type Unavailable = { reason: string };

/** A way to divide students, which no model need use. */
export interface Grouping {
  column: string;
  levels: string[];
  /** By student id: an index into `levels`. */
  levelOf: Map<string, number>;
}

/** One fit with something held out: a share of the students, or all that came after a spring. */
export interface TrialInput {
  cohort: Cohort;
  cuts: Cuts | null;
  options: ModelOptions;
  heldOut: { fold: number; folds: number } | { after: number };
}

export type TrialResult = { forecasts: CheckedForecast[] } | Unavailable;

/** A forecast made after one test, and what came of it. The arrays have an entry per spring ahead. */
export interface CheckedForecast {
  student: string;
  grades: number[];
  /** Of exit by that spring. */
  chances: number[];
  baselines: number[];
  /** How many of the springs have a known outcome, and whether the last of them is an exit. */
  followed: number;
  exited: boolean;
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
  /** Of exits, those given a chance under one half. Null where there are too few. */
  missedExits: Interval | null;
  /** Of stays, those given one half or more. */
  falseHopes: Interval | null;
}

export type Scored = Discrimination & { intervals: Skill };

export interface Horizon {
  years: number;
  /** With a held-out year: the spring after which the forecasts were made, and the one that they look to. */
  from: number | null;
  to: number | null;
  /** Forecasts whose outcome is known, and those whose student was lost on the way. */
  rows: number;
  censored: number;
  model: Scored;
  /** Logistic regressions on the last score and the grade. */
  baseline: Scored;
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

export interface Evaluation {
  method: NonNullable<ModelOptions["method"]>;
  folds: number;
  heldOutStudents: TrackRecord;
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

export interface ModelChecks {
  residuals: ResidualGroup[];
  exits: ExitCount[];
}

export interface Evidence {
  evaluation: Evaluation;
  inSample: InSample | Unavailable;
  checks: ModelChecks;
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
