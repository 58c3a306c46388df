// A score may be on any scale, so a wrong one shows only by standing apart from the rest.

/** In median absolute deviations: an empty stretch this long separates a value from the rest. */
const GAP = 5;
/** Further than this from the median is a slipped digit, and no test's floor or ceiling. */
const IMPOSSIBLE = 15;
/** With fewer values, their spread says too little to doubt an ordinary-looking one. */
const ENOUGH_VALUES = 30;
const ENOUGH_IN_A_GRADE = 5;
/** Four standard deviations of normal scores, which one in 19,000 is beyond. */
const FAR_IN_A_GRADE = 6;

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

/** Null where the values are all the same. */
function describe(tally: Tally, codes: ReadonlySet<number>) {
  const sorted = new Float64Array(tally.keys()).filter((value) => !codes.has(value)).sort();
  const counts = sorted.map((value) => tally.get(value) ?? 0);
  const total = counts.reduce((sum, count) => sum + count, 0);
  if (total === 0) return null;
  const half = total >> 1;

  let middle = 0;
  for (let seen = counts[0]; seen <= half; seen += counts[middle]) middle++;
  const spread = medianDeviation(sorted, counts, middle, half) || sorted[sorted.length - 1] - sorted[0];
  return spread === 0 ? null : { sorted, total, middle, median: sorted[middle], spread };
}

/**
 * Tells whether a score is far from those of its grade, or gives null where the grade has too few to say. Scores rise
 * so steeply in the first grades that an ordinary one in kindergarten is further from the rest than a typing mistake.
 */
export function judgeWithinGrade(
  scores: Float64Array,
  grades: Float32Array,
): (index: number) => boolean | null {
  const counters: Map<number, { count: number }>[] = [];
  for (let index = 0; index < scores.length; index++) {
    if (Number.isNaN(scores[index]) || !(grades[index] >= 0)) continue;
    const grade = grades[index] | 0;
    counters[grade] ??= new Map();
    const counter = counters[grade].get(scores[index]);
    if (counter) counter.count++;
    else counters[grade].set(scores[index], { count: 1 });
  }
  const byGrade = counters.map((counted) =>
    describe(new Map([...counted].map(([score, { count }]) => [score, count])), new Set()),
  );
  const described = byGrade.filter((grade) => grade !== null);
  const total = described.reduce((sum, grade) => sum + grade.total, 0);
  // A small grade's own spread may be narrow by chance.
  const usualSpread = described.reduce((sum, grade) => sum + grade.total * grade.spread, 0) / total;
  return (index) => {
    const grade = grades[index] >= 0 && byGrade[grades[index] | 0];
    if (!grade || grade.total < ENOUGH_IN_A_GRADE || total < ENOUGH_VALUES) return null;
    return Math.abs(scores[index] - grade.median) > FAR_IN_A_GRADE * Math.max(grade.spread, usualSpread);
  };
}

function judge(tally: Tally, codes: ReadonlySet<number>): Map<number, Verdict> {
  const verdicts = new Map<number, Verdict>();
  const described = describe(tally, codes);
  if (!described) return verdicts;
  const { sorted, total, middle, median, spread } = described;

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
