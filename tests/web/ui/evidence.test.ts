import { expect, test } from "vitest";
import type { Discrimination } from "../../../web/analysis/evidence/results.ts";
import { callsAt } from "../../../web/ui/wording/evidence.ts";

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
