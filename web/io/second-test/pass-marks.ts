// What passes a second test. Exitcast never guesses it, since states and districts differ.

import { InputError } from "../../base/problem.ts";
import { listed, quote, quoteList } from "../../base/wording.ts";
import { ScoreState, UNKNOWN_OUTCOME } from "../../cohort/cohort.ts";
import { stateOf } from "../cells/score-codes.ts";
import { headerKey, headerWords } from "../formats/table.ts";
import type { TextColumn } from "../rows/text-column.ts";
import type { SecondTestRows } from "./read-rows.ts";

/** A result passes if its cell is one of `values`, or a number of `atLeast` so much. */
export interface PassMark {
  /** Without it, the one column that holds such values. */
  column?: string;
  values?: string[];
  atLeast?: number;
}

/** A column that could say who passed. */
export interface ResultColumn {
  header: string;
  /** Null for a score or a percentile, which takes a lowest number. */
  values: string[] | null;
}

const MOST_VALUES = 8;

const numberIn = (text: string): number =>
  /^-?[\d,]*\.?\d+$/.test(text) ? Number(text.replaceAll(",", "")) : Number.NaN;

/** A lone N is a no, and not a test that was not attempted. */
const isResult = (text: string): boolean => /^n$/i.test(text) || stateOf(text) === ScoreState.scored;

const keyOf = (text: string): string =>
  Number.isNaN(numberIn(text)) ? headerKey(text) : String(numberIn(text));

export function resultColumnsIn({ results }: SecondTestRows): ResultColumn[] {
  return results.flatMap(({ header, values }): ResultColumn[] => {
    const given = values.filter(isResult).sort();
    const numbers = given.filter((text) => !Number.isNaN(numberIn(text)));
    const isScore =
      2 * numbers.length > given.length &&
      (given.length > MOST_VALUES || numbers.some((text) => numberIn(text) > MOST_VALUES));
    if (isScore) return [{ header, values: null }];
    return given.length > 0 && given.length <= MOST_VALUES ? [{ header, values: given }] : [];
  });
}

/** The first of the user's that fits the file. Without one, it is asked for. */
export function passMarkFor(
  file: string,
  read: SecondTestRows,
  marks: PassMark[],
): { mark: PassMark; column: TextColumn } {
  for (const mark of marks) {
    const wanted = (mark.values ?? []).map(keyOf);
    const fitting = read.results.filter(({ header, values }) =>
      mark.column
        ? headerKey(header) === headerKey(mark.column)
        : values.some((text) => wanted.includes(keyOf(text))),
    );
    if (fitting.length === 1) return { mark, column: fitting[0] };
  }
  const offered = resultColumnsIn(read).map(
    ({ header, values }) => `${quote(header)} (${values ? quoteList(values, MOST_VALUES) : "numbers"})`,
  );
  throw new InputError({
    file,
    message: `This file holds a second test that exit may need. Which results pass it? ${
      offered.length > 0
        ? `It has ${listed(offered.slice(0, MOST_VALUES))}.`
        : "No header names a result, such as a level or a score."
    }`,
    fix: "Say what passes.",
    option: "secondPasses",
  });
}

/** By the column's code: 1, 0 or `UNKNOWN_OUTCOME`. */
export function outcomesBy({ values = [], atLeast }: PassMark, column: TextColumn): number[] {
  const passing = values.map(keyOf);
  return column.values.map((text) => {
    if (passing.includes(keyOf(text))) return 1;
    if (atLeast === undefined) return isResult(text) ? 0 : UNKNOWN_OUTCOME;
    return Number.isNaN(numberIn(text)) ? UNKNOWN_OUTCOME : Number(numberIn(text) >= atLeast);
  });
}

/** The scale score that goes with each row's result, where one column plainly is that. NaN for none. */
export function scoresBeside(
  { atLeast }: PassMark,
  column: TextColumn,
  results: TextColumn[],
): (index: number) => number {
  const scores = results.filter(({ header }) => /\bscale score\b|^score$/.test(headerWords(header)));
  const [subject] = headerWords(column.header).match(/\b(reading|ela|rla)\b/) ?? [];
  const own =
    scores.length > 1
      ? scores.filter(({ header }) =>
          subject ? headerWords(header).includes(subject) : headerKey(header) === "scalescore",
        )
      : scores;
  const source = own.length === 1 ? own[0] : atLeast === undefined ? null : column;
  const byCode = source?.values.map(numberIn) ?? [];
  return (index) => (source ? byCode[source.codes[index]] : Number.NaN);
}

/** It names what fails too, so that a misspelled value shows. */
export function describePassMark(mark: PassMark, column: TextColumn): string {
  const { values = [], atLeast } = mark;
  if (atLeast !== undefined) return `${quote(column.header)} must be ${atLeast} or more`;
  const outcomes = outcomesBy(mark, column);
  const failing = column.values.filter((_, code) => outcomes[code] === 0).sort();
  return `${quote(column.header)} must be ${values.map(quote).join(" or ")}${failing.length > 0 ? `, and not ${quoteList(failing, MOST_VALUES)}` : ""}`;
}
