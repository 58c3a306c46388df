// No trait of a student enters a forecast unasked. Where past years show what that costs a group, the user is told.

import { countOf } from "../../base/wording.ts";
import { DEFAULT_GROWTH } from "../design/options.ts";
import { groupName } from "./presentation.ts";
import type { CalibrationGroup, Evaluation, Horizon } from "./results.ts";

export interface Overpromised {
  column: string;
  sentence: string;
  /** The growth terms that use the column. */
  growth: string;
}

/** Many groups are looked at, so a 90% interval's half is stretched to about 2.5 standard errors. */
const HALF_INTERVALS = 1.5;
/** Of the exits that were expected. A smaller shortfall is not worth singling a group out for. */
const NOTABLE_SHORTFALL = 0.2;

/** The exits among them for each that was expected. */
function ratioOf(groups: CalibrationGroup[]): number {
  const total = (shareOf: (group: CalibrationGroup) => number) =>
    groups.reduce((sum, group) => sum + group.rows * shareOf(group), 0);
  return total(({ observed }) => observed.estimate) / total(({ forecast }) => forecast);
}

function overpromisedIn({ years, byGroup }: Horizon): Overpromised[] {
  return byGroup.flatMap(({ column, groups }) =>
    groups.flatMap(({ group, calibration }) => {
      const others = groups.flatMap((other) => (other.group !== group && other.calibration) || []);
      if (!calibration || others.length === 0) return [];
      const { forecast, observed } = calibration;
      // A poor year for everyone says nothing about this group.
      const expected = forecast * Math.min(1, ratioOf(others));
      const margin = Math.max(
        HALF_INTERVALS * (observed.high - observed.estimate),
        NOTABLE_SHORTFALL * expected,
      );
      if (!(expected - observed.estimate > margin)) return [];
      const name = groupName(
        column,
        group,
        groups.map((one) => one.group),
      );
      const [said, was] = [forecast, observed.estimate].map((share) => `${Math.round(100 * share)}%`);
      return {
        column,
        sentence: `Forecasts promised too much where "${column}" is "${name}": in past years ${said} of those students were expected to exit within ${countOf(years, "year")}, and ${was} did. Using that column would lower their chances, and may lower what is expected of them.`,
        growth: `${DEFAULT_GROWTH} + ${column} + ${column}:curve`,
      };
    }),
  );
}

/** One for each such column, from the longest horizon that shows it. */
export function overpromisedGroups({ pastYears }: Evaluation): Overpromised[] {
  const found = pastYears.horizons.flatMap(overpromisedIn);
  return [...new Map(found.map((one) => [one.column, one])).values()];
}
