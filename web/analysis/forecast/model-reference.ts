// A saved model as the reference: its forecasts of scores, under the user's own exit rule.

import { sum } from "../../base/arrays.ts";
import { SMALLEST_GROUP } from "../../base/privacy.ts";
import { filterIndices, indicesWhere, pick } from "../../base/typed-arrays.ts";
import { clockOf, studentOfEachRow } from "../../cohort/students.ts";
import type { Engine } from "../../engine/engine.ts";
import type { Observed } from "../design/observe.ts";
import type { AboutReference } from "../reference/built-in.ts";
import type { Expectations } from "../reference/past-growth.ts";
import { scoreHistoriesOf, tableScaleOf } from "../reference/table-scores.ts";
import type { Member } from "./pool-member.ts";
import { poolOf, predictPooled } from "./pooled-forecaster.ts";
import { requestsOf } from "./requests.ts";
import { unsupportedRangeOf } from "./support.ts";

export interface ModelReference extends AboutReference {
  kind: "model";
  /** They know none of the files' schools. */
  members: Member[];
}

/** How exits are made elsewhere is kept only for files that record theirs. For others, meeting the rule is exit. */
export function membersFor(engine: Engine, { members }: ModelReference, observed: Observed): Member[] {
  const { rule, cohort, scores } = observed;
  return members.map(({ forecaster, exitsByRule, ...member }) => {
    const judged = { ...member, exitsByRule: exitsByRule || !cohort.exited };
    if (forecaster.kind !== "table")
      return {
        ...judged,
        forecaster: { ...forecaster, specification: { ...forecaster.specification, rule } },
      };
    const histories =
      scores.length > 1 && scoreHistoriesOf(observed, tableScaleOf(cohort, forecaster.spring));
    const further = histories
      ? engine.fitFurtherScore({ ...histories, smallestGroup: SMALLEST_GROUP })
      : undefined;
    return { ...judged, forecaster: { ...forecaster, model: { ...forecaster.model, further } } };
  });
}

/** About that of two scores of one test, given the earlier tests. */
const CORRELATION = 0.5;

const sdOfMean = (scores: number): number => Math.sqrt((1 + (scores - 1) * CORRELATION) / scores);

/** A test's surprise is the mean of its scores', scaled to an SD of 1. */
export function expectByModel(engine: Engine, observed: Observed, reference: ModelReference): Expectations {
  const { cohort, scores } = observed;
  const pool = poolOf(observed, {
    reference,
    isAdjusted: false,
    members: membersFor(engine, reference, observed),
    own: null,
    common: { year: 0, grade: 0, schoolYear: 0, schools: new Float64Array(cohort.schools.length + 1) },
  });
  const [owner, clock] = [studentOfEachRow(cohort), clockOf(cohort)];
  const whyUnsupported = unsupportedRangeOf(observed, pool.specification);
  const isScored = (row: number) => scores.some((column) => !Number.isNaN(column[row]));
  const followed = indicesWhere(
    owner.length - 1,
    (row) =>
      owner[row + 1] === owner[row] &&
      clock[row + 1] === clock[row] + 1 &&
      cohort.grade[row + 1] === cohort.grade[row] + 1,
  );
  const lastRow = filterIndices(
    followed,
    (row) => isScored(row) && isScored(row + 1) && !whyUnsupported(row, 1),
  );
  const requests = requestsOf(observed, { student: pick(owner, lastRow), lastRow }, () => [1]);
  const { expectedScores: means, scoreSds: sds } = predictPooled(engine, pool, { observed }, requests, {});
  const cellOf = (at: number, score: number): number => at * scores.length + score;
  return {
    rows: lastRow.map((row) => row + 1),
    level: new Float64Array(lastRow.length),
    surpriseAt(at, scoreFor) {
      const each = scores
        .map(
          (_, score) => (scoreFor(score) - means.values[cellOf(at, score)]) / sds.values[cellOf(at, score)],
        )
        .filter(Number.isFinite);
      return sum(each) / each.length / sdOfMean(each.length);
    },
    units: scores.map((_, score) => {
      const total = lastRow.reduce((sum, _row, at) => sum + (sds.values[cellOf(at, score)] || 0), 0);
      return (sdOfMean(scores.length) * total) / Math.max(1, lastRow.length);
    }),
  };
}
