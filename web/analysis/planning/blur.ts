// How a figure is written in a shared table. No count is exact.
//
// Every band starts at a multiple of five. So the top of a total's band, less the bottoms of the bands of any of its
// parts, is at least four: subtraction never shows that what is left is nobody. Rounding to the nearest five lacks
// this property. Whatever follows from a count, such as a share, is worked out from its band, and so adds nothing.

import { COUNT_BAND } from "../../base/privacy.ts";
import type { Range } from "../../engine/values.ts";
import type { Cell } from "../../io/formats/write-csv.ts";

export const HIDDEN = "*";

const REACH = (COUNT_BAND - 1) / 2;
const EXTREME_PERCENT = 5;
/** With fewer students, bands leave a share too uncertain for its last digit. */
const FEWEST_FOR_WHOLE_PERCENT = 100;

const bottomOf = (count: number): number => COUNT_BAND * Math.floor(Math.round(count) / COUNT_BAND);
const topOf = (count: number): number => bottomOf(count) + COUNT_BAND - 1;

export const middleOfBand = (count: number): number => bottomOf(count) + REACH;

/** A limit inside a band would give that band an edge of its own. */
export const limitOnBandEdge = (smallest: number): number => COUNT_BAND * Math.ceil(smallest / COUNT_BAND);

/** With "to", since a spreadsheet reads 10-14 as a date. */
export function blurCount(count: number, smallest = COUNT_BAND): string {
  return count < smallest ? `under ${smallest}` : `${bottomOf(count)} to ${topOf(count)}`;
}

export interface BlurredShare {
  count: string;
  percent: string;
}

export function blurShare(count: number, of: number): BlurredShare {
  const step = EXTREME_PERCENT;
  if (count < COUNT_BAND) {
    const most = (100 * topOf(count)) / bottomOf(of);
    return { count: blurCount(count), percent: `under ${step * Math.floor(most / step + 1)}%` };
  }
  const nearlyAll = bottomOf(of) - COUNT_BAND;
  if (count >= nearlyAll) {
    const least = (100 * nearlyAll) / topOf(of);
    return { count: `${nearlyAll} or more`, percent: `over ${step * Math.ceil(least / step - 1)}%` };
  }
  const percent = (100 * middleOfBand(count)) / middleOfBand(of);
  const unit = of < FEWEST_FOR_WHOLE_PERCENT ? step : 1;
  const usual = `about ${unit * Math.round(percent / unit)}%`;
  const extreme = percent < step ? `under ${step}%` : percent > 100 - step && `over ${100 - step}%`;
  return { count: blurCount(count), percent: extreme || usual };
}

/**
 * A sum of chances with its range, in whole students: the difference of two then says nothing of one child's chance.
 * Neither end of the scale is shown, since it would hold for each child.
 */
export function blurExpected({ estimate, low, high }: Range, of: number): Cell[] {
  const most = bottomOf(of) - 1;
  const shown = estimate < 1 ? "under 1" : estimate > most ? `over ${most}` : Math.round(estimate);
  const top = Math.ceil(high) > most ? topOf(of) : Math.max(1, Math.ceil(high));
  return [shown, Math.min(most, Math.floor(low)), top];
}

/** Those of a group who are left when `gone` have exited. Counted from the true size, it would give that away. */
export function blurRemaining(gone: Range, of: number): Cell[] {
  const upToBand = (count: number): number => Math.min(count, bottomOf(of));
  const left = middleOfBand(of) - upToBand(Math.round(gone.estimate));
  return [
    left < COUNT_BAND ? `under ${COUNT_BAND}` : `about ${left}`,
    bottomOf(of) - upToBand(Math.ceil(gone.high)),
    topOf(of) - upToBand(Math.floor(gone.low)),
  ];
}
