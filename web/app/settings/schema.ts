// Every setting, with its shape and how long it lasts. A key of `Settings` that is missing here does not compile.

import * as v from "valibot";
import { LINKS, METHODS, MODELS, PRIORS } from "../../analysis/design/options.ts";
import { faultIn } from "../../analysis/families/phrase-faults.ts";
import { PHRASE_KEYS } from "../../analysis/families/phrases.ts";
import { LISTS } from "../../analysis/students/lists.ts";
import { LONG_TERM_YEARS } from "../../analysis/students/long-term.ts";
import { TARGET_RULES, TARGET_YEARS } from "../../analysis/targets/rules.ts";
import { SMALLEST_GROUP } from "../../base/privacy.ts";
import { InputError } from "../../base/problem.ts";
import { formatCount, quote } from "../../base/wording.ts";
import { DOMAINS, LAST_GRADE } from "../../cohort/cohort.ts";
import { ROLES } from "../../io/columns/columns.ts";
import { withCurrentKeys } from "../../io/columns/header-sets.ts";
import { TEST_DEFINITION } from "../../standards/check-definition.ts";
import { stateNamed } from "../../standards/states.ts";
import { REQUIREMENT } from "../../standards/test-definition.ts";
import type { Settings } from "../request.ts";

/**
 * - `run`: it is saved nowhere. It is about these files or a child, or is only supposed.
 * - `district`: it is saved in the settings file.
 * - `teachers`: it also goes to teachers, with a saved model.
 */
export type Lifetime = "run" | "district" | "teachers";

interface Setting<Value> {
  lasts: Lifetime;
  shape: v.GenericSchema<unknown, Value>;
  /** A saved model has its own. */
  settledByModel?: true;
  /** It can change without reading the files or fitting again. */
  afterFit?: true;
  /** The saved settings that it contradicts, which lapse when it is chosen. */
  replaces?: (keyof Settings)[];
  /** What is chosen joins what was saved, and does not take its place. */
  joinsSaved?: true;
  /** For a value of which only a part lasts. */
  lastingPart?(value: Value): Value;
}

export const SMALLEST_GROUPS = { fewest: SMALLEST_GROUP, most: 100 };

export const CASELOAD_LIMITS = {
  leavingPercent: { least: 0, most: 100 },
  arrivals: { least: 0, most: 1_000_000 },
  studentsPerTeacher: { least: 1, most: 1000 },
};

// A shape's message is the fix that the user is given.
const text = v.string("Give it as text.");
const texts = v.array(text, "Give a list of texts.");
const yesOrNo = v.boolean("Give true or false.");
const number = v.custom<number>(Number.isFinite, "Give a number.");

const within = ({ least, most }: { least: number; most: number }) =>
  v.custom<number>(
    (value) => typeof value === "number" && value >= least && value <= most,
    `Give a number from ${least} to ${formatCount(most)}.`,
  );
const whole = ({ fewest, most }: { fewest: number; most: number }) =>
  v.custom<number>(
    (value) => Number.isInteger(value) && Number(value) >= fewest && Number(value) <= most,
    `Give a whole number from ${fewest} to ${formatCount(most)}.`,
  );
const oneOf = <const Choices extends v.PicklistOptions>(choices: Choices) =>
  v.picklist(choices, `Give one of ${choices.join(", ")}.`);
const anyOf = <Entries extends v.ObjectEntries>(entries: Entries) =>
  v.partial(v.strictObject(entries, `Give any of ${Object.keys(entries).join(", ")}.`));

const state = v.custom<string>(
  (value) => typeof value === "string" && stateNamed(value) !== undefined,
  "Give a state's name, such as new-mexico, or its postal code, such as NM.",
);
const columns = v.record(oneOf(ROLES), v.nullish(text));
const rule = v.union([text, number, REQUIREMENT]);
const edit = v.strictObject({
  grade: whole({ fewest: 0, most: LAST_GRADE }),
  of: oneOf(["score", "score2", ...DOMAINS]),
  level: v.optional(oneOf([2, 3, 4, 5])),
  score: v.nullable(number),
});
const composite = v.strictObject({
  weights: v.strictObject({ listening: number, speaking: number, reading: number, writing: number }),
  cut: number,
  minimumLevel: number,
});
const firstLevel = v.strictObject({
  level: v.union([number, text]),
  spring: whole({ fewest: 1990, most: 2200 }),
});
const coverage = anyOf({
  firstYear: number,
  lastYear: number,
  lowestGrade: number,
  awaitingSchools: texts,
  hasHistories: yesOrNo,
});
const model = anyOf({
  model: oneOf(MODELS),
  method: oneOf(METHODS),
  priors: oneOf(PRIORS),
  link: oneOf(LINKS),
  growth: text,
  hazard: text,
  seed: whole({ fewest: 0, most: 2 ** 32 - 1 }),
});
const caseload = anyOf({
  leavingPercent: within(CASELOAD_LIMITS.leavingPercent),
  arrivals: within(CASELOAD_LIMITS.arrivals),
  nextSchool: v.record(text, text),
  studentsPerTeacher: within(CASELOAD_LIMITS.studentsPerTeacher),
});
const phrases = v.pipe(
  v.record(oneOf(PHRASE_KEYS), text),
  v.check(
    (own) => PHRASE_KEYS.every((key) => !own[key] || !faultIn(key, own[key])),
    "Mend the phrase that has a broken placeholder, or is too long.",
  ),
);
const familyPages = anyOf({
  leavesForecastOff: yesOrNo,
  translations: v.record(text, phrases),
  writtenIn: v.record(text, text),
});

