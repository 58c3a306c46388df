import { SDS_TO_RANGE_END } from "../../engine/generated/constants.ts";
import type { Range } from "../../engine/values.ts";

/**
 * The range of part of a total, from the engine's range of that total. The variances are those of chance alone.
 * What the total's range has beyond that is common to its students, and is shared out in proportion.
 */
export function rangeOfPart(estimate: number, variance: number, total: Range, totalVariance: number): Range {
  const share = totalVariance > 0 ? variance / totalVariance : 0;
  const reach = (ofTotal: number): number => {
    const byChance = Math.min(ofTotal ** 2, SDS_TO_RANGE_END ** 2 * totalVariance);
    return Math.sqrt(byChance * share + (ofTotal ** 2 - byChance) * share ** 2);
  };
  return {
    estimate,
    low: Math.max(0, estimate - reach(total.estimate - total.low)),
    high: estimate + reach(total.high - total.estimate),
  };
}
