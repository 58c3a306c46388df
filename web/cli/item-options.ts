// What calibrate, score and sgp share.

import { InvalidArgumentError, Option } from "commander";
import { type Calibration, type CellParser, RESPONSE_ROLES } from "../app/index.ts";
import { ExitStatus } from "./exit-status.ts";
import { columnCollector } from "./options.ts";
import { tell } from "./terminal.ts";

export const RESPONSES_HELP = "a row per test taker and a column per item; - for standard input";
export const DESIGN_HELP = "item, then a column of 1 and 0 per dimension; optionally anchor and guessing";
export const GUESSING_HELP = "estimate the chance of guessing on right/wrong items";

export function responseColumnOption(): Option {
  const roles = RESPONSE_ROLES.join(", ");
  return new Option(
    "--column <role=header>",
    `the header for a role, repeatable (roles: ${roles})`,
  ).argParser(columnCollector(RESPONSE_ROLES));
}

/** An option that is spelled as it would be in a file. */
export function likeCell(parse: CellParser): (text: string) => number {
  return (text) => {
    const value = parse(text.trim());
    if (typeof value !== "number") throw new InvalidArgumentError(value.message);
    return value;
  };
}

export function fraction(text: string): number {
  if (Number(text) > 0 && Number(text) < 1) return Number(text);
  throw new InvalidArgumentError("Give a number between 0 and 1, such as 0.85.");
}

/** Says why a calibration cannot be trusted, if it cannot, and sets the exit status. */
export function tellWarning(calibration: Calibration | undefined): void {
  if (!calibration?.warning) return;
  tell(calibration.warning);
  process.exitCode = ExitStatus.noFit;
}
