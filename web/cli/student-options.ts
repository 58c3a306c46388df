// The options that choose students, and their targets.

import { type Command, InvalidArgumentError, Option } from "commander";
import { GIVEN_TARGETS, LISTS, LONG_TERM_YEARS, TARGET_RULES, TARGET_YEARS } from "../app/index.ts";
import { notEmpty, wholeNumber } from "./options.ts";

export const TARGET_RULE_IDS = TARGET_RULES.map(({ id }) => id).filter((id) => id !== GIVEN_TARGETS);

function collectWhere(text: string, earlier: Record<string, string[]> = {}): Record<string, string[]> {
  const [, column = "", value] = /^([^=]*)=(.*)$/s.exec(text) ?? [];
  if (column.trim() === "") throw new InvalidArgumentError("Write COLUMN=VALUE, such as teacher=Rivera.");
  return { ...earlier, [column]: [...(Object.hasOwn(earlier, column) ? earlier[column] : []), value] };
}

function ruleOrFile(text: string): string {
  if (TARGET_RULE_IDS.includes(text) || /[./\\]/.test(text)) return text;
  throw new InvalidArgumentError(
    `Give one of ${TARGET_RULE_IDS.join(", ")}, or the path of a file of targets.`,
  );
}

export function addWhereOption(command: Command): Command {
  return command.option(
    "--where <column=value>",
    "keep the students with this school, grade, teacher or other column; repeatable",
    collectWhere,
  );
}

export function addListOptions(command: Command): Command {
  const { usual, fewest, most } = LONG_TERM_YEARS;
  addWhereOption(command).addOption(
    new Option("--list <list>", "keep the students on this list").choices(LISTS),
  );
  if (command.options.some(({ long }) => long === "--long-term")) return command;
  return command.option(
    "--long-term <years>",
    `the long-term threshold (default: the state's, or ${usual})`,
    wholeNumber(fewest, most),
  );
}

export function addTargetOptions(command: Command): Command {
  const { usual, fewest, most } = TARGET_YEARS;
  return command
    .option(
      "--target <rule>",
      `how yearly targets are set: ${TARGET_RULE_IDS.join(", ")}, or a file of targets`,
      (text) => ruleOrFile(notEmpty(text)),
    )
    .option(
      "--target-years <n>",
      `for steps, the years to the exit level (default: ${usual})`,
      wholeNumber(fewest, most),
    );
}
