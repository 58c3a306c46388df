// Between the combined forecaster's regressions and their named blocks in a saved model.

import { matrixOf } from "../../engine/matrices.ts";
import type { CombinedModel, Matrix, Posterior } from "../../engine/values.ts";
import type { ClassLeads } from "../design/class-files.ts";
import type { Specification } from "../fit/specification.ts";
import { columnsOf, matrixOfColumns } from "./draws.ts";
import type { SavedModel, SavedRegressions } from "./format.ts";

/** `schools` are the slots to keep, ending with the one that stands for any other school. */
export function regressionsToSave(
  { transition, decision, growthCovariance }: CombinedModel,
  { screening, rescaling, newcomerOdds, hazard }: Specification,
  schools: number[],
  classLeads: ClassLeads,
): SavedRegressions {
  const { coefficients, logScatter, shares } = transition;
  const [growthTerms, hazardTerms] = [growthCovariance.rows, hazard?.columns.length ?? 0];
  return {
    norms: screening?.norms ?? [],
    rescaling,
    newcomerOdds,
    classLeads,
    exitFreeYears: screening?.exitFreeYears ?? [],
    firstYear: screening?.firstYear,
    growthCovariance: columnsOf(growthCovariance),
    transition: {
      byGrowthTerm: columnsOf(coefficients, 0, growthTerms),
      byPast: columnsOf(coefficients, growthTerms, coefficients.rows - growthTerms),
      logScatter: [...logScatter],
      shares,
    },
    decision: decision
      ? {
          byStanding: [...decision.coefficients.subarray(0, -hazardTerms)],
          byHazardTerm: [...decision.coefficients.subarray(-hazardTerms)],
          covariance: columnsOf(decision.covariance),
          yearVariance: decision.yearVariance,
          schoolYearVariance: decision.schoolYearVariance,
        }
      : null,
    schools: schools.map((school) => ({
      decisionEffect: decision?.schoolEffects[school] ?? 0,
      decisionVariance: decision?.schoolVariances[school] ?? 0,
    })),
  };
}

const squareOf = (lists: number[][]): Matrix =>
  matrixOf(lists.length, lists.length, (row, column) => lists[column][row]);

/** `slots` has, for each of the engine's schools, its place among the saved ones. */
export function savedRegressions(saved: SavedRegressions, joint: Posterior, slots: number[]): CombinedModel {
  const { byGrowthTerm, byPast, logScatter, shares } = saved.transition;
  const bySchool = (field: keyof SavedRegressions["schools"][number]) =>
    Float64Array.from(slots, (slot) => saved.schools[slot][field]);
  const { decision } = saved;
  return {
    joint,
    growthCovariance: squareOf(saved.growthCovariance),
    transition: {
      shares,
      coefficients: matrixOfColumns(byGrowthTerm.map((own, score) => [...own, ...byPast[score]])),
      logScatter: Float64Array.from(logScatter),
    },
    decision: decision
      ? {
          coefficients: Float64Array.of(...decision.byStanding, ...decision.byHazardTerm),
          covariance: squareOf(decision.covariance),
          schoolEffects: bySchool("decisionEffect"),
          schoolVariances: bySchool("decisionVariance"),
          yearVariance: decision.yearVariance,
          schoolYearVariance: decision.schoolYearVariance,
          drift: 0,
        }
      : undefined,
  };
}

// The sizes of format 3.
const PAST_TERMS = 9;
const STANDING_TERMS = 9;

export function regressionsFit(
  { model, scores, schools, draws }: SavedModel,
  saved: SavedRegressions,
): boolean {
  const hasShape = (lists: unknown[][], count: number, size: number) =>
    lists.length === count && lists.every(({ length }) => length === size);
  const { norms, transition, decision } = saved;
  const growthTerms = model.growth.columns.length;
  const terms = STANDING_TERMS + (model.hazard?.columns.length ?? 0);
  return (
    draws.length === 1 &&
    saved.schools.length === schools.length + 1 &&
    norms.length === scores.length &&
    norms.flat().every((norm) => !norm || (norm.low < norm.median && norm.median < norm.high)) &&
    hasShape(saved.growthCovariance, growthTerms, growthTerms) &&
    hasShape(transition.byGrowthTerm, scores.length, growthTerms) &&
    hasShape(transition.byPast, scores.length, PAST_TERMS) &&
    (decision
      ? decision.byStanding.length === STANDING_TERMS &&
        decision.byHazardTerm.length === model.hazard?.columns.length &&
        hasShape(decision.covariance, terms, terms)
      : model.hazard === null)
  );
}
