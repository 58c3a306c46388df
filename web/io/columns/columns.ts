import { DOMAINS, type Domain, type Part } from "../../cohort/cohort.ts";
import type { StatedCoverage } from "../../cohort/coverage.ts";
import type { Cut } from "../../standards/cuts.ts";
import type { TestDefinition } from "../../standards/test-definition.ts";

/** These are read from rosters only. */
export const ROSTER_ROLES = [
  "school_entry",
  "school_exit",
  "enrollment_status",
  "learner_status",
  "learner_status_date",
] as const;

export const ROLES = [
  "student",
  "name",
  "first_name",
  "school",
  "year",
  "date",
  "grade",
  "test",
  "score",
  "score_se",
  "level",
  "score2",
  "score2_se",
  ...DOMAINS,
  ...DOMAINS.map((domain) => `${domain}_se` as const),
  ...DOMAINS.map((domain) => `${domain}_level` as const),
  "literacy",
  "literacy_level",
  "oral",
  "oral_level",
  "written",
  "written_level",
  "status",
  "exited",
  "entry",
  "exit_date",
  ...ROSTER_ROLES,
] as const;
export type Role = (typeof ROLES)[number];

export type ScoreRole = "score" | "score2" | Domain;

/** The roles that hold a score's standard error and level. */
export function companionsOf(role: ScoreRole): { error: Role; level: Role | null } {
  if (role === "score2") return { error: "score2_se", level: null };
  return { error: `${role}_se`, level: role === "score" ? "level" : `${role}_level` };
}

/** The header for a role, in place of the guess. Null means "use no column". */
export type ColumnChoices = Partial<Record<Role, string | null>>;

export interface ReadOptions {
  /** Corrects which springs, grades and schools the files are taken to cover. */
  coverage?: StatedCoverage;
  /** The user's own. Domain cuts outside the default test's range show that the domains are on some other scale. */
  cuts?: Cut[] | null;
  /** For every file that has the column. A header that no file has is refused. */
  columns?: ColumnChoices;
  /** From a saved mapping, which may have been made for other files: what does not fit is passed over. */
  savedColumns?: ColumnChoices;
  /** For the files with one set of headers, by the `headerSet` that `inspectColumns` gives. These come first. */
  columnsByHeaderSet?: Record<string, ColumnChoices>;
  /** The user's answers to questions: each is the `answer` of one of a problem's `choices`. */
  answers?: string[];
  /** Rows that would be refused are left out, and listed: in every file, or in those that are named. */
  skipBadRows?: boolean | string[];
  /** The names of files, sheets, folders or zip files to leave out, and list. */
  skipFiles?: string[];
  /** The header of a numeric column to use as time, as it stands. */
  time?: string;
  /** The headers of the other columns to read. */
  covariates?: string[];
  /** The spring of every test in a file, by the file's name. It overrides what the file says. */
  years?: Record<string, number>;
  /** The spring for files that do not say. */
  year?: number;
  /** The names of files to read as rosters, whatever they look like. */
  rosters?: string[];
  /** The names of rosters that together list everyone who is enrolled now. */
  enrollment?: string[];
  /** The same for any file with a set of headers, by its `headerSet`. False is for a roster of only some students. */
  listsEveryone?: Record<string, boolean>;
  /** The headers of columns to keep for filtering, beside those that are kept anyway. */
  filterColumns?: string[];
  /** A state's name or postal code. Its test, exit rule, targets and long-term years stand in for any that are not chosen. */
  state?: string;
  /** The id of the test to use where files hold several. It also names the test of a plain file. Null picks one without a definition. */
  test?: string | null;
  /** A test that is not built in, or one that replaces the built-in test with its id. A plain file is taken to hold it. */
  definition?: TestDefinition;
  /** The first springs of scales that the definition does not have. */
  newScales?: number[];
  /** Where the test's scale changed, link all scores to the scale of this spring, and not to the newest. */
  scale?: number;
}

export const SIMULATED_HEADER = "simulated";

/** An entry per domain, for the role with this ending. `#` in a header stands for the domain. */
export function forDomains<Ending extends "" | "_se" | "_level">(
  ending: Ending,
  ...headers: string[]
): Record<`${Domain}${Ending}`, string[]> {
  const entries = DOMAINS.map((domain) => [
    domain + ending,
    headers.map((header) => header.replace("#", domain)),
  ]);
  return Object.fromEntries(entries);
}

