import type { Discrimination, Evaluation, Horizon, Interval } from "../../analysis/evidence/results.ts";
import { countOf } from "../../base/wording.ts";
import { NONE } from "./numbers.ts";

export const TOO_FEW = "Too few to show";

/** Thresholds run from 0 to 1 in hundredths, so this is where exit is called more likely than not. */
export const EVEN_ODDS = 50;

export interface Calls {
  exitsCalled: number;
  exitsMissed: number;
  staysCalled: number;
  staysMissed: number;
  right: number;
  total: number;
}

/** The two-by-two table at one point of the ROC curve, in whole numbers that add up. */
export function callsAt({ roc, exits, stays }: Discrimination, hundredths: number): Calls {
  const exitsCalled = Math.round(roc[hundredths].truePositives);
  const staysMissed = Math.round(roc[hundredths].falsePositives);
  const exitsMissed = Math.round(exits) - exitsCalled;
  const staysCalled = Math.round(stays) - staysMissed;
  return {
    exitsCalled,
    exitsMissed,
    staysCalled,
    staysMissed,
    right: exitsCalled + staysCalled,
    total: Math.round(exits) + Math.round(stays),
  };
}

/** By the Brier score, as the verdict counts years. */
export function closerMethod({ gain: { brier } }: Pick<Horizon, "gain">): string {
  const whose = brier.estimate > 0 ? "Exitcast's" : "The simple method's";
  return brier.low > 0 || brier.high < 0 ? whose : `${whose}, perhaps by luck`;
}

export interface NamedHorizon {
  name: string;
  horizon: Horizon;
}

/** Past years first. The last year held out is the only test of a horizon that reaches over a spring without exits. */
export function pooledHorizons({ pastYears, heldOutYear, heldOutStudents }: Evaluation): NamedHorizon[] {
  const tests = {
    "past years": pastYears,
    "held-out students": heldOutStudents,
    "the last year held out": heldOutYear,
  };
  return Object.entries(tests).flatMap(([test, { horizons }]) =>
    horizons.map((horizon) => ({ name: `${countOf(horizon.years, "year")} ahead, ${test}`, horizon })),
  );
}

export function datedHorizons({ pastYears }: Evaluation): NamedHorizon[] {
  return pastYears.byYear
    .flatMap(({ horizons }) => horizons)
    .sort((a, b) => a.years - b.years)
    .map((horizon) => ({
      name: `${countOf(horizon.years, "year")} ahead, ${horizon.from} to ${horizon.to}`,
      horizon,
    }));
}

export function withInterval(
  interval: Interval | null | undefined,
  format: (value: number) => string,
): string {
  return interval
    ? `${format(interval.estimate)} (${format(interval.low)}\u00a0to\u00a0${format(interval.high)})`
    : NONE;
}
