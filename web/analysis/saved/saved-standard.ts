// The standard as a model saves it, and as earlier formats did.

import * as v from "valibot";
import { SMALLEST_GROUP } from "../../base/privacy.ts";
import { between, listOf, whole } from "../../base/shapes.ts";
import type { Cohort } from "../../cohort/cohort.ts";
import { countByGrade } from "../../cohort/students.ts";
import { type Cut, FROM_EXITS, FROM_LEVELS, INTERPOLATED, TYPED_IN } from "../../standards/cuts.ts";
import { unevennessIn, withCutsAsLevels } from "../../standards/cuts-as-levels.ts";
import { BUILT_IN_TESTS, undefinedTest, withProfileDefaults } from "../../standards/known-tests.ts";
import { changesOf, ladderOf, scoreForLevel } from "../../standards/ladders.ts";
import { decidingLevelsOf, periodsWithin } from "../../standards/periods.ts";
import { patched, type Standard } from "../../standards/standard.ts";
import { DEFINITION_FIELDS, DOMAINS, LAST_GRADE, REQUIREMENT } from "../../standards/test-definition.ts";
import type { FittedModel } from "../fit/results.ts";

const SUPPLIED = "Supplied by whoever saved the model";

const [number, weight, grade, spring] = [
  between(-1e12, 1e12),
  between(0, 1e12),
  whole(0, LAST_GRADE),
  whole(0, 2200),
];
const text = v.pipe(v.string(), v.maxLength(2000));

const composite = v.object({
  weights: v.pipe(
    v.object({ listening: weight, speaking: weight, reading: weight, writing: weight }),
    v.check((weights) => Object.values(weights).some(Boolean)),
  ),
  cut: number,
  minimumLevel: whole(1, 9),
});

const STANDARD = v.object({
  ...DEFINITION_FIELDS,
  patches: v.optional(
    listOf(
      v.object({
        of: v.picklist(["score", "score2", ...DOMAINS]),
        grade,
        level: v.optional(between(1, 9)),
        score: v.nullable(number),
        from: v.optional(spring),
        until: v.optional(spring),
        onScaleOf: v.optional(spring),
        source: text,
      }),
      12_000,
    ),
  ),
  domainGaps: v.optional(
    v.object({
      byGrade: v.pipe(v.array(v.pipe(v.array(number), v.length(DOMAINS.length))), v.length(LAST_GRADE + 1)),
      sd: weight,
    }),
  ),
  secondTest: v.optional(v.object({ name: text, grades: listOf(grade, LAST_GRADE + 1) })),
  whatIf: v.optional(
    v.object({
      rule: v.optional(v.object({ ...REQUIREMENT.entries, from: spring })),
      composite: v.optional(composite),
    }),
  ),
});

// The inferred type is too deep for a program that uses the package to compile.
export const SAVED_STANDARD: v.GenericSchema<unknown, Standard> = v.pipe(
  STANDARD,
  v.transform((standard): Standard => withProfileDefaults(standard)),
);

/** Without what could point to a student: brackets are actual scores, and a source may be a file's path. */
export function standardToSave({ observed: { cohort, rule }, specification }: FittedModel): Standard {
  const { rules: _, patches = [], ...standard } = cohort.standard;
  const tests = countByGrade(cohort);
  const known = [
    FROM_LEVELS,
    FROM_EXITS,
    TYPED_IN,
    INTERPOLATED,
    ...(standard.cuts ?? []).flatMap(({ source }) => source.split("; ")),
  ];
  const sourceOf = (source: string) =>
    [...new Set(source.split("; ").map((part) => (known.includes(part) ? part : SUPPLIED)))].join("; ");
  const found = [...((!rule && specification.rule?.periods[0].cuts) || [])].map(
    ([grade, [score]]): Cut => ({
      of: "score",
      grade,
      score,
      onScaleOf: commonSpringOf(cohort),
      source: FROM_EXITS,
    }),
  );
  // A cut that was estimated from a handful of tests all but gives their scores.
  const safe = [...patches, ...found].filter(
    ({ grade, bracket, source }) =>
      (!bracket && source !== FROM_EXITS) || (tests[grade] ?? 0) >= SMALLEST_GROUP,
  );
  return patched(
    standard,
    safe.map(({ bracket: _, ...cut }) => ({ ...cut, source: sourceOf(cut.source) })),
  );
}

function commonSpringOf({ standard, test }: Pick<Cohort, "standard" | "test">): number | undefined {
  return standard.scales?.find(({ name }) => name === test.scale)?.from;
}

/** The model's rule and cuts, on whatever else the files have completed. */
export function withSavedRule(cohort: Cohort, { rule, bands, patches, whatIf }: Standard): Cohort {
  return { ...cohort, standard: { ...cohort.standard, rule, bands, patches, whatIf } };
}

