// A rising map of each grade's scores onto a scale where they behave more as the model assumes. Real tests often
// spread more widely in some grades, and scatter far more at the bottom than near the cut.
import { indices } from "../../base/arrays.ts";
import { LAST_GRADE } from "../../cohort/cohort.ts";
import type { GradeNorm } from "../../engine/values.ts";

export interface Rescaling {
  /** Every grade is given the same spread about its own median. */
  evenSpread: boolean;
  /** Below the median, distance grows as a logarithm that sets in over so many spreads. Null keeps it as it is. */
  lowerTail: number | null;
}

export const AS_REPORTED: Rescaling = { evenSpread: false, lowerTail: null };

export const isRescaled = ({ evenSpread, lowerTail }: Rescaling): boolean => evenSpread || lowerTail !== null;

/** For one score. */
export interface ScoreScale {
  toModel(score: number, grade: number): number;
  toReported(value: number, grade: number): number;
  /** The derivative of `toModel`. */
  slopeAt(score: number, grade: number): number;
}

/** `norms` are by grade. A grade without one takes the nearest grade's. */
export function scaleOf({ evenSpread, lowerTail }: Rescaling, norms: (GradeNorm | null)[]): ScoreScale {
  const known = norms.flatMap((norm, grade) => (norm ? { ...norm, grade } : []));
  if (known.length === 0 || !isRescaled({ evenSpread, lowerTail }))
    return { toModel: (score) => score, toReported: (value) => value, slopeAt: () => 1 };
  const usual = known.reduce((sum, { spread }) => sum + spread, 0) / known.length;
  const byGrade = indices(LAST_GRADE + 1).map((grade) => {
    const { median, spread } = known.reduce((a, b) =>
      Math.abs(b.grade - grade) < Math.abs(a.grade - grade) ? b : a,
    );
    return { median, stretch: evenSpread ? usual / spread : 1 };
  });
  const reach = lowerTail === null ? null : lowerTail * usual;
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
