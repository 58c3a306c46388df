// What a test's definition lacks and the files can tell: its levels' cuts, and the links between its scales.

import { indices } from "../../base/arrays.ts";
import { listed } from "../../base/wording.ts";
import { type Cohort, LAST_GRADE, PARTS } from "../../cohort/cohort.ts";
import { type Results, resultsOf } from "../../cohort/measures.ts";
import type { Engine } from "../../engine/engine.ts";
import { FROM_LEVELS } from "../../standards/cuts.ts";
import { changesOf, inTenths, ladderOf, newStandardsOf, scoreForLevel } from "../../standards/ladders.ts";
import { linkInto, scaleAt } from "../../standards/scales.ts";
import {
  type CutTable,
  type Link,
  levelsOf,
  type ScoreName,
  type TestDefinition,
} from "../../standards/test-definition.ts";
import { across, countLevels, isClosed, type LevelCounts } from "./bracket.ts";

const BY_LEVELS = "Estimated from the levels on both scales in your files";
const BY_SPREAD = "Estimated by matching each grade's scores in the springs on either side";
// An estimate from fewer tests would be poor, and in a saved model would all but give their scores.
const FEWEST_ON_A_SIDE = 5;
const FEWEST_TO_MATCH = 10;
// In SDs of a grade's scores. Matching takes two springs' students to be alike, which they are only roughly.
const ERROR_BY_LEVELS = 0.05;
const USUAL_DIFFERENCE_OF_SPRINGS = 0.15;

const GRADES = indices(LAST_GRADE + 1);

type Column = Results & { of: ScoreName };

function columnsOf(cohort: Cohort): Column[] {
  return (["score", ...PARTS] as const).flatMap((of) => {
    const results = resultsOf(cohort, of);
    return results ? { ...results, of } : [];
  });
}

export function completeTest(engine: Engine, cohort: Cohort): Cohort {
  // Without an overall score every level decides, so each cut is estimated when the standard is resolved.
  if (!resultsOf(cohort, "score")) return cohort;
  const columns = columnsOf(cohort);
  let test = withLevelsShown(cohort, columns);
  for (const column of columns)
    test = { ...test, cuts: [...(test.cuts ?? []), ...estimateTables(cohort, test, column)] };
  const scales = test.scales?.map((scale, at) => {
    const given = scale.links ?? [];
    const lacking = at === 0 ? [] : columns.filter(({ of }) => !given.some((link) => link.of === of));
    const estimated = lacking.flatMap(
      (column) => linkByLevels(test, column.of, scale.from) ?? linkBySpread(engine, cohort, column, at) ?? [],
    );
    return { ...scale, links: [...given, ...estimated] };
  });
  return { ...cohort, standard: { ...test, ...(scales && { scales }) } };
}

/** A test without a definition has the levels that the files show. */
function withLevelsShown({ standard: test, grade }: Cohort, columns: Column[]): TestDefinition {
  if (test.levels) return test;
  const shown = new Set<number>();
  for (const { hasReportedLevels, reportedLevelAt } of columns) {
    for (let row = 0; hasReportedLevels && row < grade.length; row++)
      if (reportedLevelAt(row) > 0) shown.add(reportedLevelAt(row));
  }
  if (shown.size === 0) return test;
  const step = [...shown].every(Number.isInteger) ? 1 : 0.1;
  return { ...test, levels: { highest: Math.max(2, Math.ceil(Math.max(...shown))), step } };
}

