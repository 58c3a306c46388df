import { orNull } from "../../base/arrays.ts";
import { InputError } from "../../base/problem.ts";
import { quoteList } from "../../base/wording.ts";
import { DOMAINS, ScoreState } from "../../cohort/cohort.ts";
import type { Engine } from "../../engine/engine.ts";
import type { Abilities } from "../../engine/irt.ts";
import { matrixRow } from "../../engine/matrices.ts";
import type { Matrix } from "../../engine/values.ts";
import { type Standard, statusesOf } from "../../standards/standard.ts";
import { chancesByBand } from "../rules/level-chances.ts";
import { NO_GRADE, profileInputOf } from "../rules/profile-input.ts";
import type { Status } from "../rules/results.ts";
import { domainPlaces } from "./scales.ts";

export interface Levels {
  /** Per dimension. Null without cuts for the grade, or without answers. */
  levels: (number | null)[];
  /** Per dimension, the chance that the true level is each one from 1. */
  levelChances: (number[] | null)[];
  /** Levels in the order listening, speaking, reading, writing, and the chance that all four are the true ones. */
  profile: string | null;
  profileChance: number | null;
  status: Status;
  statusChances: Record<Status, number> | null;
}

export interface ScaledAbilities {
  dimensions: string[];
  abilities: Abilities;
  /** A column per dimension, missing where none of its items was answered. */
  scores: Matrix;
  units: number[];
  grades: (number | null)[];
  years: (number | null)[];
}

export function levelsOf(
  engine: Engine,
  { dimensions, abilities, scores, units, grades, years }: ScaledAbilities,
  standard: Standard,
): Levels[] {
  const places = domainPlaces(dimensions);
  if (!places) {
    throw new InputError({
      message: `Levels need the dimensions ${DOMAINS.join(", ")}, and these items have ${quoteList(dimensions)}.`,
      fix: "Rename the dimensions, or score without cuts.",
    });
  }
  if (grades.every((grade) => grade === null)) {
    throw new InputError({
      message: "Cuts differ by grade, and no test taker has one.",
      fix: "Add a grade column, or give everyone's grade.",
    });
  }
  const grade = Int32Array.from(grades, (own) => (own === null || own < 0 ? NO_GRADE : own));
  const input = profileInputOf(standard, { grade, year: years });
  const profiles = engine.classify({
    ...input,
    domains: places.map((place) => {
      const values = grades.map((_, taker) => scores.values[taker * places.length + place]);
      return {
        values,
        errors: null,
        levels: null,
        states: values.map((value) => (Number.isNaN(value) ? ScoreState.blank : ScoreState.scored)),
      };
    }),
  });
  const chances = engine.levelChances({ ...input, abilities, scores, units, places });

  return grades.map((_, taker): Levels => {
    const byDomain = profiles.levels.map((levels) => levels[taker] || null);
    const levels = dimensions.map((_, d) => byDomain[places.indexOf(d)]);
    const isWhole = !byDomain.includes(null);
    return {
      levels,
      levelChances: levels.map((level, d) =>
        level === null ? null : matrixRow(chances.levels, taker * places.length + places.indexOf(d)),
      ),
      profile: isWhole ? byDomain.join("-") : null,
      profileChance: orNull(chances.profile[taker]),
      status: statusesOf(standard)[profiles.status[taker]],
      statusChances: chancesByBand(standard, chances.bands, taker),
    };
  });
}
