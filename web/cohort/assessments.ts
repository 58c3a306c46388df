// What Exitcast knows about each test, whatever file it comes in.

export interface Assessment {
  name: string;
  /** Finds the test in a column of test names. */
  mention: RegExp;
  /** The lowest and highest score. */
  range?: [number, number];
  /** Scores that only the test's screener or alternate form gives. */
  foreignRange?: [number, number];
  /** Scores from different entries are never pooled. Oldest first. */
  scales?: { firstSpring: number; name: string }[];
  /** For a test whose levels are whole numbers. */
  highestLevel?: number;
  /** Levels that files spell in words, by header key. */
  levelWords?: Record<string, number>;
  /** For a test whose level decides exit, and follows from more than its one score. */
  exitLevel?: { level: number; name: string };
}

export const TEST_IDS = ["elpa21", "wida", "elpac", "azella"] as const;
export type TestId = (typeof TEST_IDS)[number];

export const ASSESSMENTS: Record<TestId, Assessment> = {
  elpa21: {
    name: "ELPA21",
    mention: /elpa ?21|oelpa|elpt/i,
    // 998 and 999 are codes for a missing score.
    range: [100, 997],
    highestLevel: 5,
    levelWords: { beginning: 1, earlyintermediate: 2, intermediate: 3, earlyadvanced: 4, advanced: 5 },
  },
  wida: {
    name: "WIDA ACCESS",
    mention: /wida|access/i,
    range: [100, 600],
    foreignRange: [900, 990],
    scales: [
      { firstSpring: 0, name: "up to 2024-25" },
      { firstSpring: 2026, name: "from 2025-26" },
    ],
  },
  elpac: { name: "ELPAC", mention: /elpac/i, range: [1150, 1950], foreignRange: [100, 999] },
  azella: {
    name: "AZELLA",
    mention: /azella/i,
    scales: [
      { firstSpring: 0, name: "up to 2015-16" },
      { firstSpring: 2017, name: "from 2016-17 to 2021-22" },
      { firstSpring: 2023, name: "from 2022-23" },
    ],
    levelWords: {
      preemergent: 1,
      emergent: 1,
      preemergentemergent: 1,
      preemergentemergentbasic: 1,
      pee: 1,
      pree: 1,
      peeb: 1,
      preeb: 1,
      basic: 2,
      bas: 2,
      b: 2,
      intermediate: 4,
      int: 4,
      i: 4,
      proficient: 5,
      prof: 5,
      p: 5,
    },
    exitLevel: { level: 5, name: "Proficient" },
  },
};

export const UNNAMED_TEST: Assessment = { name: "", mention: /$^/ };

/** These match a test's name once everything but its letters has become spaces. */
export const SCREENER =
  /screener|oelps|elscr|\b(elps|initial|interim|model|practice|placement|kpt|w ?apt)\b/i;
export const ALTERNATE = /alternate|\balt(\b|elpa|access)|elpt connect/i;
