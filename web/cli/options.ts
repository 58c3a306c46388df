import { type Command, InvalidArgumentError, Option } from "commander";
import type { Settings } from "../app/index.ts";
import {
  type ColumnChoices,
  DEFAULT_SEED,
  LINKS,
  type ListName,
  METHODS,
  MODELS,
  type ModelOptions,
  PRIORS,
  parseYear,
  ROLES,
} from "../app/index.ts";
import { formatCount } from "../base/wording.ts";
import { LAST_GRADE } from "../cohort/cohort.ts";
import { BUILT_IN_TESTS } from "../standards/known-tests.ts";
import { stateNamed } from "../standards/states.ts";
import { addCompositeOptions, type CompositeFlags } from "./composite-options.ts";
import { FORMATS, type Format } from "./formats.ts";
import type { OutputFlags } from "./outputs.ts";

export interface CommonFlags {
  format: Format;
  seed: number;
}

export interface InputFlags extends OutputFlags {
  column?: ColumnChoices;
  mapping?: string;
  /** With a null file, the year is for every file that does not give one. */
  year?: { file: string | null; spring: number }[];
  roster?: string[];
  secondTest?: string[];
  secondPasses?: Settings["secondPasses"];
  enrollment?: string[];
  keepColumn?: string[];
  settings?: string;
  where?: Record<string, string[]>;
  list?: ListName;
  /** A rule, or a file. */
  target?: string;
  targetYears?: number;
  longTerm?: number;
  answer?: string[];
  skipBadRows?: boolean;
  skipFile?: string[];
  cuts?: string;
  state?: string;
  /** These three may name a JSON file. */
  exitRule?: string | number;
  whatIf?: string | number;
  test?: string;
  newScale?: number[];
  scale?: number;
  firstYear?: number;
  lastYear?: number;
  lowestGrade?: number;
  awaiting?: string[] | false;
  histories?: boolean;
  time?: string;
  using?: string;
}

export type ModelFlags = CommonFlags &
  InputFlags &
  CompositeFlags &
  ModelOptions & { threads?: number; reference?: string | false; publisher?: string };

const LARGEST_SEED = 2 ** 32 - 1;

