// Text without a header, in which each field has its own place in the line.

import type { InputFile } from "../../base/input-file.ts";
import { formatCount } from "../../base/wording.ts";
import { countLineEnds, firstBytes, isUnicode, textOf, textPieces } from "./decode.ts";
import type { Table } from "./table.ts";

/** Patterns are regular expressions, which are tried on a whole line. */
export interface FixedWidth {
  /** Of a whole line. Its last character is a full stop, and a program may have trimmed what is empty before that. */
  width: number;
  /** How every line begins. */
  start: string;
  /** Each that fits a line fills in its fields, over those of the groups before. Nothing else is ever read. */
  groups: {
    when?: string;
    unless?: string;
    /** By header: the first and the last position, counting from 1. */
    fields: Record<string, number[]>;
    /** By header: what holds for the line, though no field says it. */
    says?: Record<string, string>;
  }[];
}

const LINES_TRIED = 5;

/** By its first lines, any of which may be damaged. */
export function fitsFixedWidth({ bytes }: InputFile, layout: FixedWidth): boolean {
  const lines = textOf(firstBytes(bytes, 2 * LINES_TRIED * layout.width)).split("\n", LINES_TRIED);
  return lines.some(lineTestOf(layout));
}

function lineTestOf({ width, start, groups: [{ fields }] }: FixedWidth): (line: string) => boolean {
  const begins = new RegExp(start);
  const shortest = Math.max(...Object.values(fields).flat());
  return (line) => {
    const { length } = line.trimEnd();
    return (
      begins.test(line) &&
      (line[length - 1] === "." ? length === width : line.length >= shortest && length < width)
    );
  };
}

function* linesOf(bytes: Uint8Array, longest: number): Generator<string> {
  let rest = "";
  for (const piece of textPieces(bytes)) {
    const lines = (rest + piece).split("\n");
    // A line without an end must not grow without one.
    rest = (lines.pop() as string).slice(0, longest);
    yield* lines;
  }
  yield rest;
}

export function readFixedWidthTable({ name: file, bytes }: InputFile, layout: FixedWidth): Table {
  const headers = [
    ...new Set(layout.groups.flatMap(({ fields, says }) => Object.keys({ ...fields, ...says }))),
  ];
  const byColumn = <Value>(values: Record<string, Value> = {}) =>
    Object.entries(values).map(([header, value]) => [headers.indexOf(header), value] as const);
  const groups = layout.groups.map(({ when = "", unless = "(?!)", fields, says }) => ({
    when: new RegExp(when),
    unless: new RegExp(unless),
    fields: byColumn(fields),
    says: byColumn(says),
  }));
  const fits = lineTestOf(layout);
  const cellsOf = (line: string): string[] => {
    const cells = headers.map(() => "");
    for (const { when, unless, fields, says } of groups) {
      if (!when.test(line) || unless.test(line)) continue;
      for (const [column, [first, last]] of fields) cells[column] = line.slice(first - 1, last);
      for (const [column, text] of says) cells[column] = text;
    }
    return cells;
  };
  return {
    file,
    headers,
    headerRow: 0,
    hasRowsAbove: false,
    mostRows: countLineEnds(bytes) + 1,
    mayUseDecimalComma: false,
    isUnicode: () => isUnicode(bytes),
    eachRow(visit, problems, limit = Number.POSITIVE_INFINITY) {
      let row = 0;
      for (const line of linesOf(bytes, 2 * layout.width)) {
        if (++row > limit) return;
        if (fits(line)) visit(cellsOf(line), row, false);
        else if (/[\p{L}\d]/u.test(line)) {
          // The line is not quoted, since it may hold what must never be shown.
          problems.add({
            file,
            row,
            message: `The line does not fit this file's layout, in which each has ${formatCount(layout.width)} characters.`,
            fix: "Use the file as it was downloaded, without opening and saving it.",
            isSkippable: true,
          });
        }
      }
    },
  };
}
