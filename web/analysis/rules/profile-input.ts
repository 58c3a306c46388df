// A standard's bands and ladders, as the engine's classifier takes them.

import { indices } from "../../base/arrays.ts";
import type { Cohort } from "../../cohort/cohort.ts";
import { matrixOf } from "../../engine/matrices.ts";
import type { Matrix, ProfileRule } from "../../engine/values.ts";
import type { Spring } from "../../standards/cuts.ts";
import { kindOf } from "../../standards/kinds.ts";
import { ladderOf } from "../../standards/ladders.ts";
import { periodAt, periodsOf } from "../../standards/periods.ts";
import type { Standard } from "../../standards/standard.ts";
import { DOMAINS, LAST_GRADE, levelsOf } from "../../standards/test-definition.ts";
import { goalLevelOf } from "../../standards/what-if.ts";

/** It has no cuts, and takes tests without a grade. */
export const NO_GRADE = LAST_GRADE + 1;

/** For each domain that is modeled, the lowest score of each level from 2. Null unless they are all known. */
export function levelCutsOf(standard: Standard, grade: number, spring?: Spring): (number[] | null)[] {
  return kindOf(standard).domains.map((domain) => {
    const cuts = ladderOf(standard, domain, grade, spring)?.cuts.slice(1);
    return cuts && !cuts.some(Number.isNaN) ? cuts : null;
  });
}

/** For each domain, the cut from which its points are counted. Without a spring, the latest. */
export function goalCutsOf(standard: Standard, grade: number, spring?: Spring): number[] {
  return levelCutsOf(standard, grade, spring).map((cuts) => cuts?.[goalLevelOf(standard) - 2] ?? Number.NaN);
}

/** Each domain's scores, counted from the grade's latest such cut. */
export function pointsFromGoalOf({ standard, scores, grade }: Cohort): Float64Array[] {
  const origins = indices(LAST_GRADE + 1).map((one) => goalCutsOf(standard, one));
  return scores.map(({ values }, domain) => values.map((value, row) => value - origins[grade[row]][domain]));
}

function profileRuleOf(standard: Standard): ProfileRule {
  return {
    bands: (standard.bands ?? []).map(({ conditions }) =>
      conditions.map(({ of, level, count = of.length, weights }) => ({
        weights: Float64Array.from(DOMAINS, (domain) => (of.includes(domain) ? (weights?.[domain] ?? 1) : 0)),
        level,
        count: weights ? 0 : count,
      })),
    ),
    highestLevel: Number(levelsOf(standard, DOMAINS[0])?.highest),
    goalLevel: goalLevelOf(standard),
  };
}

/** The engine looks cuts up by grade, so each period's grades are numbered on from the last period's. */
export function profileInputOf(
  standard: Standard,
  { grade, year }: { grade: Int32Array; year: ArrayLike<number | null> | null },
): { rule: ProfileRule; grade: Int32Array; cuts: Matrix } {
  const [rule, periods, grades] = [profileRuleOf(standard), periodsOf(standard), indices(NO_GRADE + 1)];
  const known = periods.flatMap(({ spring }) => grades.flatMap((one) => levelCutsOf(standard, one, spring)));
  return {
    rule,
    grade:
      periods.length > 1
        ? grade.map((own, test) => own + grades.length * periodAt(periods, year?.[test]))
        : grade,
    cuts: matrixOf(known.length, rule.highestLevel - 1, (row, level) => known[row]?.[level] ?? Number.NaN),
  };
}
