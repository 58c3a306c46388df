// What a target is counted in: overall levels, California's half levels, or bands of a profile of domains.

import { STATUSES } from "../../cohort/cohort.ts";
import { resultsOf } from "../../cohort/measures.ts";
import { clockOf, studentOfEachRow } from "../../cohort/students.ts";
import type { Profiles } from "../../engine/values.ts";
import { inTenths, ladderOf, levelOfScore, scoreForLevel } from "../../standards/ladders.ts";
import { goalOf } from "../../standards/standard.ts";
import type { Observed } from "../design/observe.ts";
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
export interface Bands {
  /** Null where a band is the level itself. */
  names: string[] | null;
  step: number;
  /** As it was reported. */
  at(row: number): number;
  /** The one that exits. */
  top(sitting: Sitting): number;
  lowestScore(band: number, sitting: Sitting): number;
  ofScore(score: number, sitting: Sitting): number;
}

const WITHOUT_SCORES = { lowestScore: () => Number.NaN, ofScore: () => Number.NaN };

/** Null where the test has none of that kind. */
export function bandsOf(observed: Observed, kind: TargetRule["bands"]): Bands | null {
  const { profiles, cohort } = observed;
  if (profiles && cohort.standard.rating) {
    if (kind === "domains-up") return domainsUp(observed, profiles);
    return kind === undefined || kind === "ratings" ? ratingBands(observed, profiles) : null;
  }
  if (kind === "ratings" || kind === "domains-up") return null;
  if (profiles) return kind === "halves" ? null : profileBands(profiles);
  if (kind === "profiles") return null;
  const levels = levelBands(observed);
  if (kind !== "halves") return levels;
  const isOwnTest = TARGET_RULES.some(({ bands, test }) => bands === kind && test === cohort.standard.id);
  return isOwnTest ? halved(observed, levels) : null;
}

function levelBands({ cohort }: Observed): Bands {
  const { standard } = cohort;
  const results = resultsOf(cohort, "score");
  const ladderAt = ({ grade, spring }: Sitting) => ladderOf(standard, "score", grade, spring);
  const exitLevelAt = (sitting: Sitting): number => {
    const { level, cut } = goalOf(standard, "score", sitting.grade, sitting.spring);
    return standard.rule ? level : (standard.exitLevel ?? levelOfScore(ladderAt(sitting), cut));
  };
  const exitLevels = new Map<number, number>();
  return {
    names: null,
    step: standard.levels?.step ?? 0.1,
    at: (row) => inTenths(results?.levelAt(row) ?? Number.NaN),
    top(sitting) {
      const key = 100 * (sitting.spring ?? 0) + sitting.grade;
      if (!exitLevels.has(key)) exitLevels.set(key, exitLevelAt(sitting));
      return exitLevels.get(key) as number;
    },
    lowestScore: (band, sitting) => scoreForLevel(ladderAt(sitting), band),
    ofScore: (score, sitting) => levelOfScore(ladderAt(sitting), score),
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
  return {
    names: PROFILE_BANDS,
    step: 1,
    at(row) {
      const lowest = Math.min(3, ...levels.map((domain) => domain[row] || Infinity));
      const bands = { Emerging: 1, Progressing: 1 + lowest, Proficient: top, "Not determined": Number.NaN };
      return bands[STATUSES[status[row]]];
    },
    top: () => top,
    ...WITHOUT_SCORES,
  };
}

function ratingBands({ cohort }: Observed, { status }: Profiles): Bands {
  const top = Number(cohort.standard.bands?.length);
  return { names: null, step: 1, at: (row) => status[row] || Number.NaN, top: () => top, ...WITHOUT_SCORES };
}

/** The level at which a domain counts as up in the spring after `row`. Without a level there, only the highest does. */
export function levelUpFrom({ cohort, profiles }: Observed, row: number, domain: number): number {
  const highest = Number(cohort.standard.levels?.highest);
  return Math.min(highest, (profiles?.levels[domain][row] || highest) + 1);
}

function domainsUp(observed: Observed, { levels }: Profiles): Bands {
  const [owner, clock] = [studentOfEachRow(observed.cohort), clockOf(observed.cohort)];
  return {
    names: DOMAINS_UP,
    step: 1,
    at(row) {
      const follows = owner[row - 1] === owner[row] && clock[row - 1] === clock[row] - 1;
      if (!levels.some((own) => own[row] > 0)) return Number.NaN;
      return follows
        ? levels.filter((own, domain) => own[row] >= levelUpFrom(observed, row - 1, domain)).length
        : 0;
    },
    top: () => DOMAINS_UP.length,
    ...WITHOUT_SCORES,
  };
}
