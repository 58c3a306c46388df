import { indices } from "../../base/arrays.ts";
import { type Cohort, DOMAINS } from "../../cohort/cohort.ts";
import type { DomainCuts } from "../../cohort/cuts.ts";
import { gradeSlots } from "../../cohort/students.ts";
import type { Engine } from "../../engine/engine.ts";
import { matrixOf, matrixRow } from "../../engine/matrices.ts";
import { levelCutsOf } from "./exit-rule.ts";
import type { LevelChances } from "./results.ts";

/** Per test. Null for one that has no standard errors. */
export function computeLevelChances(
  engine: Engine,
  cohort: Cohort,
  table: DomainCuts,
): (LevelChances | null)[] {
  const known = indices(gradeSlots(cohort)).flatMap((grade) => levelCutsOf(table, grade));
  const { levels, emerging, progressing, proficient } = engine.profileChances({
    grade: cohort.grade,
    domains: cohort.scores,
    cuts: matrixOf(known.length, 4, (row, level) => known[row]?.[level] ?? Number.NaN),
  });
  return Array.from(cohort.grade, (_, row) => {
    const own = DOMAINS.map((_, domain) => matrixRow(levels, row * DOMAINS.length + domain)).map((chances) =>
      Number.isNaN(chances[0]) ? null : chances,
    );
    if (own.every((chances) => chances === null)) return null;
    return {
      levels: Object.fromEntries(
        DOMAINS.map((domain, index) => [domain, own[index]]),
      ) as LevelChances["levels"],
      status: Number.isNaN(proficient[row])
        ? null
        : { Emerging: emerging[row], Progressing: progressing[row], Proficient: proficient[row] },
    };
  });
}