export function wholeNumber(lowest: number, highest: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= lowest && Number(text) <= highest) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${lowest} to ${formatCount(highest)}.`);
  };
}

export function notEmpty(text: string): string {
  if (text.trim() === "") throw new InvalidArgumentError("It must not be empty.");
  return text;
}

function spring(text: string): number {
  const year = parseYear(text.trim());
  if (typeof year === "number") return year;
  throw new InvalidArgumentError(
    "Write the year of the spring, such as 2024, or both years, such as 2023-24.",
  );
}

function collectTexts(text: string, earlier: string[] = []): string[] {
  return [...earlier, notEmpty(text)];
}

function collectPassMarks(text: string, earlier: Settings["secondPasses"] = []): Settings["secondPasses"] {
  const [, column, sign, rest] = /^(?:(.*?)(>=|=))?(.*)$/s.exec(notEmpty(text)) as string[];
  const named = column?.trim() ? { column: column.trim() } : {};
  if (sign !== ">=")
    return [
      ...earlier,
      {
        ...named,
        values: notEmpty(rest)
          .split(",")
          .map((value) => value.trim()),
      },
    ];
  if (named.column && /^\s*-?\d+(\.\d+)?\s*$/.test(rest))
    return [...earlier, { ...named, atLeast: Number(rest) }];
  throw new InvalidArgumentError("Write a column and a number, such as 'Percentile>=40'.");
}

function grade(text: string): number {
  return /^k$/i.test(text) ? 0 : wholeNumber(0, LAST_GRADE)(text);
}

function collectYear(text: string, earlier: InputFlags["year"] = []): InputFlags["year"] {
  const at = text.lastIndexOf("=");
  return [
    ...earlier,
    { file: at < 0 ? null : notEmpty(text.slice(0, at)), spring: spring(text.slice(at + 1)) },
  ];
}

export const OTHER_TEST = "other";
const TEST_IDS = [...BUILT_IN_TESTS.map(({ id }) => id), OTHER_TEST];

export const isJsonPath = (text: unknown): text is string =>
  typeof text === "string" && /\.json$/i.test(text);

/** A name is checked against the test, which may be the user's own. */
function exitRule(text: string): string | number {
  if (/^\p{L}/u.test(text) || isJsonPath(text)) return text;
  if (/^[2-9](\.\d)?$/.test(text)) return Number(text);
  throw new InvalidArgumentError("Give an overall level such as 4.8, a state, or a .json file.");
}

function state(text: string): string {
  const named = stateNamed(text);
  if (named) return named.code;
  throw new InvalidArgumentError("Give a state's name, such as new-mexico, or its postal code, such as NM.");
}

function test(text: string): string {
  if (TEST_IDS.includes(text) || isJsonPath(text)) return text;
  throw new InvalidArgumentError(
    `Allowed choices are ${TEST_IDS.join(", ")}, or a .json file that defines a test.`,
  );
}

export function addCommonOptions(command: Command, format: Format = "table"): Command {
  return command
    .addOption(new Option("--format <format>", "how to print the result").choices(FORMATS).default(format))
    .option("--seed <n>", "seed for random numbers", wholeNumber(0, LARGEST_SEED), DEFAULT_SEED);
}

/** An option's default must not pass for a choice, and override a saved one. */
function letSettingsStand(command: Command): void {
  if (command.opts().settings === undefined) return;
  for (const name of ["seed", "smallestGroup"])
    if (command.getOptionValueSource(name) === "default") command.setOptionValue(name, undefined);
}

export function addInputOptions(command: Command): Command {
  return command
    .argument("<file...>", "CSV files, workbooks, zip files or folders of them; - for standard input")
    .option(
      "--column <role=header>",
      `the header for a role, repeatable; an empty header uses no column (roles: ${ROLES.join(", ")})`,
      columnCollector(ROLES),
    )
    .option("--mapping <file>", "a saved choice of columns", notEmpty)
    .option("--save-mapping <file>", "save the choice of columns, to use again", notEmpty)
    .option(
      "--year <[file=]year>",
      "the spring of a file's tests, or of all files that do not say; repeatable",
      collectYear,
    )
    .option(
      "--second-test <file>",
      "results of another test that exit needs, such as reading; repeatable",
      collectTexts,
    )
    .option(
      "--second-passes <mark>",
      "what passes it: COLUMN=VALUE,VALUE or COLUMN>=NUMBER; repeatable",
      collectPassMarks,
    )
    .option(
      "--roster <file>",
      "a row per student, with entry dates, exit dates or groups; repeatable",
      collectTexts,
    )
    .option(
      "--enrollment <file>",
      "a roster of everyone enrolled now, with their school, grade, teacher and other columns; repeatable",
      collectTexts,
    )
    .option(
      "--keep-column <header>",
      "also keep this column, to filter by and export; repeatable",
      collectTexts,
    )
    .option("--settings <file>", "saved settings, which any other option overrides", notEmpty)
    .option("--save-settings <file>", "save every choice, and no student, to use again", notEmpty)
    .hook("preAction", letSettingsStand)
    .option(
      "--answer <answer>",
      "one of the answers that a question about the files offers; repeatable",
      collectTexts,
    )
    .option("--skip-bad-rows", "leave out and list the rows that cannot be read")
    .option(
      "--skip-file <name>",
      "leave out and list a file or sheet, named as in messages; repeatable",
      collectTexts,
    )
    .option("--cuts <file>", "cut scores: grade,cut or grade,domain,level2,level3,level4,level5", notEmpty)
    .option("--save-cuts <file>", "save the cut scores in use, with their sources and brackets", notEmpty)
    .option(
      "--exit-rule <rule>",
      "in place of your state's: the overall level that exits, a .json file with a rule, or another state",
      exitRule,
    )
    .option(
      "--state <state>",
      "a name such as new-mexico, or a code such as NM: it sets the test, exit rule, targets and long-term years (default: the files' own)",
      state,
    )
    .option(
      "--test <test>",
      `the test of a plain file, or the one to use of several: ${TEST_IDS.join(", ")}, or a .json file that defines one`,
      test,
    )
    .option(
      "--scale <year>",
      "where the test's scale changed, link all scores to the scale of this spring",
      spring,
    )
    .option(
      "--new-scale <year>",
      "the first spring of a scale that Exitcast does not know; repeatable",
      (text, earlier: number[] = []) => [...earlier, spring(text)],
    )
    .option("--first-year <year>", "the first spring that the files cover", spring)
    .option("--last-year <year>", "the newest spring that the files cover", spring)
    .option("--lowest-grade <grade>", "the lowest grade that the files cover", grade)
    .option(
      "--awaiting <school>",
      "a school whose newest results are not in yet; repeatable",
      (school, earlier: string[] | false) => collectTexts(school, earlier || []),
    )
    .option("--no-awaiting", "every school's newest results are in")
    .option("--histories", "files without years hold each student's earlier tests too")
    .option("--no-histories", "files without years hold one spring")
    .option(
      "--account <file>",
      "write every row that was left out, changed or flagged to a CSV file",
      notEmpty,
    );
}

export function addModelOptions(command: Command): Command {
  return addCompositeOptions(command)
    .option(
      "--what-if <rule>",
      "suppose another exit rule in coming springs, given as for --exit-rule",
      exitRule,
    )
    .option("--reference <model>", "start from a saved model, and adjust it by these files", notEmpty)
    .option("--no-reference", "forecast from the files alone, without published growth")
    .addOption(new Option("--model <model>", "growth models the scores alone").choices(MODELS))
    .addOption(
      new Option(
        "--method <method>",
        "how to fit (default: laplace, which a named model refines where that is needed and quick)",
      ).choices(METHODS),
    )
    .option(
      "--threads <n>",
      "threads for chains and folds; the result is the same for any",
      wholeNumber(1, 64),
    )
    .addOption(new Option("--priors <priors>", "none gives maximum likelihood").choices(PRIORS))
    .addOption(new Option("--link <link>", "the hazard's link").choices(LINKS))
    .option("--growth <terms>", 'terms for scores, such as "time + swd + swd:time"')
    .option("--hazard <terms>", 'terms for exit, such as "grade + swd"')
    .option("--time <header>", "use this numeric column as time, as it stands", notEmpty);
}

/** What a saved model has settled already. */
const SETTLED = [
  ...["model", "method", "priors", "link", "growth", "hazard", "time", "reference"],
  ...["cuts", "exitRule", "whatIf", "newScale", "weights", "compositeCut", "minimumLevel"],
];

export function addUsingOption(command: Command): Command {
  return command.addOption(
    new Option("--using <model>", "forecast from a saved model, and fit nothing").conflicts(SETTLED),
  );
}

/** For a repeatable ROLE=HEADER. An empty header says that there is no such column. */
export function columnCollector(roles: readonly string[]) {
  return (text: string, earlier: Record<string, string | null> = {}): Record<string, string | null> => {
    const [, name = "", header] = /^([^=]*)=(.*)$/s.exec(text) ?? [];
    const role = name.trim().toLowerCase();
    if (!roles.includes(role))
      throw new InvalidArgumentError(`Write ROLE=HEADER, where ROLE is one of ${roles.join(", ")}.`);
    if (role in earlier) throw new InvalidArgumentError(`The column for ${role} was given twice.`);
    return { ...earlier, [role]: header.trim() || null };
  };
}

/** A CSV file holds one table, so a command with several takes this. The first is the default. */
export function tableOption(tables: readonly string[]): Option {
  return new Option("--table <table>", "which table --format csv prints").choices(tables).default(tables[0]);
}
