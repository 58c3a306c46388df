import { readFileSync } from "node:fs";
import { InputError, type Problem } from "../../../web/base/problem.ts";
import type { Cohort } from "../../../web/cohort/cohort.ts";
import { type InputFile, type ReadOptions, readCohort } from "../../../web/io/rows/read-cohort.ts";

export function file(content: string | string[], name = "cohort.csv"): InputFile {
  return { name, bytes: new TextEncoder().encode([content].flat().join("\n")) };
}

export function read(lines: string[], options?: ReadOptions) {
  return readCohort([file(lines)], options);
}

export function problemsOf(action: () => unknown): Problem[] {
  try {
    action();
  } catch (error) {
    if (error instanceof InputError) return error.problems;
    throw error;
  }
  throw new Error("The input was accepted.");
}

export function scoresOf(cohort: Cohort, column = 0): number[] {
  return [...cohort.scores[column].values];
}

/** Each entry as "row rule". */
export function entriesOf({ account }: ReturnType<typeof read>): string[] {
  return account.entries.map(({ row, rule }) => `${row} ${rule}`);
}

/** A made-up file of a kind that student systems and spreadsheets write. */
export function loadCase(name: string): InputFile {
  return { name, bytes: readFileSync(new URL(`cases/${name}`, import.meta.url)) };
}

export function linesOf({ bytes }: InputFile): string[] {
  return new TextDecoder().decode(bytes).trim().split(/\r?\n/);
}

/** How many entries each rule has. */
export function reasonsOf({ account }: ReturnType<typeof read>): Record<string, number> {
  return Object.fromEntries(account.reasons.map(({ rule, rows }) => [rule, rows]));
}
