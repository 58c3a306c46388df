import { type Cohort, DOMAINS } from "../../cohort/cohort.ts";
import type { Engine } from "../../engine/engine.ts";
import { matrixRow } from "../../engine/matrices.ts";
import type { Matrix } from "../../engine/values.ts";
import type { Standard } from "../../standards/standard.ts";
import { profileInputOf } from "./profile-input.ts";
import type { LevelChances } from "./results.ts";

/** From the engine's row for a test. Null where they are unknown. */
export function chancesByBand(
  { bands = [] }: Standard,
  chances: Matrix,
  test: number,
): LevelChances["status"] {
  const own = matrixRow(chances, test);
  return own.some(Number.isNaN) ? null : Object.fromEntries(bands.map(({ name }, band) => [name, own[band]]));
}

/** Per test. Null for one that has no standard errors. */
export function computeLevelChances(engine: Engine, cohort: Cohort): (LevelChances | null)[] {
  const { levels, bands } = engine.profileChances({
    ...profileInputOf(cohort.standard, cohort),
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
      status: chancesByBand(cohort.standard, bands, row),
    };
  });
}
