// The rules by which states set yearly targets, as data.

export const HALF_LEVELS = ["1", "2L", "2H", "3L", "3H", "4"];
export const PROFILE_BANDS = ["Emerging", "P1", "P2", "P3", "Proficient"];

/** What each named band takes, and where it begins among the levels. P1 asks nothing of any one domain. */
export const NAMED_BANDS: Record<string, { takes: string; place: number | null }> = {
  "1": { takes: "level 1", place: 1 },
  "2L": { takes: "level 2", place: 2 },
  "2H": { takes: "the upper half of level 2", place: 2.5 },
  "3L": { takes: "level 3", place: 3 },
  "3H": { takes: "the upper half of level 3", place: 3.5 },
  "4": { takes: "level 4", place: 4 },
  P1: { takes: "level 3 in one domain", place: null },
  P2: { takes: "level 2 in all, 3 in one", place: 2 },
  P3: { takes: "level 3 in all", place: 3 },
  Proficient: { takes: "level 4 in all", place: 4 },
};

export const TARGET_YEARS = { usual: 5, fewest: 1, most: 12 };

export interface TargetRule {
  id: string;
  name: string;
  source: string;
  /** What it counts in. Without them: the test's overall levels, or the profile bands where it has none. */
  bands?: "halves" | "profiles";
  path:
    | { kind: "steps" }
    | { kind: "nextBand" }
    /** By the first band: the targets of the second year and those that follow. The last holds from then on. */
    | { kind: "table"; lastEntryGrade: number; targets: Record<string, string[]> }
    | { kind: "given" };
}

export const GIVEN_TARGETS = "file";

/** The first that fits the files is the default. */
export const TARGET_RULES: TargetRule[] = [
  { id: GIVEN_TARGETS, name: "From your file of targets", source: "Your file", path: { kind: "given" } },
  {
    id: "elpi",
    name: "California: up one band",
    source: "ousddata.org/english-learner-progress-indicator.html",
    bands: "halves",
    path: { kind: "nextBand" },
  },
  {
    id: "steps",
    name: "Equal steps to exit",
    source: "S.D. Admin. R. 24:55:05, appendix D",
    path: { kind: "steps" },
  },
  {
    id: "louisiana",
    name: "Louisiana's table",
    source: "La. Admin. Code tit. 28 XI-4003",
    bands: "profiles",
    path: {
      kind: "table",
      lastEntryGrade: 5,
      targets: {
        Emerging: ["P1", "P2", "P3", "Proficient"],
        P1: ["P2", "P3", "Proficient"],
        P2: ["P3", "Proficient"],
        P3: ["Proficient"],
        Proficient: ["Proficient"],
      },
    },
  },
];

/** A student's first result as an English learner: a level or a band's name, and its spring. */
export interface FirstLevel {
  level: number | string;
  spring: number;
}

export interface TargetChoices {
  /** The id of a rule. */
  target?: string;
  /** For equal steps: the years from the first test to the exit level. */
  targetYears?: number;
  /** By ID, for students whose first test is not in the files. */
  firstLevels?: Record<string, FirstLevel>;
}
