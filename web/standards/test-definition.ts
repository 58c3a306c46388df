// All that Exitcast knows about a test, as data. docs/reference.md describes it, and users write it by hand.

import * as v from "valibot";
import { between, listOf, whole } from "../base/shapes.ts";

/** The four domains, in the order in which a profile is written. */
export const DOMAINS = ["listening", "speaking", "reading", "writing"] as const;
export type Domain = (typeof DOMAINS)[number];

/** What a test may report beside its overall score: the domains, and composites of two of them. */
export const PARTS = [...DOMAINS, "literacy", "oral", "written"] as const;
export type Part = (typeof PARTS)[number];

export const LAST_GRADE = 12;

const rises = (values: number[]): boolean => values.every((value, at) => at === 0 || value >= values[at - 1]);
const rising = <Item extends v.GenericSchema<number>>(item: Item, most: number, fewest = 1) =>
  v.pipe(
    listOf(item, most, fewest),
    v.check((values) => rises(values), "The numbers must rise"),
  );

const text = v.pipe(v.string(), v.maxLength(500));
const score = between(-1e9, 1e9);
const level = between(1, 9);
const spring = whole(0, 2200);
const span = (end: v.GenericSchema<number>) =>
  v.pipe(
    v.strictTuple([end, end]),
    v.check((ends) => rises(ends), "The lower end comes first"),
  );
/** The first and the last. Kindergarten is 0. */
const grades = span(whole(0, LAST_GRADE));
/** `score` is the overall score. */
const scoreName = v.picklist(["score", ...PARTS]);

const condition = v.pipe(
  v.strictObject({
    of: listOf(scoreName, DOMAINS.length, 1),
    level,
    /** How many of them must reach the level. Without it, all. */
    count: v.optional(whole(1, DOMAINS.length)),
  }),
  v.check(({ of, count = 0 }) => count <= of.length, "The count is more than the scores that are named"),
);

const route = v.strictObject({
  conditions: listOf(condition, 8, 1),
  grades: v.optional(grades),
  /** The first and the last spring in which it holds. */
  from: v.optional(spring),
  until: v.optional(spring),
});

/** What a student must reach to exit: every condition of any one route. */
export const REQUIREMENT = v.strictObject({
  id: v.optional(text),
  name: v.optional(text),
  /** The postal code of the state whose files get it by default. A preset without one is its test's default. */
  state: v.optional(text),
  routes: listOf(route, 16, 1),
  /** By these, staff may exit a student who meets no route. */
  staffRoutes: v.optional(listOf(route, 16, 1)),
  /** A short way to write one of them, on the overall level alone. */
  staffDecideFrom: v.optional(v.strictObject({ level, grades: v.optional(grades) })),
  /** What the rule leaves to people. */
  caveat: v.optional(text),
  source: v.optional(text),
  /** The latest spring for which the source is known to speak. */
  asOf: v.optional(spring),
});

const levels = v.strictObject({
  highest: whole(2, 9),
  step: v.picklist([1, 0.1]),
  /** Of the whole levels, from 1. */
  names: v.optional(listOf(text, 9, 1)),
  /** Other spellings in files, in lower case and without spaces or punctuation. */
  words: v.optional(v.record(text, level)),
});

/** The lowest score of each of `levels`, on the scale of the spring `from`. It holds until the score's next table. */
const cutTable = v.pipe(
  v.strictObject({
    of: scoreName,
    from: v.optional(spring),
    source: text,
    estimated: v.optional(v.boolean()),
    levels: rising(level, 90),
    /** Of the cuts between those that are listed. Without it they are rounded up. */
    rounding: v.optional(v.literal("nearest")),
    rows: listOf(
      v.strictObject({ grades, cuts: rising(score, 90), note: v.optional(text) }),
      LAST_GRADE + 1,
      1,
    ),
  }),
  v.check(
    (table) => table.rows.every(({ cuts }) => cuts.length === table.levels.length),
    "Each row needs a cut for each level",
  ),
);

/** Scores that mean the same before and after a change of scale. */
const link = v.strictObject({
  of: scoreName,
  source: text,
  /** For an estimate: its standard error, in standard deviations of a grade's scores. */
  error: v.optional(between(0, 10)),
  rows: listOf(
    v.pipe(
      // A lone number stands for itself and the whole numbers that follow it.
      v.strictObject({
        grades,
        before: rising(score, 5000, 2),
        after: v.union([score, rising(score, 5000)]),
      }),
      v.check(
        ({ before, after }) =>
          before[0] < before[before.length - 1] &&
          (typeof after === "number" ||
            (after.length === before.length && new Set(after).size === after.length)),
        "Each score before needs a score of its own after",
      ),
    ),
    LAST_GRADE + 1,
    1,
  ),
});