/** Which subject's rows to keep holds next year too. The other answers are about these files. */
const lastingAnswers = (answers: string[]): string[] =>
  answers.filter((answer) => !/^(retests($|=)|prefer=|without=)/.test(answer));

const TABLE = {
  // Which files and rows are read.
  skipFiles: { lasts: "run", shape: texts },
  skipBadRows: { lasts: "run", shape: v.union([yesOrNo, texts]) },
  year: { lasts: "run", shape: number },
  years: { lasts: "run", shape: v.record(text, number) },
  coverage: { lasts: "run", shape: coverage },
  answers: { lasts: "district", shape: texts, joinsSaved: true, lastingPart: lastingAnswers },

  // Columns. Those that are chosen for a run are saved as `savedColumns`, which other files may ignore.
  columns: { lasts: "run", shape: columns },
  savedColumns: { lasts: "district", shape: columns },
  columnsByHeaderSet: { lasts: "district", shape: v.record(text, columns), lastingPart: withCurrentKeys },

  // Rosters.
  rosters: { lasts: "run", shape: texts },
  enrollment: { lasts: "run", shape: texts },
  listsEveryone: { lasts: "district", shape: v.record(text, yesOrNo), lastingPart: withCurrentKeys },
  filterColumns: { lasts: "district", shape: texts },

  // A second test.
  secondTests: { lasts: "run", shape: texts },
  notSecondTests: { lasts: "run", shape: texts },
  secondPasses: {
    lasts: "district",
    shape: v.array(anyOf({ column: text, values: texts, atLeast: number })),
  },

  // The test and its standard.
  state: { lasts: "teachers", shape: state },
  test: { lasts: "district", shape: v.nullable(text), replaces: ["definition"] },
  definition: { lasts: "district", shape: TEST_DEFINITION, settledByModel: true, replaces: ["test"] },
  newScales: { lasts: "district", shape: v.array(number), settledByModel: true },
  scale: { lasts: "district", shape: number },
  savedCuts: {
    lasts: "district",
    shape: text,
    settledByModel: true,
    replaces: ["exitRule", "whatIf", "edits"],
  },
  exitRule: { lasts: "district", shape: rule, settledByModel: true, replaces: ["savedCuts", "edits"] },
  edits: { lasts: "district", shape: v.array(edit), settledByModel: true },
  whatIf: { lasts: "run", shape: rule, settledByModel: true },
  composite: { lasts: "run", shape: composite, settledByModel: true },

  // The model.
  time: { lasts: "district", shape: text, settledByModel: true },
  model: { lasts: "district", shape: model, settledByModel: true, joinsSaved: true },
  reference: { lasts: "district", shape: yesOrNo, settledByModel: true },

  // Lists and targets.
  where: { lasts: "run", shape: v.record(text, v.union([text, texts])) },
  list: { lasts: "run", shape: oneOf(LISTS) },
  target: { lasts: "teachers", shape: oneOf(TARGET_RULES.map(({ id }) => id)), afterFit: true },
  targetYears: { lasts: "teachers", shape: whole(TARGET_YEARS), afterFit: true },
  firstLevels: { lasts: "run", shape: v.record(text, firstLevel), afterFit: true },
  longTermYears: { lasts: "teachers", shape: whole(LONG_TERM_YEARS), afterFit: true },

  // What is printed and shared.
  smallestGroup: { lasts: "district", shape: whole(SMALLEST_GROUPS), afterFit: true },
  caseload: { lasts: "district", shape: caseload, afterFit: true, joinsSaved: true },
  districtName: { lasts: "teachers", shape: text, afterFit: true },
  publisher: { lasts: "district", shape: text, afterFit: true },
  districtContact: { lasts: "teachers", shape: text, afterFit: true },
  familyPages: { lasts: "teachers", shape: familyPages, afterFit: true },
} satisfies { [Key in keyof Required<Settings>]: Setting<Exclude<Settings[Key], undefined>> };

type Table = typeof TABLE;

/** The keys whose entries are marked in this way. */
export type KeysMarked<Mark> = { [Key in keyof Table]: Table[Key] extends Mark ? Key : never }[keyof Table];

export const SETTINGS: Record<keyof Settings, Setting<unknown>> = TABLE;

const SHAPES = Object.fromEntries(
  Object.entries(SETTINGS).map(([key, { shape }]) => [key, v.optional(shape)]),
);

/** Those that are in the schema, have a value, and pass the test. */
export function settingsWhere(
  settings: Settings,
  isKept: (setting: Setting<unknown>) => unknown = () => true,
): Settings {
  return Object.fromEntries(
    Object.entries(settings).filter(
      ([key, value]) =>
        value !== undefined && Object.hasOwn(SETTINGS, key) && isKept(SETTINGS[key as keyof Settings]),
    ),
  );
}

/** Settings can come from JSON, which no compiler has checked. `file` is where they came from, if they did. */
export function checkSettings(settings: unknown, file?: string): asserts settings is Settings {
  const parsed = v.safeParse(v.strictObject(SHAPES), settings, {
    abortEarly: true,
    message: "Compare it with the manual's page on files.",
  });
  if (parsed.success) return;
  const [issue] = parsed.issues;
  const path = v.getDotPath(issue);
  const isPlain = ["string", "number", "boolean"].includes(typeof issue.input);
  const fault =
    issue.expected === "never"
      ? "is not known"
      : `cannot be ${!isPlain ? "used" : typeof issue.input === "string" ? quote(issue.input) : issue.input}`;
  throw new InputError({
    file,
    message: path ? `The setting ${quote(path)} ${fault}.` : "The settings cannot be used.",
    fix: issue.message,
  });
}
