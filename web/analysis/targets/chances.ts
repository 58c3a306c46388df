// The chance that next spring's test reaches a target.

import { filterIndices } from "../../base/typed-arrays.ts";
import { DOMAINS, ScoreState } from "../../cohort/cohort.ts";
import { commonScaleOf } from "../../cohort/measures.ts";
import type { Engine } from "../../engine/engine.ts";
import { matrixOf } from "../../engine/matrices.ts";
import type { Matrix } from "../../engine/values.ts";
import type { Observed } from "../design/observe.ts";
import { scalesOf } from "../fit/specification.ts";
import { type Forecaster, predict } from "../forecast/forecaster.ts";
import { type Asked, nextDomainsOf } from "../forecast/next-domains.ts";
import { comingRequests } from "../forecast/requests.ts";
import { reachedFrom } from "../rules/exit-rule.ts";
import { goalCutsOf, levelCutsOf } from "../rules/profile-input.ts";
import { PROFILE_BANDS } from "./rules.ts";

/** Which part of a target its chance goes by, and that chance for each request, from every student's such part. */
export interface Aim {
  aimsAt: "band" | "score";
  chancesOf(asked: Asked, targets: Float64Array): Float64Array;
}

/** Per student, and NaN for one who is not among `students` or has no forecast. */
export function targetChances(
  engine: Engine,
  observed: Observed,
  forecaster: Forecaster,
  students: Int32Array,
  goals: Record<Aim["aimsAt"], Float64Array>,
  { aimsAt, chancesOf }: Aim,
): Float64Array {
  const { specification } = forecaster;
  const targets = goals[aimsAt];
  const aimed = filterIndices(students, (student) => !Number.isNaN(targets[student]));
  const { firstSpring } = comingRequests(observed, specification, aimed, 1);
  const forecast = aimed.filter((_, at) => firstSpring[at + 1] > firstSpring[at]);
  const chances = new Float64Array(targets.length).fill(Number.NaN);
  if (forecast.length === 0) return chances;
  const asked = {
    engine,
    observed,
    forecaster,
    requests: comingRequests(observed, specification, forecast, 1),
  };
  chancesOf(asked, targets).forEach((chance, at) => {
    chances[forecast[at]] = chance;
  });
  return chances;
}

/** The target stands in for the exit rule, so that a target at the exit level has the chance of meeting that. */
export function ofScores(
  { engine, observed, forecaster, requests }: Asked,
  targets: Float64Array,
): Float64Array {
  const { student, springs } = requests;
  const { specification } = forecaster;
  const [scale] = scalesOf(specification);
  const { fromReported } = commonScaleOf(observed.cohort);
  const cuts = matrixOf(student.length, specification.rule?.weights.length ?? 1, (at, condition) => {
    const [grade, target] = [springs.grade[at], targets[student[at]]];
    if (condition > 0 || target <= (observed.cohort.standard.range?.[0] ?? -Infinity)) return -Infinity;
    const linked = fromReported(target, grade, springs.year?.[at]);
    return scale.toModel(reachedFrom(linked, specification.steps[0]), grade);
  });
  if (forecaster.kind === "pooled")
    return predict(engine, forecaster, { observed }, requests, { cuts, detail: "chances" }).meetsRuleBy;
  // A fitted forecaster may have no rule, and its next score is normal.
  const { expectedScores: means, scoreSds: sds } = predict(engine, forecaster, { observed }, requests, {
    detail: "nextTest",
  });
  const limits = (limit: (at: number, score: number) => number) => matrixOf(means.rows, means.columns, limit);
  const low = limits((at, score) => (score > 0 ? -Infinity : cuts.values[at * cuts.columns]));
  return engine.chancesWithin({
    scores: { means, sds },
    low,
    high: limits(() => Infinity),
    correlations: new Float64Array(means.rows),
  });
}

/** A band asks for a level in every domain. P1 and P2 also ask for level 3 in one, or the profile is Emerging. */
export function ofProfileBands(
  { engine, observed, forecaster, requests }: Asked,
  targets: Float64Array,
): Float64Array {
  const { cohort } = observed;
  const { student, lastRow, springs } = requests;
  const { specification } = forecaster;
  const scales = scalesOf(specification);
  const known = new Map<number, number[][]>();
  /** By domain, where levels 2 to 5 begin on the model's scale. */
  const cutsAt = (at: number): number[][] => {
    const [grade, spring] = [springs.grade[at], springs.year?.[at]];
    const key = 100 * (spring ?? 0) + grade;
    const own =
      known.get(key) ??
      levelCutsOf(cohort.standard, grade, spring).map((lowest, domain) =>
        (lowest ?? []).map((cut) =>
          scales[domain].toModel(
            reachedFrom(cut - goalCutsOf(cohort.standard, grade)[domain], specification.steps[domain]),
            grade,
          ),
        ),
      );
    known.set(key, own);
    return own;
  };
  const limits = (columns: number, waived: number, levelOf: (at: number) => number): Matrix =>
    matrixOf(student.length, columns, (at, domain) =>
      domain >= DOMAINS.length || cohort.scores[domain].states[lastRow[at]] === ScoreState.exempt
        ? waived
        : (cutsAt(at)[domain][levelOf(at) - 2] ?? -Infinity),
    );
  const floorOf = (at: number): number => targets[student[at]] - 1;
  const conditions = specification.rule?.weights.length ?? DOMAINS.length;
  const predicted = predict(engine, forecaster, { observed }, requests, {
    cuts: limits(conditions, -Infinity, floorOf),
    detail: "chances",
  });
  const emerging = engine.chancesWithin({
    ...nextDomainsOf(predicted),
    low: limits(DOMAINS.length, -Infinity, floorOf),
    high: limits(DOMAINS.length, Infinity, () => 3),
  });
  const mayBeEmerging = (at: number): boolean =>
    ["P1", "P2"].includes(PROFILE_BANDS[targets[student[at]] - 1]);
  return predicted.meetsRuleBy.map((chance, at) =>
    Math.max(0, chance - (mayBeEmerging(at) ? emerging[at] : 0)),
  );
}
