import { indices } from "../../base/arrays.ts";
import { DOMAINS, LAST_GRADE } from "../../cohort/cohort.ts";
import { type DomainCuts, levelCutsIn } from "../../cohort/cuts.ts";
import { periodAt, periodsOf } from "../../cohort/periods.ts";
import { matrixOf } from "../../engine/matrices.ts";
import type { Matrix } from "../../engine/values.ts";

/** It has no cuts, and takes tests without a grade. */
export const NO_GRADE = LAST_GRADE + 1;
const CUTS_PER_DOMAIN = 4;

/** The engine looks cuts up by grade, so each period's grades are numbered on from the last period's. */
export function cutsByTest(
  latest: DomainCuts,
  { grade, year }: { grade: Int32Array; year: ArrayLike<number | null> | null },
  domains: readonly string[] = DOMAINS,
): { grade: Int32Array; cuts: Matrix } {
  const periods = periodsOf(latest);
  const grades = indices(NO_GRADE + 1);
  const known = periods.flatMap(({ table }) =>
    grades.flatMap((one) => domains.map((domain) => levelCutsIn(table, one, domain)?.lowestScores)),
  );
  return {
    grade: latest.change
      ? grade.map((own, test) => own + grades.length * periodAt(periods, year?.[test]))
      : grade,
    cuts: matrixOf(known.length, CUTS_PER_DOMAIN, (row, level) => known[row]?.[level] ?? Number.NaN),
  };
}
