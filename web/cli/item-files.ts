// What calibrate, score and sgp share.

import { InvalidArgumentError, Option } from "commander";
import { type Calibration, type CalibrationOptions, calibrate } from "../analysis/irt/calibrate.ts";
import { countOf } from "../base/wording.ts";
import type { Engine } from "../engine/engine.ts";
import type { CellParser } from "../io/cells/cells.ts";
import type { TestDesign } from "../io/items/read-design.ts";
import { type Responses, readResponses } from "../io/items/read-responses.ts";
import { RESPONSE_ROLES, type ResponseHeaders } from "../io/items/response-columns.ts";
import { ExitStatus } from "./exit-status.ts";
import { loadTable } from "./gather-files.ts";
import { columnCollector } from "./options.ts";
import { progressReporter, tell, tellNotes } from "./terminal.ts";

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

export async function loadResponses(
  path: string,
  items: string[],
  headers?: ResponseHeaders,
): Promise<Responses> {
  const responses = readResponses(await loadTable(path), items, headers);
  const found = responses.headers.filter((header) => header !== null).length;
  tell(`Read ${countOf(responses.takers.length, "test taker")} and ${countOf(found, "item")}.`);
  tellNotes(responses.notes);
  if (responses.simulated) tellNotes(["These test takers are simulated."]);
  return responses;
}

/** A calibration that cannot be trusted is returned too, with the exit status set. */
export function calibrateAndTell(
  engine: Engine,
  design: TestDesign,
  responses: Responses,
  options: CalibrationOptions,
): Calibration {
  const calibration = calibrate(engine, design, responses, options, progressReporter());
  tellNotes(calibration.notes);
  if (calibration.warning) {
    tell(calibration.warning);
    process.exitCode = ExitStatus.noFit;
  }
  return calibration;
}
