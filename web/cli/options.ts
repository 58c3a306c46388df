import { type Command, InvalidArgumentError, Option } from "commander";
import { DEFAULT_SEED, LINKS, METHODS, MODELS, type ModelOptions, PRIORS } from "../analysis/options.ts";
import { type ReadOptions, ROLES } from "../io/columns.ts";
import { formatCount } from "../io/wording.ts";
import { FORMATS, type Format } from "./formats.ts";

export interface CommonFlags {
  format: Format;
  seed: number;
}

export interface InputFlags {
  column?: ReadOptions["columns"];
  cuts?: string;
  test?: "elpa21";
  time?: string;
  account?: string;
}

export type ModelFlags = CommonFlags & InputFlags & ModelOptions;

const LARGEST_SEED = 2 ** 32 - 1;

export function wholeNumber(lowest: number, highest: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= lowest && Number(text) <= highest) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${lowest} to ${formatCount(highest)}.`);
  };
}

function notEmpty(text: string): string {
  if (text.trim() === "") throw new InvalidArgumentError("It must not be empty.");
  return text;
}

function collectColumn(text: string, earlier: InputFlags["column"]): InputFlags["column"] {
  const [, name, header] = /^([^=]*)=(.*)$/s.exec(text) ?? [];
  const role = ROLES.find((candidate) => candidate === name?.trim().toLowerCase());
  if (!role) throw new InvalidArgumentError(`Write ROLE=HEADER, where ROLE is one of ${ROLES.join(", ")}.`);
  if (earlier && role in earlier) throw new InvalidArgumentError(`The column for ${role} was given twice.`);
  return { ...earlier, [role]: header.trim() || null };
}

export function addCommonOptions(command: Command, format: Format = "table"): Command {
  return command
    .addOption(new Option("--format <format>", "how to print the result").choices(FORMATS).default(format))
    .option("--seed <n>", "seed for random numbers", wholeNumber(0, LARGEST_SEED), DEFAULT_SEED);
}

export function addInputOptions(command: Command): Command {
  return command
    .argument("<file...>", "cohort files or folders of them; - for standard input")
    .option(
      "--column <role=header>",
      `the header for a role, repeatable; an empty header uses no column (roles: ${ROLES.join(", ")})`,
      collectColumn,
    )
    .option("--cuts <file>", "cut scores: grade,cut or grade,domain,level2,level3,level4,level5", notEmpty)
    .addOption(new Option("--test <test>", "use this test's built-in cuts").choices(["elpa21"]))
    .option(
      "--account <file>",
      "write every row that was left out, changed or flagged to a CSV file",
      notEmpty,
    );
}

export function addModelOptions(command: Command): Command {
  return command
    .addOption(new Option("--model <model>", "growth models the scores alone").choices(MODELS))
    .addOption(new Option("--method <method>", "how to fit").choices(METHODS))
    .addOption(new Option("--priors <priors>", "none gives maximum likelihood").choices(PRIORS))
    .addOption(new Option("--link <link>", "the hazard's link").choices(LINKS))
    .option("--growth <terms>", 'terms for scores, such as "time + swd + swd:time"')
    .option("--hazard <terms>", 'terms for exit, such as "grade + swd"')
    .option("--time <header>", "use this numeric column as time, as it stands", notEmpty);
}

export function modelOptionsOf({
  model,
  method,
  priors,
  link,
  growth,
  hazard,
  seed,
}: ModelFlags): ModelOptions {
  const given = Object.entries({ model, method, priors, link, growth, hazard, seed });
  return Object.fromEntries(given.filter(([, value]) => value !== undefined));
}
