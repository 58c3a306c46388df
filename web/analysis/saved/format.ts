// The saved model, which docs/saved-models.md describes. Released files must always open and give the same
// forecasts, so nothing here is taken from the engine's or the options' own lists.

import * as v from "valibot";
import { between, listOf, whole } from "../../base/shapes.ts";
import { LONGEST_CHAIN, MEMBER, REFERENCE, TABLE } from "./reference-format.ts";
import { SAVED_STANDARD } from "./saved-standard.ts";

export const FORMAT_NAME = "exitcast-model";
export const FORMAT_VERSION = 3;

const LARGEST = 1e12;

const number = between(-LARGEST, LARGEST);
const text = v.pipe(v.string(), v.maxLength(2000));
const grade = whole(0, 12);
const year = whole(1900, 2200);
const leads = listOf(between(-1, 1), 3);
const numbers = listOf(number, 120);

const part = v.union([
  v.strictObject({ variable: text, power: whole(1, 2) }),
  v.strictObject({ variable: text, equals: v.union([number, text]) }),
  v.strictObject({ variable: text, atLeast: number }),
]);

const terms = v.object({
  formula: text,
  columns: listOf(v.object({ name: text, parts: listOf(part, 60) }), 120, 1),
  intercepts: whole(0, 120),
  grades: v.nullable(listOf(grade, 13)),
  times: v.nullable(numbers),
  longestTime: v.nullable(number),
  flattening: between(0.01, 1000),
  pooledGrades: listOf(v.object({ grade, sharedWith: grade }), 13),
});

const covariance = v.object({
  logSds: listOf(between(-40, 40), 10),
  atanhPartialCorrelations: listOf(between(-40, 40), 45),
});

const draw = v.object({
  growth: listOf(numbers, 5),
  hazard: numbers,
  scoreTerm: numbers,
  link: numbers,
  residual: covariance,
  student: covariance,
  school: covariance,
  frailty: covariance,
});

const MOST_DRAWS = 4000;
const perDraw = listOf(numbers, MOST_DRAWS);

const variance = between(0, 1e6);
const share = between(0, 1);
const square = listOf(listOf(number, 140), 140);
const schoolRegressions = v.object({
  decisionEffect: between(-50, 50),
  decisionVariance: variance,
});
const combined = v.object({
  norms: listOf(
    listOf(
      v.nullable(v.object({ median: number, spread: between(1e-12, LARGEST), low: number, high: number })),
      13,
    ),
    6,
  ),
  rescaling: v.object({ evenSpread: share, tailBend: between(0, 10) }),
  newcomerOdds: v.nullable(v.object({ intercept: number, byScore: number, byGrade: number })),
  classLeads: v.object({ dated: leads, undated: leads }),
  exitFreeYears: listOf(year, 300),
  firstYear: v.optional(year),
  growthCovariance: square,
  transition: v.object({
    byGrowthTerm: listOf(numbers, 6),
    byPast: listOf(numbers, 6),
    logScatter: listOf(between(-5, 5), 4, 4),
    shares: v.object({ year: share, grade: share, school: share }),
  }),
  decision: v.nullable(
    v.object({
      byStanding: numbers,
      byHazardTerm: numbers,
      covariance: square,
      yearVariance: variance,
      schoolYearVariance: variance,
    }),
  ),
  /** In the order of the model's `schools`, and then that of any other school. */
  schools: listOf(schoolRegressions, 20_001, 1),
});

const FIT = v.object({
  format: v.literal(FORMAT_NAME),
  version: v.literal(FORMAT_VERSION),
  test: v.object({ name: text, scale: text }),
  standard: SAVED_STANDARD,
  simulated: v.boolean(),
  fittedOn: v.object({
    students: whole(0, LARGEST),
    firstYear: v.nullable(year),
    lastYear: v.nullable(year),
    lowestGrade: grade,
    usualFirstGrade: v.nullable(grade),
  }),
  scores: listOf(
    v.object({
      plausible: v.strictTuple([number, number]),
      step: between(0, LARGEST),
      offset: number,
      summaryWeight: number,
      typicalError: between(0, LARGEST),
    }),
    5,
    1,
  ),
  timeColumn: v.nullable(text),
  covariates: listOf(v.object({ name: text, levels: v.nullable(listOf(text, 50)) }), 120),
  supportedGrades: listOf(grade, 13),
  model: v.object({
    name: v.picklist(["m1", "m2", "m3", "m4", "m5", "growth"]),
    method: text,
    priors: v.picklist(["default", "study", "none"]),
    seed: whole(0, 2 ** 32),
    link: v.picklist(["logit", "cloglog"]),
    scoreTerm: v.picklist(["none", "first_score", "met_rule", "score"]),
    shared: v.picklist(["none", "intercept", "interceptAndSlope"]),
    randomSlopes: v.boolean(),
    curvedSlopes: v.boolean(),
    schoolEffects: v.boolean(),
    scoreCentre: number,
    growth: terms,
    hazard: v.nullable(terms),
  }),
  draws: listOf(draw, MOST_DRAWS, 1),
  schools: listOf(v.object({ name: text, effects: perDraw }), 20_000),
  otherSchools: perDraw,
  yearShifts: v.nullable(listOf(listOf(between(-50, 50), 5, 1), MOST_DRAWS)),
  combined: v.nullable(combined),
  publisher: v.optional(text),
});

const member = v.union([
  v.object({ ...MEMBER.entries, table: TABLE }),
  v.object({ ...MEMBER.entries, fit: FIT }),
]);

export const SAVED_MODEL = v.object({
  ...FIT.entries,
  /** With one, the rest is the district's own forecaster, which is pooled with it. */
  reference: v.optional(v.object({ ...REFERENCE.entries, members: listOf(member, LONGEST_CHAIN, 1) })),
  /** The district's choices for teachers. They are checked with all other settings. */
  settings: v.optional(v.looseObject({})),
});

export type SavedModel = v.InferOutput<typeof SAVED_MODEL>;
export type SavedFit = v.InferOutput<typeof FIT>;
export type SavedReference = NonNullable<SavedModel["reference"]>;
export type SavedRegressions = NonNullable<SavedModel["combined"]>;
export type SavedDraw = SavedModel["draws"][number];
export type SavedTerms = SavedModel["model"]["growth"];
