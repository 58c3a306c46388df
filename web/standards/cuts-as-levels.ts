// Cuts that carry no date, for a test whose scale has changed. Those that were made from a level show their springs
// by being that level in every grade.

import type { Cut } from "./cuts.ts";
import { ladderOf, levelOfScore } from "./ladders.ts";
import type { Period } from "./periods.ts";
import { patched, type Standard } from "./standard.ts";
import { LAST_GRADE, type Route } from "./test-definition.ts";

const FEWEST_GRADES = 3;

const isOverall = ({ of }: Cut): boolean => of === "score";

function levelsIn(standard: Standard, cuts: Cut[], { spring }: Period): number[] {
  return cuts.map(({ grade, score }) =>
    levelOfScore(ladderOf(standard, "score", grade, spring), Number(score)),
  );
}

/** The mean distance of the cuts' levels from their median. Infinite where that cannot be told. */
export function unevennessIn(standard: Standard, cuts: Cut[], period: Period): number {
  const levels = levelsIn(standard, cuts.filter(isOverall), period).sort((a, b) => a - b);
  if (levels.length < FEWEST_GRADES || levels.some(Number.isNaN)) return Infinity;
  const median = levels[levels.length >> 1];
  return levels.reduce((sum, level) => sum + Math.abs(level - median), 0) / levels.length;
}

/** The cuts hold in their own period, and the levels that they are there hold in every other. */
export function withCutsAsLevels(standard: Standard, cuts: Cut[], period: Period): Standard {
  const overall = cuts.filter(isOverall).sort((a, b) => a.grade - b.grade);
  const levels = levelsIn(standard, overall, period);
  const routes: (Route & { grades: [number, number] })[] = [];
  overall.forEach(({ grade }, at) => {
    const last = routes.at(-1);
    if (last?.grades[1] === grade - 1 && levels[at - 1] === levels[at]) last.grades[1] = grade;
    else routes.push({ grades: [grade, grade], conditions: [{ of: ["score"], level: levels[at] }] });
  });
  const isForAll = routes[0].grades[0] === 0 && routes[0].grades[1] === LAST_GRADE;
  const rule = { routes: isForAll ? [{ conditions: routes[0].conditions }] : routes };
  const { from, until } = period;
  return patched({ ...standard, rule }, [
    ...overall.map((cut, at) => ({ ...cut, level: levels[at], from, until, onScaleOf: undefined })),
    ...cuts.filter((cut) => !isOverall(cut)),
  ]);
}
