// A score may be on any scale, so a wrong one shows only by standing apart from the rest.

/** In median absolute deviations: an empty stretch this long separates a value from the rest. */
const GAP = 5;
/** Further than this from the median is a slipped digit, and no test's floor or ceiling. */
const IMPOSSIBLE = 15;
/** With fewer values, their spread says too little to doubt an ordinary-looking one. */
const ENOUGH_VALUES = 30;

type Verdict = "unusual" | "impossible" | "code";

/** How often each value occurs. */
type Tally = Map<number, number>;

/** Visits the values that stand apart. One of `codes` counts as a code for "missing" only if it does. */
export function eachOutlier(
  values: Float64Array,
  tally: Tally,
  codes: ReadonlySet<number>,
  visit: (verdict: Verdict, index: number) => void,
): void {
  const verdicts = judge(tally, codes);
  if (verdicts.size === 0) return;
  for (let index = 0; index < values.length; index++) {
    const verdict = verdicts.get(values[index]);
    if (verdict) visit(verdict, index);
  }
}

function judge(tally: Tally, codes: ReadonlySet<number>): Map<number, Verdict> {
  const verdicts = new Map<number, Verdict>();
  const sorted = new Float64Array(tally.keys()).filter((value) => !codes.has(value)).sort();
  const counts = sorted.map((value) => tally.get(value) ?? 0);
  const total = counts.reduce((sum, count) => sum + count, 0);
  if (total === 0) return verdicts;
  const half = total >> 1;

  let middle = 0;
  for (let seen = counts[0]; seen <= half; seen += counts[middle]) middle++;
  const median = sorted[middle];
  const spread = medianDeviation(sorted, counts, middle, half) || sorted[sorted.length - 1] - sorted[0];
  if (spread === 0) return verdicts;

  let low = middle;
  let high = middle;
  const gap = GAP * spread;
  while (low > 0 && sorted[low] - sorted[low - 1] <= gap) low--;
  while (high < sorted.length - 1 && sorted[high + 1] - sorted[high] <= gap) high++;

  for (const value of tally.keys()) {
    if (value >= sorted[low] - gap && value <= sorted[high] + gap) continue;
    if (codes.has(value)) verdicts.set(value, "code");
    else if (total >= ENOUGH_VALUES) {
      verdicts.set(value, Math.abs(value - median) > IMPOSSIBLE * spread ? "impossible" : "unusual");
    }
  }
  return verdicts;
}

/** Walks outwards from the median, nearest value first, until more than `half` of the values are behind it. */
function medianDeviation(sorted: Float64Array, counts: Float64Array, middle: number, half: number): number {
  const distance = (index: number) => Math.abs((sorted[index] ?? Infinity) - sorted[middle]);
  let below = middle - 1;
  let above = middle + 1;
  let reached = middle;
  for (let seen = counts[middle]; seen <= half; seen += counts[reached]) {
    reached = distance(below) < distance(above) ? below-- : above++;
  }
  return distance(reached);
}

/** What statistics packages and student systems write for "missing". */
export const MISSING_CODES = [-9, ...[99, 888, 998, 999, 9998, 9999, 99999].flatMap((code) => [code, -code])];
