// The rules by which states set yearly targets, as data.

export const HALF_LEVELS = ["1", "2L", "2H", "3L", "3H", "4"];
/** For each grade from kindergarten, the lowest scores of 2H and 3H. */
export const HALF_LEVEL_CUTS: Record<string, number[]> = {
  "2H": [1398, 1433, 1447, 1468, 1479, 1490, 1496, 1504, 1510, 1519, 1519, 1527, 1527],
  "3H": [1448, 1481, 1501, 1511, 1524, 1537, 1542, 1551, 1562, 1575, 1575, 1585, 1585],
};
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
  "Up in 2 domains": { takes: "the highest level counts as up", place: null },
};

/** In how many domains a student is up a level from the spring before, or at the highest. */
export const DOMAINS_UP = ["Up in 1 domain", "Up in 2 domains", "Up in 3 domains", "Up in 4 domains"];

export const TARGET_YEARS = { usual: 5, fewest: 1, most: 12 };

export interface TargetRule {
  id: string;
  name: string;
  source: string;
  /** The id of the one test that it is for. */
  test?: string;
  /** What the user should doubt. */
  caveat?: string;
  /** What it counts in. Without them: the test's overall levels, or the profile bands where it has none. */
  bands?: "halves" | "profiles" | "ratings" | "domains-up";
  path: /** `yearsByLevel` has the years to exit from a first level of 1, 2 and so on. With `resets`, each step is from last spring's level. */
    | { kind: "steps"; yearsByLevel?: number[]; resets?: boolean }
    | { kind: "nextBand" }
    | { kind: "every-year"; band: number }
    /** By the first band: the targets of the second year and those that follow. The last holds from then on. */
    | { kind: "table"; lastEntryGrade: number; targets: Record<string, string[]> }
    | { kind: "given" };
}

export const GIVEN_TARGETS = "file";

/** The default is a file of targets, else the state's rule, else the first that fits and is no state's own. */
export const TARGET_RULES: TargetRule[] = [
  { id: GIVEN_TARGETS, name: "From your file of targets", source: "Your file", path: { kind: "given" } },
  {
    id: "elpi",
    name: "California: up one band",
    source: "cde.ca.gov/Ta/ac/cm/elpiratecal.asp",
    test: "elpac",
    caveat:
      "The scores that split levels 2 and 3 are from one secondary source, github.com/dobrowski/CERS-CAASPP.",
    bands: "halves",
    path: { kind: "nextBand" },
  },
  {
    id: "up-one",
    name: "Up one composite rating",
    source: "texaseducationagency.livehelpnow.net/39795/kb/article/107170",
    bands: "ratings",
    path: { kind: "nextBand" },
  },
  {
    id: "two-domains",
    name: "Up in two of the four domains",
    source: "texaseducationagency.livehelpnow.net/39795/kb/article/107170, for 2023",
    bands: "domains-up",
    path: { kind: "every-year", band: 2 },
  },
  {
    id: "steps",
    name: "Equal steps to exit",
    source: "S.D. Admin. R. 24:55:05, appendix D",
    path: { kind: "steps" },
  },
  {
    id: "south-dakota",
    name: "South Dakota: years by first level",
    source: "S.D. Admin. R. 24:55:05:08 and appendix D",
    test: "wida",
    caveat:
      "South Dakota's years are its own, but the equal steps are inferred. One of the state's two examples differs from them by a tenth in some years, so use the state's targets if you have them.",
    path: { kind: "steps", yearsByLevel: [5, 5, 4, 3] },
  },
  {
    id: "alaska",
    name: "Alaska: steps reset each year",
    source: "4 AAC 06.823",
    test: "wida",
    path: { kind: "steps", yearsByLevel: [7, 6, 5, 4], resets: true },
  },
  {
    id: "louisiana",
    name: "Louisiana's table",
    source: "La. Admin. Code tit. 28 XI-4003",
    test: "elpa21",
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
