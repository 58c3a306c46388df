import { expect, test } from "vitest";
import type { Discrimination } from "../../../web/analysis/evidence/results.ts";
import { horizonsCsv } from "../../../web/analysis/evidence/tables.ts";
import { callsAt, pooledHorizons } from "../../../web/ui/wording/evidence.ts";

function method(values: Partial<Discrimination>): Discrimination {
  return {
    auc: 0.8,
    tpr: 0.7,
    tnr: 0.8,
    accuracy: 0.75,
    brier: 0.17,
    exits: 10,
    stays: 20,
    roc: [],
    ...values,
  };
}

test("fractional counts make a two-by-two table of whole numbers that add up", () => {
  const roc = [{ threshold: 0, truePositives: 7.5, falsePositives: 3.5 }];
  expect(callsAt(method({ roc }), 0)).toEqual({
    exitsCalled: 8,
    exitsMissed: 2,
    staysCalled: 16,
    staysMissed: 4,
    right: 24,
    total: 30,
  });
});

test("the screen has a row for every test and horizon that its CSV has", () => {
  const record = (...years) => ({
    horizons: years.map((ahead) => ({
      years: ahead,
      model: { intervals: {} },
      baseline: { intervals: {} },
    })),
  });
  const evaluation = { pastYears: record(1, 2), heldOutYear: record(1, 2, 3), heldOutStudents: record(1) };
  const inCsv = horizonsCsv(evaluation).match(/,baseline,/g);
  expect(pooledHorizons(evaluation)).toHaveLength(inCsv.length);
  expect(pooledHorizons(evaluation).map(({ name }) => name)).toContain(
    "3 years ahead, the last year held out",
  );
});
