// What a target is counted in: overall levels, California's half levels, or bands of a profile of domains.

import { STATUSES } from "../../cohort/cohort.ts";
import { resultsOf } from "../../cohort/measures.ts";
import { clockOf, studentOfEachRow } from "../../cohort/students.ts";
import type { Profiles } from "../../engine/values.ts";
import { byGradeAndSpring } from "../../standards/grades.ts";
import { type KindName, kindOf } from "../../standards/kinds.ts";
import { inTenths, ladderOf, levelOfScore, scoreForLevel } from "../../standards/ladders.ts";
import { goalOf } from "../../standards/standard.ts";
import type { Observed } from "../design/observe.ts";
import { type Aim, ofProfileBands, ofScores } from "./chances.ts";
import { levelUpFrom, ofDomainsUp, ofRatings } from "./rating-chances.ts";
import {
  DOMAINS_UP,
  HALF_LEVEL_CUTS,
  HALF_LEVELS,
  PROFILE_BANDS,
  TARGET_RULES,
  type TargetRule,
} from "./rules.ts";

export interface Sitting {
  grade: number;
  spring: number | null;
}

/** Bands are numbered from 1. Every function gives NaN for what it cannot tell. */
export interface Bands extends Aim {
  /** Null where a band is the level itself. */
  names: string[] | null;
  step: number;
  /** As it was reported. */
  at(row: number): number;
  /** The one that exits. */
  top(sitting: Sitting): number;
  lowestScore(band: number, sitting: Sitting): number;
  ofScore(score: number, sitting: Sitting): number;
  /** How far a test lies above a goal that was set as a score. */
  aboveScore(row: number, goal: { band: number; score: number }): number;
  /** Why targets cannot be given as scores alone, if they cannot. */
  whyNoScores: string | null;
  /** For the rule that asks for the next band: a phrase, to follow "Targets are". */
  upOne?: string;
}

type Offer = Partial<Record<NonNullable<TargetRule["bands"]> | "usual", Bands>>;

const OFFERS: Record<KindName, (observed: Observed) => Offer> = {
  overall(observed) {
    const usual = levelBands(observed);
    const { id } = observed.cohort.standard;
    const hasHalves = TARGET_RULES.some(({ bands, test }) => bands === "halves" && test === id);
    return hasHalves ? { usual, halves: halved(observed, usual) } : { usual };
  },
  profile(observed) {
    const usual = profileBands(observed.profiles as Profiles);
    return { usual, profiles: usual };
  },
  rating(observed) {
    const profiles = observed.profiles as Profiles;
    const usual = ratingBands(observed, profiles);
    return { usual, ratings: usual, "domains-up": domainsUp(observed, profiles) };
  },
};

/** Those that the test has, by the names that rules give them. */
export function bandsOf(observed: Observed): Offer {
  return OFFERS[kindOf(observed.cohort.standard).name](observed);
}

/** Bands of domains, which no one score marks out. */
function withoutScores(own: Pick<Bands, "names" | "at" | "top" | "chancesOf" | "upOne">): Bands {
  return {
    step: 1,
    aimsAt: "band",
    lowestScore: () => Number.NaN,
    ofScore: () => Number.NaN,
    aboveScore: (row, { band }) => own.at(row) - band,
    whyNoScores: "This test has no overall score. Give each target as a level or a band.",
    ...own,
  };
}

function levelBands({ cohort }: Observed): Bands {
  const { standard } = cohort;
  const results = resultsOf(cohort, "score");
  const ladderAt = ({ grade, spring }: Sitting) => ladderOf(standard, "score", grade, spring);
  const exitLevelIn = byGradeAndSpring((grade, spring) => {
    const { level, cut } = goalOf(standard, "score", grade, spring);
    return standard.rule
      ? level
      : (standard.exitLevel ?? levelOfScore(ladderOf(standard, "score", grade, spring), cut));
  });
  return {
    names: null,
    step: standard.levels?.step ?? 0.1,
    at: (row) => inTenths(results?.levelAt(row) ?? Number.NaN),
    top: ({ grade, spring }) => exitLevelIn(grade, spring),
    lowestScore: (band, sitting) => scoreForLevel(ladderAt(sitting), band),
    ofScore: (score, sitting) => levelOfScore(ladderAt(sitting), score),
    aboveScore: (row, { score }) => cohort.scores[0].values[row] - score,
    whyNoScores: null,
    aimsAt: "score",
    chancesOf: ofScores,
  };
}

/** Levels 2 and 3 are each split in two. */
function halved({ cohort }: Observed, levels: Bands): Bands {
  const splitOf = (level: number, { grade }: Sitting): number => HALF_LEVEL_CUTS[`${level}H`]?.[grade];
  const bandOf = (level: number, score: number, sitting: Sitting): number => {
    if (level === 1 || level === 4) return level === 1 ? 1 : HALF_LEVELS.length;
    const above = score - splitOf(level, sitting);
    return Number.isNaN(above) ? above : 2 * level - 2 + Number(above >= 0);
  };
  return {
    ...levels,
    upOne: "up one band from the spring before, or staying at level 4",
    names: HALF_LEVELS,
    step: 1,
    at: (row) =>
      bandOf(levels.at(row), cohort.scores[0].values[row], {
        grade: cohort.grade[row],
        spring: cohort.year?.[row] ?? null,
      }),
    top: () => HALF_LEVELS.length,
    lowestScore(band, sitting) {
      const level = Number.parseInt(HALF_LEVELS[band - 1], 10);
      return HALF_LEVELS[band - 1]?.endsWith("H")
        ? splitOf(level, sitting)
        : levels.lowestScore(level, sitting);
    },
    ofScore: (score, sitting) => bandOf(levels.ofScore(score, sitting), score, sitting),
  };
}

/** Progressing is split by the level of the lowest domain. */
function profileBands({ status, levels }: Profiles): Bands {
  const top = PROFILE_BANDS.length;
  return withoutScores({
    names: PROFILE_BANDS,
    at(row) {
      const lowest = Math.min(3, ...levels.map((domain) => domain[row] || Infinity));
      const bands = { Emerging: 1, Progressing: 1 + lowest, Proficient: top, "Not determined": Number.NaN };
      return bands[STATUSES[status[row]]];
    },
    top: () => top,
    chancesOf: ofProfileBands,
  });
}

function ratingBands({ cohort: { standard }, ratings }: Observed, { status }: Profiles): Bands {
  return withoutScores({
    names: null,
    at: (row) => status[row] || Number.NaN,
    top: () => ratings.length,
    upOne: `up one ${standard.rating} from the spring before, or ${standard.levels?.names?.at(-1) ?? "the highest"}`,
    chancesOf: ofRatings,
  });
}

function domainsUp(observed: Observed, { levels }: Profiles): Bands {
  const [owner, clock] = [studentOfEachRow(observed.cohort), clockOf(observed.cohort)];
  return withoutScores({
    names: DOMAINS_UP,
    at(row) {
      const follows = owner[row - 1] === owner[row] && clock[row - 1] === clock[row] - 1;
      if (!levels.some((own) => own[row] > 0)) return Number.NaN;
      return follows
        ? levels.filter((own, domain) => own[row] >= levelUpFrom(observed, row - 1, domain)).length
        : 0;
    },
    top: () => DOMAINS_UP.length,
    chancesOf: ofDomainsUp,
  });
}
