// A score may be on any scale, so a wrong one shows only by standing apart from the rest.

/** In median absolute deviations: an empty stretch this long separates a value from the rest. */
const GAP = 5;
/** Further than this from the median is a slipped digit, and no test's floor or ceiling. */
const IMPOSSIBLE = 15;
/** With fewer values, their spread says too little to doubt an ordinary-looking one. */
const ENOUGH_VALUES = 30;

export type Verdict = "ordinary" | "unusual" | "impossible" | "code";

/** Judges a value against `values`. One of `codes` counts as a code for "missing" only if it stands apart. */
export function outlierJudge(values: Float64Array, codes: ReadonlySet<number>): (value: number) => Verdict {
  const sorted = values.filter((value) => !Number.isNaN(value) && !codes.has(value)).sort();
  const middle = sorted.length >> 1;
  const median = sorted[middle];
  const deviation = sorted.map((value) => Math.abs(value - median)).sort()[middle];
  const spread = deviation || sorted[sorted.length - 1] - sorted[0];
  if (!(spread > 0)) return () => "ordinary";

  let low = middle;
  let high = middle;
  const gap = GAP * spread;
  while (low > 0 && sorted[low] - sorted[low - 1] <= gap) low--;
  while (high < sorted.length - 1 && sorted[high + 1] - sorted[high] <= gap) high++;

  return (value) => {
    if (!(value < sorted[low] - gap || value > sorted[high] + gap)) return "ordinary";
    if (codes.has(value)) return "code";
    if (sorted.length < ENOUGH_VALUES) return "ordinary";
    return Math.abs(value - median) > IMPOSSIBLE * spread ? "impossible" : "unusual";
  };
}

/** What statistics packages and student systems write for "missing". */
export const MISSING_CODES = [-9, ...[99, 888, 998, 999, 9998, 9999, 99999].flatMap((code) => [code, -code])];
