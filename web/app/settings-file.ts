// One file with every choice that holds from year to year, and no student.

import * as v from "valibot";
import { LINKS, METHODS, MODELS, PRIORS } from "../analysis/design/options.ts";
import { faultIn } from "../analysis/families/phrase-faults.ts";
import { PHRASE_KEYS } from "../analysis/families/phrases.ts";
import type { InputFile } from "../base/input-file.ts";
import { InputError } from "../base/problem.ts";
import { DOMAINS, LAST_GRADE } from "../cohort/cohort.ts";
import { REQUIREMENT, TEST_DEFINITION } from "../cohort/test-definition.ts";
import type { ReadAccount } from "../io/columns/account.ts";
import { ROLES } from "../io/columns/columns.ts";
import { firstBytes, textOf } from "../io/formats/decode.ts";
import { attempt } from "./outcome.ts";
import { checkReleaseSettings } from "./release.ts";
import type { Settings } from "./request.ts";
import { checkTargetChoices } from "./targets.ts";

const FORMAT = "exitcast-settings";
const VERSION = 1;
export const LARGEST_SETTINGS = 5_000_000;

const [text, number] = [v.string(), v.pipe(v.number(), v.finite())];
const optionals = <Entries extends v.ObjectEntries>(entries: Entries) => v.partial(v.strictObject(entries));
const columns = v.record(v.picklist(ROLES), v.nullable(text));
const phrases = v.pipe(
  v.record(v.picklist(PHRASE_KEYS), text),
  v.check(
    (own) => PHRASE_KEYS.every((key) => !own[key] || !faultIn(key, own[key])),
    "A phrase has a broken placeholder, or is too long",
  ),
);
const rule = v.union([text, number, REQUIREMENT]);

/** Whatever names a file, a year's coverage or a filter is left out: it is of one run, and could name a child. */
const LASTING = optionals({
  savedColumns: columns,
  columnsByHeaderSet: v.record(text, columns),
  listsEveryone: v.record(text, v.boolean()),
  filterColumns: v.array(text),
  answers: v.array(text),
  time: text,
  test: v.nullable(text),
  definition: TEST_DEFINITION,
  newScales: v.array(number),
  scale: number,
  savedCuts: text,
  edits: v.array(
    v.strictObject({
      grade: v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(LAST_GRADE)),
      of: v.picklist(["score", "score2", ...DOMAINS]),
      level: v.optional(v.picklist([2, 3, 4, 5])),
      score: v.nullable(number),
    }),
  ),
  exitRule: rule,
  whatIf: rule,
  composite: v.strictObject({
    weights: v.strictObject({ listening: number, speaking: number, reading: number, writing: number }),
    cut: number,
    minimumLevel: number,
  }),
  model: optionals({
    model: v.picklist(MODELS),
    method: v.picklist(METHODS),
    priors: v.picklist(PRIORS),
    link: v.picklist(LINKS),
    growth: text,
    hazard: text,
    seed: v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(2 ** 32 - 1)),
  }),
  target: text,
  targetYears: number,
  smallestGroup: number,
  longTermYears: number,
  caseload: optionals({
    leavingPercent: number,
    arrivals: number,
    nextSchool: v.record(text, text),
    studentsPerTeacher: number,
  }),
  districtName: text,
  districtContact: text,
  familyPages: optionals({
    leavesForecastOff: v.boolean(),
    translations: v.record(text, phrases),
    writtenIn: v.record(text, text),
  }),
});

export const LASTING_SETTINGS = Object.keys(LASTING.entries);

const isOfOneRun = (answer: string): boolean => /^(retests$|prefer=|without=)/.test(answer);

/** As JSON. `account` tells which rosters listed everyone, and `cutsFile` is kept inside. */
export function settingsText(
  settings: Settings,
  { files }: Pick<ReadAccount, "files">,
  cutsFile?: InputFile,
): string {
  const rosters = files.flatMap(({ kind, headerSet, listsEveryone }) =>
    kind === "roster" ? [[headerSet, listsEveryone ?? false]] : [],
  );
  const all: Settings = {
    ...settings,
    savedColumns: { ...settings.savedColumns, ...settings.columns },
    listsEveryone: { ...settings.listsEveryone, ...Object.fromEntries(rosters) },
    answers: settings.answers?.filter((answer) => !isOfOneRun(answer)),
    savedCuts: cutsFile ? textOf(cutsFile.bytes) : settings.savedCuts,
  };
  const isEmpty = (value: unknown): boolean =>
    value === "" ||
    (typeof value === "object" && value !== null && Object.values(value).every((one) => one === undefined));
  const kept = Object.entries(all).filter(
    ([key, value]) => Object.hasOwn(LASTING.entries, key) && !isEmpty(value),
  );
  return `${JSON.stringify({ format: FORMAT, version: VERSION, settings: Object.fromEntries(kept) }, null, 2)}\n`;
}

export function isSettingsFile({ bytes }: InputFile): boolean {
  return (
    /^\s*\{/.test(textOf(firstBytes(bytes, 100))) &&
    textOf(firstBytes(bytes, LARGEST_SETTINGS)).includes(`"${FORMAT}"`)
  );
}

export function readSettings(file: InputFile): Settings {
  const refuse = (message: string, fix = "Save the settings again, or correct the file.") =>
    new InputError({ file: file.name, message, fix });
  if (file.bytes.length > LARGEST_SETTINGS || !isSettingsFile(file))
    throw refuse("This is not a settings file.", "Use one that Exitcast saved.");
  let json: { version?: unknown; settings?: unknown };
  try {
    json = JSON.parse(textOf(file.bytes));
  } catch (error) {
    throw error instanceof SyntaxError ? refuse(`The file is damaged. ${error.message}.`) : error;
  }
  if (Number(json.version) > VERSION) throw refuse("A newer Exitcast saved these settings.", "Use that one.");
  const parsed = v.safeParse(LASTING, json.settings, { abortEarly: true });
  if (!parsed.success) {
    const [issue] = parsed.issues;
    throw refuse(`The setting "${v.getDotPath(issue) ?? "settings"}" cannot be used. ${issue.message}.`);
  }
  const inRange = attempt(() => [checkReleaseSettings(parsed.output), checkTargetChoices(parsed.output)]);
  if ("problems" in inRange) throw refuse(inRange.problems[0].message, inRange.problems[0].fix);
  return parsed.output;
}

const defined = <Values extends object>(values: Values | undefined): Partial<Values> =>
  Object.fromEntries(
    Object.entries(values ?? {}).filter(([, value]) => value !== undefined),
  ) as Partial<Values>;

/** What is `chosen` now takes the place of what was saved, and of whatever was saved that it contradicts. */
export function overSaved(saved: Settings, chosen: Settings, hasCutsFile: boolean): Settings {
  return {
    ...saved,
    ...(hasCutsFile && { exitRule: undefined, whatIf: undefined, edits: undefined }),
    ...(chosen.exitRule !== undefined && { savedCuts: undefined, edits: undefined }),
    ...(chosen.test !== undefined && { definition: undefined }),
    ...(chosen.definition && { test: undefined }),
    ...defined(chosen),
    answers: [...(saved.answers ?? []), ...(chosen.answers ?? [])],
    model: { ...saved.model, ...defined(chosen.model) },
    caseload: { ...saved.caseload, ...defined(chosen.caseload) },
  };
}
