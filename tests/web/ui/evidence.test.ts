import { expect, test } from "vitest";
import type { Discrimination } from "../../../web/analysis/evidence/results.ts";
import { baselineVerdict, callsAt } from "../../../web/ui/wording/evidence.ts";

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

const gainFrom = (low: number) => ({
  auc: { estimate: 0, low: 0, high: 0 },
  brier: { estimate: 0.01, low, high: 0.02 },
});

test.for([
  [0.752, 0.169, /does as well as Exitcast/],
  [0.78, 0.16, /Exitcast was right more often than/],
  [0.78, 0.18, /simple method's chances were closer/],
  [0.75, 0.16, /about as often as Exitcast, but Exitcast's chances were closer/],
  [0.72, 0.17, /simple method did better/],
  [0.75, 0.18, /simple method did better/],
] as const)("accuracy %d and Brier score %d, against .75 and .17", ([accuracy, brier, verdict]) => {
  expect(
    baselineVerdict({ model: method({ accuracy, brier }), baseline: method({}), gain: gainFrom(0.001) }),
  ).toMatch(verdict);
});

test("a lead that could be luck is not claimed", () => {
  const ahead = { model: method({ accuracy: 0.78, brier: 0.16 }), baseline: method({}) };
  expect(baselineVerdict({ ...ahead, gain: gainFrom(-0.001) })).toMatch(/does as well.*luck/);
});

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
