// A rising map of each grade's scores onto a scale where they behave more as the model assumes. Real tests often
// spread more widely in some grades, and scatter far more at the bottom than near the cut.
import { indices } from "../../base/arrays.ts";
import { LAST_GRADE } from "../../cohort/cohort.ts";
import type { GradeNorm } from "../../engine/values.ts";

export interface Rescaling {
  /** From 0, which leaves each grade's spread about its median as it is, to 1, which gives all the same. */
  evenSpread: number;
  /** Below the median, distance grows as a logarithm that sets in over one spread divided by this. 0 keeps it as it is. */
  tailBend: number;
}

export const AS_REPORTED: Rescaling = { evenSpread: 0, tailBend: 0 };

export const isRescaled = ({ evenSpread, tailBend }: Rescaling): boolean => evenSpread > 0 || tailBend > 0;

/** For one score. */
export interface ScoreScale {
  toModel(score: number, grade: number): number;
  toReported(value: number, grade: number): number;
  /** The derivative of `toModel`. */
  slopeAt(score: number, grade: number): number;
}

/** By grade, where one without a norm takes the nearest grade's. Empty if none has one. */
export function nearestNorms(norms: (GradeNorm | null)[]): GradeNorm[] {
  const known = norms.flatMap((norm, grade) => (norm ? { ...norm, grade } : []));
  return indices(known.length && LAST_GRADE + 1).map((grade) =>
    known.reduce((a, b) => (Math.abs(b.grade - grade) < Math.abs(a.grade - grade) ? b : a)),
  );
}

/** `norms` are by grade. */
export function scaleOf({ evenSpread, tailBend }: Rescaling, norms: (GradeNorm | null)[]): ScoreScale {
  const known = norms.filter((norm) => norm !== null);
  if (known.length === 0 || !isRescaled({ evenSpread, tailBend }))
    return { toModel: (score) => score, toReported: (value) => value, slopeAt: () => 1 };
  const usual = known.reduce((sum, { spread }) => sum + spread, 0) / known.length;
  const byGrade = nearestNorms(norms).map(({ median, spread }) => ({
    median,
    stretch: (usual / spread) ** evenSpread,
  }));
  const reach = tailBend > 0 ? usual / tailBend : null;
  return {
    toModel(score, grade) {
      const { median, stretch } = byGrade[grade];
      const above = stretch * (score - median);
      return median + (reach && above < 0 ? -reach * Math.log1p(-above / reach) : above);
    },
    toReported(value, grade) {
      const { median, stretch } = byGrade[grade];
      const above = value - median;
      return median + (reach && above < 0 ? -reach * Math.expm1(-above / reach) : above) / stretch;
    },
    slopeAt(score, grade) {
      const { median, stretch } = byGrade[grade];
      return stretch / (1 + (reach ? Math.max(0, stretch * (median - score)) / reach : 0));
    },
  };
}
