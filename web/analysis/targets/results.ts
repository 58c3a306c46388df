import { orNull } from "../../base/arrays.ts";
import type { FirstLevel, TargetChoices } from "./rules.ts";

export const NOT_JUDGED = -1;

export interface Targets {
  about: {
    rule: string;
    years: number;
    firstLevels: Record<string, FirstLevel>;
    /** What the user chose, if anything. */
    asked: Pick<TargetChoices, "target" | "targetYears">;
    /** Chosen by the user, or their state's. False for equal steps that only stand in. */
    isChosen: boolean;
    /** From a student's first level, so that files which begin late give other targets. */
    countsFromFirst: boolean;
    /** The ids of the rules that fit the files. */
    offered: string[];
    /** A phrase, to follow "Targets are". */
    description: string;
    source: string;
  };
  notes: string[];
  /** Of the bands, from 1. Null where a band is the level itself. */
  names: string[] | null;
  /** These six have an entry per student. `Target` says what each means. */
  band: Float64Array;
  score: Float64Array;
  chance: Float64Array | null;
  metLast: Int8Array;
  isFirstLevelUnknown: Uint8Array;
  /** An index into `reasons`. */
  reason: Uint8Array;
  reasons: (string | null)[];
  /** Per test: 1, 0 or `NOT_JUDGED`. */
  met: Int8Array;
}

/** For an enrolled student's next test. */
export interface Target {
  /** An overall level, or the name of a band. */
  level: number | string | null;
  /** The lowest overall score that meets it, in that test's grade and spring. */
  score: number | null;
  chance: number | null;
  /** Whether the test of the spring before met its target. Null if it had none. */
  metLast: boolean | null;
  /** It counts from the first level in the files, and the student may have had an earlier one. */
  isFirstLevelUnknown: boolean;
  /** Why there is no target, if there is none. */
  reason: string | null;
}

export function noTarget(reason: string): Target {
  return { level: null, score: null, chance: null, metLast: null, isFirstLevelUnknown: false, reason };
}

export function targetAt(
  { names, band, score, chance, metLast, isFirstLevelUnknown, reason, reasons }: Targets,
  student: number,
): Target {
  return {
    level: names?.[band[student] - 1] ?? orNull(band[student]),
    score: Number.isFinite(score[student]) ? score[student] : null,
    chance: chance && orNull(chance[student]),
    metLast: metLast[student] === NOT_JUDGED ? null : metLast[student] === 1,
    isFirstLevelUnknown: isFirstLevelUnknown[student] === 1,
    reason: reasons[reason[student]],
  };
}
