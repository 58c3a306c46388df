import { type Cohort, DOMAINS } from "../../cohort/cohort.ts";
import type { DomainCuts } from "../../cohort/cuts.ts";
import type { Engine } from "../../engine/engine.ts";
import { matrixRow } from "../../engine/matrices.ts";
import { cutsByTest } from "./cuts-by-test.ts";
import type { LevelChances } from "./results.ts";

/** Per test. Null for one that has no standard errors. */
export function computeLevelChances(
  engine: Engine,
  cohort: Cohort,
  table: DomainCuts,
): (LevelChances | null)[] {
  const { levels, emerging, progressing, proficient } = engine.profileChances({
    ...cutsByTest(table, cohort),
    domains: cohort.scores,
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
