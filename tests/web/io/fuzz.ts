// Odd input, and what must hold of any refusal. For a long run, set FUZZ_RUNS and FUZZ_SEED.
import fc from "fast-check";
import { expect } from "vitest";
import type { InputFile } from "../../../web/base/input-file.ts";
import { describeProblem, InputError } from "../../../web/base/problem.ts";

export function runs(usual: number): { seed: number; numRuns: number } {
  return { seed: Number(process.env.FUZZ_SEED ?? 1), numRuns: Number(process.env.FUZZ_RUNS ?? usual) };
}

const ODD_CELLS = [
  ...["", " ", "\u00a0", "\uFEFF", "NA", "-", ".", "?", "E", "N", "INV", "Total", "two words", "É", "😀"],
  ...[
    "0",
    "00",
    "-0",
    "1",
    "-1",
    "3",
    "13",
    "99",
    "500",
    "950",
    "999",
    "1500",
    "1,234",
    "1.234",
    "4,5",
    "4.5",
  ],
  ...["1e3", "1e-400", "1e400", "9.9E+11", "1000000000000", "0x10", "Infinity", "±3", "−5", "٣", '="007"'],
  ...["K", "PK", "K-2", "9-12", "yes", "no", "Level 4", "Proficient", "Exempt", "Screener", "WIDA", "ELPAC"],
  ...["1970", "2023", "2026", "2099", "2023-24", "3/8/2024", "8/3/2024", "13/1/2024", "2/30/2024", "45000"],
  ...["__proto__", "constructor", "toString", "student", "grade", "score", "score 2023", "year", "reading"],
];

export const oddCell = fc.constantFrom(...ODD_CELLS);

export const oddText = fc.oneof(
  oddCell,
  fc.string({ unit: oddCell, maxLength: 3 }),
  fc.string({ unit: fc.constantFrom(..."0012390.,-/ :eKT+"), maxLength: 12, size: "max" }),
  fc.string({ unit: "grapheme", maxLength: 4 }),
);

export type Grid = string[][];

export function gridFrom(...lines: string[]): Grid {
  return lines.map((line) => line.split(","));
}

const place = fc.nat(9_999);
const damage = fc.record({
  kind: fc.constantFrom(
    ...(["cell", "cell", "cell", "cell", "column", "header", "copyCell", "copyCell"] as const),
    ...(["dropRow", "copyRow", "shortenRow", "addCell", "dropColumn", "copyColumn"] as const),
  ),
  row: place,
  column: place,
  other: place,
  text: fc.oneof({ arbitrary: oddCell, weight: 4 }, { arbitrary: oddText, weight: 1 }),
});

/** The grid after a few slips of the hand. Its first row stays the header. */
export function damaged(sound: Grid): fc.Arbitrary<Grid> {
  return fc.array(damage, { minLength: 1, maxLength: 4 }).map((damages) => {
    const grid = sound.map((cells) => [...cells]);
    for (const { kind, text, ...at } of damages) {
      const [header, ...rows] = grid;
      const row = at.row % rows.length;
      const column = at.column % header.length;
      const cells = rows[row] ?? [];
      if (kind === "cell") cells[column] = text;
      if (kind === "column") for (const each of rows) each[column] = text;
      if (kind === "header") header[column] = text;
      if (kind === "copyCell") cells[column] = grid[at.other % grid.length][column];
      if (kind === "dropRow" && rows.length > 1) grid.splice(row + 1, 1);
      if (kind === "copyRow") grid.push([...grid[at.other % grid.length]]);
      if (kind === "shortenRow") cells.splice(column);
      if (kind === "addCell") cells.splice(column, 0, text);
      if (kind === "dropColumn") for (const each of grid) each.splice(column, 1);
      if (kind === "copyColumn") for (const each of grid) each.push(each[column]);
    }
    return grid.map((cells) => Array.from(cells, (cell) => cell ?? ""));
  });
}

/** Null after a refusal, which has to be an `InputError` in plain words that points into the files. */
export function unlessRefused<Result>(files: InputFile[], read: () => Result): Result | null {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    expect(error.problems).not.toEqual([]);
    expect(new Set(error.problems.map(describeProblem)).size).toBe(error.problems.length);
    for (const { file, row, column, message, fix } of error.problems) {
      expect(`${message} ${fix}`.replace(/"[^"]*"/g, "text")).not.toMatch(/undefined|NaN|\[object|^ | $/);
      if (file === undefined && row === undefined) continue;
      const text = new TextDecoder().decode(files.find(({ name }) => name === file)?.bytes);
      expect(files.map(({ name }) => name)).toContain(file);
      expect(row ?? 1).toBeGreaterThan(0);
      expect(row ?? 1).toBeLessThanOrEqual(text.split(/\r\n?|\n/).length);
      if (column && !/["()]/.test(column)) expect(text).toContain(column);
    }
    return null;
  }
}
