import fc from "fast-check";
import { expect, test } from "vitest";
import { curvesOf } from "../../../../web/analysis/irt/curves.ts";
import { calibrationCsv, scoresCsv } from "../../../../web/analysis/irt/exports.ts";
import { growthFromItems } from "../../../../web/analysis/irt/growth-from-items.ts";
import { type Scores, score } from "../../../../web/analysis/irt/score.ts";
import { InputError } from "../../../../web/base/problem.ts";
import { TooLittleData } from "../../../../web/base/too-little-data.ts";
import { readItems } from "../../../../web/io/items/read-items.ts";
import { readResponses } from "../../../../web/io/items/read-responses.ts";
import { mutated, mutationsOf } from "../../engine/mutations.ts";
import { file } from "../../io/helpers.ts";
import { calibrated, csv, engine, simulated } from "./helpers.ts";

const RUNS = { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 60) };
const ODD_CELLS = [
  ...["", "NA", "0", "1", "2", "-1", "0.5", "0.999999", "49", "-49", "499", "-499", "999", "1e-300", "1e300"],
  ...["NaN", "Inf", "x", "q1", "a0", "item", "d1", "guessing", "student", "__proto__", '"', "0 1 3"],
];

type Rows = (string | number)[][];
const EDITS = {
  cell: (rows: Rows, row: number, column: number, text: string) =>
    rows.with(row, rows[row].with(column, text)),
  column: (rows: Rows, _row: number, column: number, text: string) =>
    rows.map((cells, at) => (at === 0 ? cells : cells.toSpliced(column, 1, text))),
  row: (rows: Rows, row: number, _column: number, text: string) =>
    rows.with(row, [rows[row][0], ...rows[row].slice(1).fill(text)]),
  dropRow: (rows: Rows, row: number) => rows.toSpliced(row, 1),
  dropRest: (rows: Rows, row: number) => rows.slice(0, row + 1),
  dropColumn: (rows: Rows, _row: number, column: number) => rows.map((cells) => cells.toSpliced(column, 1)),
  repeatRow: (rows: Rows, row: number) => [...rows, rows[row]],
};

function edited(original: Rows) {
  const edit = fc.tuple(
    fc.constantFrom(...Object.values(EDITS)),
    fc.nat(),
    fc.nat(),
    fc.constantFrom(...ODD_CELLS),
  );
  return fc
    .array(edit, { minLength: 1, maxLength: 2 })
    .map((edits) =>
      edits.reduce(
        (rows, [apply, row, column, text]) => apply(rows, row % rows.length, column % rows[0].length, text),
        original,
      ),
    );
}

const { answers, design } = simulated({
  dimensions: ["prior", "current"],
  itemsEach: 5,
  students: 100,
  anchors: 2,
  categories: (item) => 2 + (item % 2),
});
const { fit } = calibrated(csv(answers), csv(design));

function expectFinite({ students }: Scores): void {
  const figures = students.flatMap(({ estimates, se, separate }) =>
    [estimates, se, separate?.estimates, separate?.se].flatMap((list) => list ?? []),
  );
  expect(figures.filter((figure) => !Number.isFinite(figure))).toEqual([]);
}

function useItems(set, responses): void {
  const scores = score(engine, set, responses);
  expectFinite(scores);
  expect(scoresCsv(scores)).not.toMatch(/Infinity|undefined/);
  curvesOf(engine, set, scores.correlations);
  const { students } = growthFromItems(engine, set, responses);
  expect(students.filter(({ sgp }) => sgp !== null && !(sgp >= 0 && sgp <= 100))).toEqual([]);
}

function useCalibration(responsesRows: Rows, designRows: Rows): void {
  const { fit: own, responses } = calibrated(csv(responsesRows), csv(designRows));
  expect(own.logLikelihood).toBeLessThanOrEqual(0);
  if (own.converged) useItems(own, responses);
}

function useItemFile(items): void {
  const set = readItems(items);
  const names = set.items.map(({ item }) => item);
  useItems(set, readResponses(csv(answers), names));
}

const table = calibrationCsv(fit)
  .trim()
  .split(/\r?\n/)
  .map((line) => line.split(","));
const { dimensions, means, sds, correlations } = fit;
const items = fit.items.map(({ se: _, ...parameters }) => parameters);
const saved = { dimensions, means, sds, correlations, items };

test.for([
  ["responses", edited(answers), (rows) => useCalibration(rows, design)],
  ["a design", edited(design), (rows) => useCalibration(answers, rows)],
  ["a table of items", edited(table), (rows) => useItemFile(csv(rows))],
  [
    "a saved calibration",
    mutationsOf(saved),
    (mutations) => useItemFile(file(JSON.stringify(mutated(saved, mutations)))),
  ],
])("whatever is changed in %s, the result is finite scores or a message", ([, changes, use]) => {
  let accepted = 0;
  const property = fc.property(fc.noBias(changes), (changed) => {
    try {
      use(changed);
      accepted++;
    } catch (error) {
      if (!(error instanceof InputError || error instanceof TooLittleData)) throw error;
    }
  });
  fc.assert(property, RUNS);
  expect(accepted).toBeGreaterThan(0);
});