/** The same for some parts' scores and levels. */
export function forParts<Name extends Part>(
  parts: readonly Name[],
  scores: string[],
  levels: string[],
): Record<Name | `${Name}_level`, string[]> {
  const entries = parts.flatMap((part) => [
    [part, scores.map((header) => header.replace("#", part))],
    [`${part}_level`, levels.map((header) => header.replace("#", part))],
  ]);
  return Object.fromEntries(entries);
}

/** The headers that are taken for each role, best first. */
export const USUAL_HEADERS: Record<Role, string[]> = {
  student: ["student id", "student", "ssid", "state student id", "student number", "sasid", "child id", "id"],
  // Beside a "student id" column, "student" holds names.
  name: ["name", "student name", "full name", "student", "last name", "student last name", "surname"],
  first_name: ["first name", "student first name"],
  school: [
    "school",
    "school name",
    "enrolled school",
    "school id",
    "school code",
    "campus",
    "building",
    "current school",
  ],
  year: ["year", "school year", "test year", "academic year", "spring", "sy"],
  date: ["test date", "date taken", "date tested", "assessment date", "date"],
  grade: ["grade", "grade level", "tested grade", "enrolled grade", "student grade", "current grade"],
  test: [
    "test",
    "test name",
    "test type",
    "assessment",
    "assessment name",
    "assessment type",
    "assessment test",
    "test title",
    "assessment title",
  ],
  score: [
    "score",
    "scale score",
    "overall score",
    "overall scale score",
    "composite score",
    "test score",
    "overall",
    "composite",
  ],
  score_se: ["score se", "se", "sem", "csem", "standard error", "scale score standard error", "overall se"],
  level: [
    "proficiency level",
    "overall level",
    "overall proficiency level",
    "performance level",
    "composite level",
    "level",
  ],
  score2: ["score2", "second score"],
  score2_se: ["score2 se", "second score se"],
  ...forDomains("", "#", "# score", "# scale score", "# ss"),
  ...forDomains("_se", "# se", "# sem", "# standard error", "# scale score standard error"),
  ...forDomains(
    "_level",
    "# level",
    "# performance",
    "# performance level",
    "# proficiency level",
    "# pl",
    "# rating",
    "# proficiency rating",
  ),
  ...forParts(
    ["literacy", "oral", "written"],
    ["#", "# score", "# scale score", "# ss", "# language scale score"],
    ["# level", "# proficiency level", "# pl", "# language level"],
  ),
  status: ["proficiency status", "overall proficiency", "composite rating", "status"],
  exited: ["exited", "exit", "reclassified", "redesignated"],
  entry: [
    "el entry date",
    "el start date",
    "date identified",
    "entry date",
    "entry year",
    "entry",
    "date entered el",
  ],
  exit_date: [
    "el exit date",
    "reclassification date",
    "rfep date",
    "exit date",
    "exit year",
    "date exited",
    "date reclassified",
  ],
  school_entry: [],
  school_exit: [],
  enrollment_status: [],
  learner_status: [],
  learner_status_date: [],
};

/** In any file, best first. */
export const DISTRICT_HEADERS = [
  "district name",
  "district",
  "school district",
  "enrolled district",
  "responsible district name",
  "reporting district name",
  "calpads district name",
  "lea name",
  "lea",
  "district number",
  "district code",
  "reporting lea",
];

/** For a needed role that no usual header fills. `*` stands for any text. Only a lone match is taken. */
export const LOOSE_HEADERS: Partial<Record<Role, string[]>> = {
  student: ["*ssid*", "*state*id", "*student*id*", "*student*number*", "student no", "lasid", "local id"],
  grade: ["*grade*"],
  ...forDomains("", "*#*score*", "*score*#*"),
  score: [
    "*overall*score*",
    "*score*overall*",
    "*composite*score*",
    "*scale*score",
    "overall ss",
    "composite ss",
    "total ss",
    "ss",
  ],
};

/** A loose match with one of these in its key is about the score, and is not the score. */
export const NOT_A_SCORE = /raw|error|sem?$|cut|percent|prior|previous|date/;

/** A column with one of these in its key may say which subject or domain a row's score is for. */
export const SUBJECT_HEADER =
  /subject|content|domain|subtest|strand|skill|measure|area|component|modality|scoretype/;
