import type { Discrimination, Horizon, Interval } from "../../analysis/evidence/results.ts";
import { countOf } from "../../base/wording.ts";
import { NONE } from "./numbers.ts";

export const TOO_FEW = "Too few to show";

/** Thresholds run from 0 to 1 in hundredths, so this is where exit is called more likely than not. */
export const EVEN_ODDS = 50;

/** A lead smaller than this, in calls right per call made, is not worth a claim. */
const NOTABLE_ACCURACY = 0.01;
/** The same for the Brier score, relative to the baseline's. */
const NOTABLE_BRIER = 0.02;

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

export function baselineVerdict({
  model,
  baseline,
  gain,
}: Record<"model" | "baseline", Discrimination> & Pick<Horizon, "gain">): string {
  const lead = model.accuracy - baseline.accuracy;
  const closer = model.brier < baseline.brier * (1 - NOTABLE_BRIER);
  const further = model.brier > baseline.brier * (1 + NOTABLE_BRIER);
  if ((lead >= NOTABLE_ACCURACY || closer) && !further && gain.brier.low <= 0) {
    return "On this file, the simple method does as well as Exitcast for next spring: the difference could be luck.";
  }
  if (lead >= NOTABLE_ACCURACY) {
    return further
      ? "Exitcast was right more often, but the simple method's chances were closer to what happened."
      : "On this file, Exitcast was right more often than the simple method.";
  }
  const often = lead <= -NOTABLE_ACCURACY ? "more often than" : "about as often as";
  if (closer)
    return `The simple method was right ${often} Exitcast, but Exitcast's chances were closer to what happened.`;
  return lead <= -NOTABLE_ACCURACY || further
    ? "On this file, the simple method did better than Exitcast for next spring. Read the forecasts with care."
    : "On this file, the simple method does as well as Exitcast for next spring.";
}

/** By the Brier score, and only where its interval leaves no doubt. */
export function closerMethod({ gain: { brier } }: Pick<Horizon, "gain">): string {
  if (brier.low > 0) return "Exitcast's";
  return brier.high < 0 ? "The simple method's" : "No clear difference";
}

export function horizonName({ years, from, to }: Horizon): string {
  return `${countOf(years, "year")} ahead, ${from === null ? "held-out students" : `${from} to ${to}`}`;
}

export function withInterval(
  interval: Interval | null | undefined,
  format: (value: number) => string,
): string {
  return interval
    ? `${format(interval.estimate)} (${format(interval.low)}\u00a0to\u00a0${format(interval.high)})`
    : NONE;
}
