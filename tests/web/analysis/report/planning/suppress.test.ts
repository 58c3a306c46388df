import fc from "fast-check";
import { expect, test } from "vitest";
import { crossTab } from "../../../../../web/analysis/report/planning/cross-tab.ts";
import { suppress } from "../../../../../web/analysis/report/planning/suppress.ts";

function tableOf(sizes: number[][], hasRows = true) {
  const inner = sizes.flatMap((line, row) =>
    line.map((size, column) => ({ row: hasRows ? row : null, column, size })),
  );
  return crossTab(
    inner.filter(({ size }) => size > 0),
    (cell) => cell,
  ).map(({ row, column, items }) => ({
    row,
    column,
    items,
    students: items.reduce((sum, { size }) => sum + size, 0),
  }));
}

const hiddenIn = (cells) => [...suppress(cells, 10)].map(({ row, column }) => `${row} ${column}`).sort();

function rankOf(vectors: number[][]): number {
  const basis: number[][] = [];
  for (let vector of vectors) {
    for (const base of basis) {
      const pivot = base.findIndex((value) => Math.abs(value) > 1e-9);
      const factor = vector[pivot] / base[pivot];
      vector = vector.map((value, at) => value - factor * base[at]);
    }
    if (vector.some((value) => Math.abs(value) > 1e-9)) basis.push(vector);
  }
  return basis.length;
}

test("a table with no small group is left alone", () => {
  expect(
    hiddenIn(
      tableOf([
        [10, 20],
        [30, 40],
      ]),
    ),
  ).toEqual([]);
});

test("one small cell takes the cheapest three others with it", () => {
  const sizes = [
    [4, 12, 90],
    [15, 11, 80],
    [70, 60, 50],
  ];
  expect(hiddenIn(tableOf(sizes))).toEqual(["0 0", "0 1", "1 0", "1 1"]);
});

test("in a single row, hidden cells must add up to a group that is not small", () => {
  expect(hiddenIn(tableOf([[1, 1, 12, 50]], false))).toEqual(["null 0", "null 1", "null 2"]);
});

test("hidden cells must not be given away by having no outcome between them", () => {
  const cells = tableOf([[6, 7, 20, 50]], false).map((cell) => ({
    ...cell,
    count: { 2: 3, 3: 9, null: 12 }[cell.column] ?? 0,
  }));
  expect(hiddenIn(cells)).toEqual(["null 0", "null 1", "null 2"]);
});

test("no hidden cell is a sum or difference of shown ones, by linear algebra on any table", () => {
  const size = fc.oneof(
    fc.constant(0),
    fc.integer({ min: 1, max: 9 }),
    fc.integer({ min: 10, max: 60 }),
    fc.integer({ min: 10, max: 60 }),
  );
  const tables = fc
    .integer({ min: 1, max: 5 })
    .chain((columns) =>
      fc.array(fc.array(size, { minLength: columns, maxLength: columns }), { minLength: 1, maxLength: 6 }),
    );
  fc.assert(
    fc.property(tables, (sizes) => {
      const cells = tableOf(sizes);
      const hidden = suppress(cells, 10);
      const inner = [...new Set(cells.flatMap(({ items }) => items))];
      const vectorOf = ({ items }) => inner.map((item) => Number(items.includes(item)));
      const shown = cells.filter((cell) => !hidden.has(cell));
      const known = shown.map(vectorOf);
      expect(shown.filter(({ students }) => students < 10)).toEqual([]);
      for (const cell of hidden) expect(rankOf([...known, vectorOf(cell)])).toBe(rankOf(known) + 1);
    }),
    { numRuns: 500 },
  );
});