/** A table for each period that has no published one. */
function estimateTables(cohort: Cohort, test: TestDefinition, { of, hasReportedLevels }: Column): CutTable[] {
  const { highest, step } = levelsOf(test, of) ?? {};
  if (!hasReportedLevels || !highest) return [];
  const { year } = cohort;
  const starts = [0, ...(year ? changesOf(test) : [])];
  const counts = countLevels(
    cohort,
    of,
    starts.map((from) => ({ from })),
  );
  const stride = step === 1 ? 1 : 0.5;
  const levels = indices((highest - 1) / stride).map((at) => inTenths(1 + (at + 1) * stride));
  return starts.flatMap((from, period) => {
    const spring = year ? Math.max(from, 1) : null;
    const found = GRADES.map((one) =>
      ladderOf(test, of, one, spring)?.isEstimate === false
        ? []
        : levels.map((level) => cutShownBy(counts[period][one], level)),
    );
    // Parts that share the overall's scale are like it in shape, which fills the levels and grades that few reach.
    const likeOverall = (one: number) =>
      levels.map((level) =>
        of !== "score" && test.overallWeights
          ? scoreForLevel(ladderOf(test, "score", one, spring), level)
          : Number.NaN,
      );
    const offsets = found.map((cuts, one) =>
      filledFromNearest(likeOverall(one).map((cut, at) => cuts[at] - cut)),
    );
    const offsetsByLevel = levels.map((_, at) => filledFromNearest(offsets.map((own) => own[at])));
    return found
      .flatMap((cuts, one): CutTable[] => {
        const filled = cuts.map((cut, at) =>
          Number.isNaN(cut) ? likeOverall(one)[at] + offsetsByLevel[at][one] : cut,
        );
        const known = indices(filled.length).filter((at) => !Number.isNaN(filled[at]));
        if (known.length === 0) return [];
        const rows = [
          {
            grades: [one, one] as [number, number],
            cuts: known.map((at) => filled[at]).sort((a, b) => a - b),
          },
        ];
        return [
          { of, from, source: FROM_LEVELS, estimated: true, levels: known.map((at) => levels[at]), rows },
        ];
      })
      .reduce(joinTables, []);
  });
}

/** Grades with cuts for the same levels share a table. */
function joinTables(tables: CutTable[], next: CutTable): CutTable[] {
  const same = tables.find(({ levels }) => levels.join() === next.levels.join());
  same?.rows.push(...next.rows);
  return same ? tables : [...tables, next];
}

function cutShownBy(counts: LevelCounts, level: number): number {
  const [below, reached] = [counts.misplacedBy(-Infinity, level), counts.misplacedBy(Infinity, level)];
  if (Math.min(below, reached) < FEWEST_ON_A_SIDE) return Number.NaN;
  const bracket = counts.bracket(level);
  return isClosed(bracket) ? across(bracket) : Number.NaN;
}

function nearestKnown<Value>(
  values: Value[],
  at: number,
  isKnown: (value: Value) => boolean,
): Value | undefined {
  return indices(values.length)
    .filter((other) => isKnown(values[other]))
    .sort((a, b) => Math.abs(a - at) - Math.abs(b - at))
    .map((other) => values[other])[0];
}

function filledFromNearest(values: number[]): number[] {
  return values.map((_, at) => nearestKnown(values, at, (value) => !Number.isNaN(value)) ?? Number.NaN);
}

type Knots = { before: number[]; after: number[] };

/** A grade without knots of its own takes the nearest grade's. */
function linkOf(of: ScoreName, source: string, error: number, byGrade: Knots[]): Link | undefined {
  const rows = GRADES.flatMap((grade) => {
    const knots = nearestKnown(byGrade, grade, ({ before }) => before.length > 1);
    return knots ? { grades: [grade, grade] as [number, number], ...knots } : [];
  });
  return rows.length > 0 ? { of, source, error, rows } : undefined;
}

function risingPairs(before: number[], after: number[]): Knots {
  const knots: Knots = { before: [], after: [] };
  before.forEach((score, at) => {
    if (!(score > (knots.before.at(-1) ?? -Infinity) && after[at] > (knots.after.at(-1) ?? -Infinity)))
      return;
    knots.before.push(score);
    knots.after.push(after[at]);
  });
  return knots;
}

/** Where a level means the same on both scales, so do its two cuts. */
function linkByLevels(test: TestDefinition, of: ScoreName, from: number): Link | undefined {
  const hasOwnTable = test.cuts?.some((table) => table.of === of && table.from === from);
  if (!hasOwnTable || newStandardsOf(test).includes(from)) return undefined;
  const byGrade = GRADES.map((grade) => {
    const [before, after] = [from - 1, from].map((spring) => ladderOf(test, of, grade, spring));
    const levels = before?.levels.filter((level) => level > 1 && Number.isInteger(2 * level)) ?? [];
    const [old, fresh] = [before, after].map((ladder) => levels.map((level) => scoreForLevel(ladder, level)));
    return risingPairs(old, fresh);
  });
  return linkOf(of, BY_LEVELS, ERROR_BY_LEVELS, byGrade);
}