const earlierCuts = v.variant("kind", [
  v.object({
    kind: v.literal("score"),
    source: text,
    rows: listOf(v.object({ grade, cut: number, secondCut: v.nullable(number) }), 13),
    requirement: v.optional(REQUIREMENT),
    whatIfFrom: v.optional(spring),
  }),
  v.object({
    kind: v.literal("domains"),
    rows: listOf(
      v.object({
        grade,
        domain: v.picklist(DOMAINS),
        lowestScores: v.strictTuple([number, number, number, number]),
        source: text,
      }),
      52,
    ),
    composite: v.nullable(composite),
  }),
]);

/** Format 2 kept the definition apart from whole tables of cuts, each with the spring before which it held. Format 1 had no definition. */
const FORMAT_2 = v.object({
  test: v.object({ name: text, scale: text }),
  fittedOn: v.object({ lastYear: v.nullable(spring) }),
  definition: v.nullable(v.strictObject(DEFINITION_FIELDS)),
  cuts: v.nullable(earlierCuts),
  earlierCuts: listOf(v.object({ before: spring, cuts: earlierCuts }), 50),
});

type EarlierCuts = v.InferOutput<typeof earlierCuts>;

function cutsIn(table: EarlierCuts): Cut[] {
  if (table.kind === "domains") {
    return table.rows.flatMap(({ grade, domain: of, lowestScores, source }) =>
      lowestScores.map((score, at) => ({ of, grade, level: at + 2, score, source })),
    );
  }
  const { rows, source } = table;
  return rows.flatMap(({ grade, cut, secondCut }): Cut[] => [
    { of: "score", grade, score: cut, source },
    ...(secondCut === null ? [] : [{ of: "score2" as const, grade, score: secondCut, source }]),
  ]);
}

/** Format 2 held a supposed rule as the real one's later routes. */
function rulesIn(table: EarlierCuts | null): Pick<Standard, "rule" | "whatIf"> {
  if (table?.kind === "domains") return table.composite ? { whatIf: { composite: table.composite } } : {};
  const { requirement: rule, whatIfFrom: from } = table ?? {};
  if (!rule || !from) return rule ? { rule } : {};
  const [real, supposed] = [true, false].map((isReal) =>
    rule.routes.filter(({ until = Infinity }) => until < from === isReal),
  );
  return {
    rule: { routes: real.map(({ until, ...route }) => (until === from - 1 ? route : { ...route, until })) },
    whatIf: {
      rule: {
        from,
        routes: supposed.map((route) => (route.from === from ? { ...route, from: undefined } : route)),
      },
    },
  };
}

/** Undefined if the model is damaged. */
export function standardOfFormat2(json: unknown): Standard | undefined {
  if (!v.is(FORMAT_2, json)) return undefined;
  const { test, fittedOn, definition, cuts, earlierCuts: earlier } = json;
  const known = BUILT_IN_TESTS.find(({ name }) => name === test.name);
  const { rules: _, ...base } =
    definition ?? known ?? undefinedTest(test.name, cuts?.kind === "domains" ? "domains" : "overall");
  const standard: Standard = { ...withProfileDefaults(base), ...rulesIn(cuts) };
  if (!cuts) return standard;
  // Format 1 knew no change of scale or levels, so its cuts are those of the springs that it was fitted to.
  const [fitted] = periodsWithin(standard, fittedOn.lastYear ? [fittedOn.lastYear, fittedOn.lastYear] : null);
  if (
    !definition &&
    changesOf(standard).length > 0 &&
    unevennessIn(standard, cutsIn(cuts), fitted) < Infinity
  )
    return withCutsAsLevels(standard, cutsIn(cuts), fitted);

  const patches = [...earlier, { before: undefined, cuts }].flatMap(({ before, cuts: table }, at) => {
    const [from, until] = [earlier[at - 1]?.before, before && before - 1];
    if (!standard.rule) {
      const onScaleOf = test.scale ? (from ?? until ?? commonSpringOf({ standard, test })) : undefined;
      return cutsIn(table).map((cut) => ({ ...cut, from, until, onScaleOf }));
    }
    // Under a rule in levels, a cut is a patch only where it differs from the definition's, and only on its own scale.
    const spring = from ?? until ?? fittedOn.lastYear;
    const own = standard.scales && periodsWithin(standard, spring ? [spring, spring] : null)[0];
    return cutsIn(table).flatMap((cut): Cut | Cut[] => {
      if (cut.of === "score2") return { ...cut, from, until };
      const level = cut.level ?? decidingLevelsOf(standard, cut.of, cut.grade, spring).at(0) ?? Number.NaN;
      const isSame = scoreForLevel(ladderOf(standard, cut.of, cut.grade, spring), level) === cut.score;
      return isSame
        ? []
        : { ...cut, level: level || undefined, from: from ?? own?.from, until: until ?? own?.until };
    });
  });
  return patched(standard, patches);
}
