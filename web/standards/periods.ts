// The springs between changes of a standard, and the cuts that decide exit in them.

import { distinctSorted, indices } from "../base/arrays.ts";
import { type Cut, holdsIn, INTERPOLATED, type Span, type Spring } from "./cuts.ts";
import { kindOf } from "./kinds.ts";
import { changesOf, ladderOf, patchesOf, scoreForLevel } from "./ladders.ts";
import { overallLevelOf } from "./requirement.ts";
import { exitCutOf, judgedMeasuresOf, routesOf, type Standard } from "./standard.ts";
import { LAST_GRADE, levelsOf, type ScoreName } from "./test-definition.ts";
import { ruleInForce } from "./what-if.ts";

export interface Period extends Span {
  /** One that stands for them all. Null where the tests have no years. */
  spring: number | null;
}

/** The earliest first. Tests without years have one. */
export function periodsOf(standard: Standard, isDated = true): Period[] {
  if (!isDated) return [{ spring: null }];
  const spans: Span[] = [
    ...(standard.cuts ?? []),
    ...(standard.patches ?? []),
    ...(ruleInForce(standard)?.routes ?? []),
  ];
  const changes = distinctSorted([
    ...changesOf(standard),
    ...spans.flatMap(({ from = 0, until = -1 }) => [from, until + 1]),
  ]).filter((spring) => spring > 1 && spring < Infinity);
  return [undefined, ...changes].map((from, at) => ({
    ...(from && { from }),
    ...(at < changes.length && { until: changes[at] - 1 }),
    spring: from ?? 1,
  }));
}

/** An index into `periods`. Without a spring, the latest. */
export function periodAt(periods: Span[], spring: Spring): number {
  let period = periods.length - 1;
  while (period > 0 && (spring ?? Infinity) < Number(periods[period].from)) period--;
  return period;
}

/** Every level of a domain bears on a profile's status. Of an overall score, only the level that exits decides anything. */
export function decidingLevelsOf(standard: Standard, of: ScoreName, grade: number, spring: Spring): number[] {
  if (of !== "score") return indices(Number(levelsOf(standard, of)?.highest) + 1, 2);
  const level = overallLevelOf(routesOf(standard, grade, spring));
  return level > 0 ? [level] : [];
}

/** Those that are known, by grade and then by measure. */
export function decidingCutsOf(standard: Standard, spring: Spring): Cut[] {
  const ofLevels = (of: ScoreName, grade: number): Cut[] => {
    const [ladder, patches] = [ladderOf(standard, of, grade, spring), patchesOf(standard, of, grade, spring)];
    return decidingLevelsOf(standard, of, grade, spring).map((level) => {
      const sources = [...(ladder?.sources ?? []), ...(Number.isInteger(level) ? [] : [INTERPOLATED])];
      const own = { of, grade, level, score: scoreForLevel(ladder, level), source: sources.join("; ") };
      return patches.findLast((cut) => cut.level === level) ?? own;
    });
  };
  return indices(LAST_GRADE + 1)
    .flatMap((grade) => [
      ...judgedMeasuresOf(standard).flatMap(
        (of) => exitCutOf(standard, of, grade, spring) ?? ofLevels(of, grade),
      ),
      ...[exitCutOf(standard, "score2", grade, spring) ?? []].flat(),
    ])
    .filter(({ score }) => Number.isFinite(score));
}

/** Whether these are all that the grade needs. */
/** Those that each modeled domain needs a cut for. */
export function domainLevelsOf(standard: Standard): number[] {
  return kindOf(standard)
    .domains.slice(0, 1)
    .flatMap((domain) => decidingLevelsOf(standard, domain, 0, null));
}

export function coversGrade(standard: Standard, { cuts, spring }: CutPeriod, grade: number): boolean {
  return judgedMeasuresOf(standard).every(
    (of) =>
      cuts.filter((cut) => cut.of === of && cut.grade === grade).length >=
      Math.max(1, decidingLevelsOf(standard, of, grade, spring).length),
  );
}

export interface CutPeriod extends Period {
  cuts: Cut[];
}

/** From the spring `first` to the spring `last`. Periods with the same cuts are joined. */
export function cutPeriodsOf(standard: Standard, springs: [first: number, last: number] | null): CutPeriod[] {
  const joined: CutPeriod[] = [];
  const keyOf = (cuts: Cut[]) =>
    cuts.map(({ of, grade, score, onScaleOf }) => [of, grade, score, onScaleOf]).join();
  for (const period of periodsWithin(standard, springs)) {
    const [cuts, before] = [decidingCutsOf(standard, period.spring), joined.at(-1)];
    if (before && keyOf(before.cuts) === keyOf(cuts)) before.until = period.until;
    else joined.push({ ...period, cuts });
  }
  return joined;
}

export function periodsWithin(standard: Standard, springs: [first: number, last: number] | null): Period[] {
  return periodsOf(standard, springs !== null).filter(
    (period) =>
      !springs ||
      holdsIn(period, springs[0]) ||
      holdsIn({ from: springs[0], until: springs[1] }, period.spring),
  );
}