/** Equipercentile linking at the quartiles and the median, between the nearest springs on the two scales. */
function linkBySpread(
  engine: Engine,
  cohort: Cohort,
  { of, scoreAt }: Column,
  scale: number,
): Link | undefined {
  const { standard, coverage, year, grade } = cohort;
  const springs = [
    coverage.years.findLast((spring) => scaleAt(standard, spring) === scale - 1),
    coverage.years.find((spring) => scaleAt(standard, spring) === scale),
  ];
  if (!year || springs.includes(undefined)) return undefined;
  const sides = springs.map((spring) => {
    const own = new Float64Array(year).map((tested, row) => (tested === spring ? scoreAt(row) : Number.NaN));
    const tests = GRADES.map(() => 0);
    own.forEach((value, row) => {
      if (!Number.isNaN(value)) tests[grade[row]]++;
    });
    const quartiles = engine.quantilesByGroup({
      values: own,
      group: grade,
      groups: GRADES.length,
      probabilities: [0.25, 0.5, 0.75],
    });
    return { tests, at: (one: number, quartile: number) => quartiles.values[3 * one + quartile] };
  });
  const matched = GRADES.filter((one) => sides.every(({ tests }) => tests[one] >= FEWEST_TO_MATCH));
  // One grade's spread is too unsure, so all grades share a slope.
  const spreads = sides.map(
    ({ at }) => matched.reduce((sum, one) => sum + at(one, 2) - at(one, 0), 0) / matched.length,
  );
  const byGrade = GRADES.map((one) => {
    const [before, after] = sides.map(({ at }, side) => {
      const centre = (at(one, 0) + at(one, 1) + at(one, 2)) / 3;
      return matched.includes(one) ? [centre - spreads[side], centre + spreads[side]] : [];
    });
    return risingPairs(before, after);
  });
  const sampling =
    matched.reduce((sum, one) => sum + 1 / sides[0].tests[one] + 1 / sides[1].tests[one], 0) / matched.length;
  return linkOf(of, BY_SPREAD, Math.sqrt(USUAL_DIFFERENCE_OF_SPRINGS ** 2 + sampling), byGrade);
}

/** The scales that the cohort's tests are on, other than the first, with the spring in which each begins. */
function changesWithin({ standard, coverage: { years } }: Cohort): { scale: number; from: number }[] {
  const [first, last] = [years[0], years.at(-1)].map((spring) => scaleAt(standard, spring));
  return indices(last + 1, first + 1).map((scale) => ({ scale, from: standard.scales?.[scale].from ?? 0 }));
}

/** The largest standard error of the estimated links that these scores pass through, in SDs of a grade's scores. */
export function linkErrorOf(cohort: Cohort, scores: ScoreName[]): number {
  const errors = changesWithin(cohort).flatMap(({ scale }) =>
    scores.map((of) => linkInto(cohort.standard, scale, of)?.error ?? 0),
  );
  return Math.max(0, ...errors);
}

export function linkNotes(cohort: Cohort): string[] {
  return changesWithin(cohort).map(({ scale, from }) => {
    const changed = `The test's scale changed in spring ${from}.`;
    const overall = linkInto(cohort.standard, scale, "score");
    if (!overall)
      return `${changed} The files have too few tests on both sides of it to link the scales, so scores on the other scale are shown but not used.`;
    const estimated = PARTS.filter(
      (part) => cohort.parts[part] && linkInto(cohort.standard, scale, part)?.error,
    );
    return [
      changed,
      overall.error
        ? `No table links the scales, so the link is an estimate (${overall.source.toLowerCase()}), and ranges are wider for it.`
        : `All years are used, linked by ${overall.source}.`,
      !overall.error &&
        estimated.length > 0 &&
        `The links for ${listed(estimated)} are estimates from your files.`,
      "Scores are shown as they were reported.",
    ]
      .filter(Boolean)
      .join(" ");
  });
}
