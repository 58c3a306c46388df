// A test that lacks a domain has no overall score. One is estimated from the other domains, for a forecast and a target to
// start from. It is no result: nothing is learned from it, and it never meets a rule or a target.

import { indices } from "../../base/arrays.ts";
import { SMALLEST_GROUP } from "../../base/privacy.ts";
import { indicesWhere, pick } from "../../base/typed-arrays.ts";
import { type Cohort, DOMAINS, LAST_GRADE } from "../../cohort/cohort.ts";
import type { Engine } from "../../engine/engine.ts";
import { matrixOf, matrixRow } from "../../engine/matrices.ts";
import { ladderOf, levelOfScore } from "../../standards/ladders.ts";
import type { Standard } from "../../standards/standard.ts";

/** Per row, as that spring reports scores. NaN where the overall was reported, or cannot be estimated. */
export interface EstimatedOverall {
  score: Float64Array;
  /** Its standard error. */
  error: Float64Array;
}

/** A domain's usual SD about the overall score, as a share of the scale's range. */
const USUAL_GAP = 0.06;
/** More tests change no gap by a point. */
const ENOUGH_TESTS = 100_000;

const hasWeightedDomains = ({ standard, parts }: Cohort): boolean =>
  standard.overallWeights !== undefined && DOMAINS.some((domain) => parts[domain]);

const usualSdOf = ({ range: [lowest, highest] = [0, 0] }: Standard): number => USUAL_GAP * (highest - lowest);

function domainScoresOf({ parts, grade }: Cohort, rows: Int32Array) {
  const scores = matrixOf(
    rows.length,
    DOMAINS.length,
    (at, domain) => parts[DOMAINS[domain]]?.values[rows[at]] ?? Number.NaN,
  );
  return { scores, grade: pick(grade, rows) };
}

/** With how far each domain lies from the overall score in these files' whole tests. */
export function withDomainGaps(engine: Engine, cohort: Cohort): Cohort {
  if (!hasWeightedDomains(cohort)) return cohort;
  const { standard, grade, scores } = cohort;
  const stride = Math.ceil(grade.length / ENOUGH_TESTS);
  const rows = indicesWhere(grade.length, (row) => row % stride === 0);
  const { means, sd } = engine.fitDomainGaps({
    tests: domainScoresOf(cohort, rows),
    overall: pick(scores[0].values, rows),
    grades: LAST_GRADE + 1,
    usualSd: usualSdOf(standard),
    smallestGroup: SMALLEST_GROUP,
  });
  const byGrade = indices(means.rows).map((one) => [...matrixRow(means, one)]);
  return { ...cohort, standard: { ...standard, domainGaps: { byGrade, sd } } };
}

/** Null where no test needs it. */
export function estimateOverall(engine: Engine, cohort: Cohort): EstimatedOverall | null {
  if (!hasWeightedDomains(cohort)) return null;
  const { standard, scores } = cohort;
  const { overallWeights, domainGaps, range: [lowest, highest] = [-Infinity, Infinity] } = standard;
  const reported = scores[0].values;
  const rows = indicesWhere(reported.length, (row) => Number.isNaN(reported[row]));
  if (rows.length === 0) return null;
  const found = engine.estimateOverall({
    tests: domainScoresOf(cohort, rows),
    weights: DOMAINS.map((domain) => Number(overallWeights?.[domain])),
    gaps: {
      means: matrixOf(
        LAST_GRADE + 1,
        DOMAINS.length,
        (grade, domain) => domainGaps?.byGrade[grade][domain] ?? 0,
      ),
      sd: domainGaps?.sd ?? usualSdOf(standard),
    },
  });
  const [score, error] = [0, 1].map(() => new Float64Array(reported.length).fill(Number.NaN));
  rows.forEach((row, at) => {
    score[row] = Math.min(highest, Math.max(lowest, Math.round(found.score[at])));
    error[row] = found.error[at];
  });
  return { score, error };
}

/** NaN for a row without an estimate. */
export function estimatedLevelAt(
  { cohort, estimatedOverall }: { cohort: Cohort; estimatedOverall: EstimatedOverall | null },
  row: number,
): number {
  const score = estimatedOverall?.score[row] ?? Number.NaN;
  if (Number.isNaN(score)) return score;
  return levelOfScore(ladderOf(cohort.standard, "score", cohort.grade[row], cohort.year?.[row]), score);
}