const scale = v.strictObject({
  from: spring,
  name: text,
  /** The levels were set afresh, so that a level does not mean the same on both scales. */
  resetsLevels: v.optional(v.boolean()),
  /** To the scale before. */
  links: v.optional(listOf(link, PARTS.length + 1)),
});

const weight = between(0, 100);
const weights = v.strictObject({ listening: weight, speaking: weight, reading: weight, writing: weight });

/** It is on the levels of the domains that are named and not exempt. */
const bandCondition = v.strictObject({
  of: listOf(v.picklist(DOMAINS), DOMAINS.length, 1),
  level,
  count: v.optional(whole(1, DOMAINS.length)),
  /** With these, it is the weighted mean of the levels that must reach the level. */
  weights: v.optional(weights),
  /** For forecasts of such a mean: what that of the scores must reach, where each level's scores span one unit. */
  onScores: v.optional(between(0, 10)),
});

/** A saved model holds these too. */
export const DEFINITION_FIELDS = {
  id: text,
  name: text,
  /** What a column of test names, or a header, may call it. */
  knownAs: v.optional(listOf(text, 20, 1)),
  /** The names of its screeners and of its alternate form, whose rows are left out. */
  screeners: v.optional(listOf(text, 20, 1)),
  alternates: v.optional(listOf(text, 20, 1)),
  /** With `domains` there is no overall score. What is left out of its `bands`, `rule` and `levels` is the default test's. */
  judgedBy: v.picklist(["overall", "domains"]),
  /** Four domain scores are taken for this test's when nothing says otherwise. */
  isDefault: v.optional(v.boolean()),
  range: v.optional(span(score)),
  /** Scores that only the test's screener or alternate form gives. */
  foreignRange: v.optional(span(score)),
  levels: v.optional(levels),
  /** Where the four domains' levels are not like the overall's. */
  domainLevels: v.optional(levels),
  /** Where the overall score is a weighted mean of the domains, which then share its scale. */
  overallWeights: v.optional(weights),
  /** The statuses of a test that is judged by domains, from the lowest. A profile has the highest that it meets. */
  bands: v.optional(listOf(v.strictObject({ name: text, conditions: listOf(bandCondition, 8) }), 9, 2)),
  /**
   * What reports call the bands, where they are the test's overall levels. The files' own then correct their
   * conditions, and a domain may be rated without a score.
   */
  rating: v.optional(text),
  /** Learned with them: for each mean of the domains' levels, in quarters from 1, how many levels their scores lie above the middle. */
  scoresAboveMiddle: v.optional(listOf(between(-3, 3), 33, 1)),
  /** The exit rule in force. A test has its own where no state changes it. */
  rule: v.optional(REQUIREMENT),
  /** For a test whose reported level decides exit, and follows from more than its overall score. */
  exitLevel: v.optional(level),
  gradesSharingCuts: v.optional(grades),
  /** Presets. */
  rules: v.optional(listOf(REQUIREMENT, 100, 1)),
  cuts: v.optional(listOf(cutTable, 200)),
  /** The oldest first. */
  scales: v.optional(listOf(scale, 20, 1)),
};

export type TestDefinition = v.InferOutput<v.StrictObjectSchema<typeof DEFINITION_FIELDS, undefined>>;
export type Requirement = v.InferOutput<typeof REQUIREMENT>;
export type Route = Requirement["routes"][number];
export type Condition = Route["conditions"][number];
export type Band = NonNullable<TestDefinition["bands"]>[number];
export type ScoreName = v.InferOutput<typeof scoreName>;
export type Levels = v.InferOutput<typeof levels>;
export type CutTable = v.InferOutput<typeof cutTable>;
export type Link = v.InferOutput<typeof link>;

export function isForGrade({ grades }: { grades?: [number, number] }, grade: number): boolean {
  return !grades || (grade >= grades[0] && grade <= grades[1]);
}

export function levelsOf(
  { levels, domainLevels }: Pick<TestDefinition, "levels" | "domainLevels">,
  of: ScoreName,
): Levels | undefined {
  return (DOMAINS.some((domain) => domain === of) && domainLevels) || levels;
}
