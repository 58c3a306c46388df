// The spring review, as columns, and what is read off them.

import { compareNames } from "../../../base/name-order.ts";
import { everyIndex } from "../../../base/typed-arrays.ts";
import type { Domain } from "../../../cohort/cohort.ts";
import type { Ranges } from "../../../engine/values.ts";
import type { Grouping } from "../results.ts";

export const RESULTS = ["below", "within", "above"] as const;
export type ReviewResult = (typeof RESULTS)[number];

/** Why a student has no result. The first stands for having one. */
export const REASONS = [
  null,
  "No earlier test",
  "No score this spring",
  "No forecast for this grade",
] as const;

export const BY_CHANCE =
  "Even when nothing unusual has happened, one score in five falls outside its range by chance: one in ten above, and one in ten below. A result is a reason to look closer, and does not rate a student, teacher or school.";

/** NaN where there is none. */
export type ScoresInRanges = Ranges & { score: Float64Array };

export interface ReviewGrouping extends Grouping {
  /** False where the column is of this year, and not of the spring that is reviewed. */
  hasTotals: boolean;
}

/** An entry for each student who was tested in spring `year`, in order of name or else of id. */
export interface Review {
  year: number;
  /** Indices into the cohort's students. */
  student: Int32Array;
  grade: Int32Array;
  /** The one number that stands for a test: its score, or for four domains the lowest one's points from level 4. */
  overall: ScoresInRanges;
  /** What to call that number, and what to say of it. */
  heading: string;
  notes: string[];
  domains: ({ domain: Domain } & ScoresInRanges)[];
  /** An index into `REASONS`. */
  reason: Uint8Array;
  /** School first, where the files have one. Here `levelOf` has an entry per reviewed student. */
  groupings: ReviewGrouping[];
}

export interface ReviewedScore {
  score: number | null;
  /** The median forecast, and the ends of its 80% range, which count as within. */
  expected: number | null;
  low: number | null;
  high: number | null;
  result: ReviewResult | null;
}

export type ReviewCounts = Record<ReviewResult | "students" | "withoutRange", number>;

export function resultAt({ score, low, high }: ScoresInRanges, at: number): ReviewResult | null {
  if (Number.isNaN(score[at] + low[at])) return null;
  return score[at] < low[at] ? "below" : score[at] > high[at] ? "above" : "within";
}

export function reviewedAt(columns: ScoresInRanges, at: number): ReviewedScore {
  const [score, expected, low, high] = [columns.score, columns.estimate, columns.low, columns.high].map(
    (column) => (Number.isNaN(column[at]) ? null : column[at]),
  );
  return { score, expected, low, high, result: resultAt(columns, at) };
}

const noCounts = (): ReviewCounts => ({ students: 0, below: 0, within: 0, above: 0, withoutRange: 0 });

function addTo(counts: ReviewCounts, review: Review, at: number): void {
  counts.students++;
  counts[resultAt(review.overall, at) ?? "withoutRange"]++;
}

export function totalOf(review: Review, entries = everyIndex(review.student.length)): ReviewCounts {
  const counts = noCounts();
  for (const at of entries) addTo(counts, review, at);
  return counts;
}

export const withTotals = ({ groupings }: Review): Grouping[] =>
  groupings.filter(({ hasTotals }) => hasTotals);

/** In the order of the groups' names, and never of their results. */
export function totalsBy(
  review: Review,
  { levels, levelOf }: Grouping,
): ({ group: string } & ReviewCounts)[] {
  const totals = levels.map((group) => ({ group, ...noCounts() }));
  for (let at = 0; at < levelOf.length; at++) addTo(totals[levelOf[at]], review, at);
  return totals.filter(({ students }) => students > 0).sort((a, b) => compareNames(a.group, b.group));
}
