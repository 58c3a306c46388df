// The files' past tests beside the reference as it stands, which no district has adjusted.

import { filterIndices, indicesWhere, pick } from "../../base/typed-arrays.ts";
import { studentOfEachRow } from "../../cohort/students.ts";
import type { Engine } from "../../engine/engine.ts";
import type { Observed } from "../design/observe.ts";
import { wholenessOf } from "../reference/past-growth.ts";
import { expectByReference, type Reference, referenceAlone } from "./adjust-reference.ts";
import { predict } from "./forecaster.ts";
import { requestsOf } from "./requests.ts";
import { unsupportedRangeOf } from "./support.ts";

/** An entry for each test that follows one of the year before, a grade lower. */
export interface BesideReference {
  rows: Int32Array;
  /** How many SDs the test lies above what the reference expected. The normal percentile of this is its growth percentile. */
  surprise: Float64Array;
  /** The reference's chance that it would meet the exit rule. NaN where its cuts are not known. */
  chance: Float64Array;
  /** Under 1, the files seem to lack former students, so that their past growth looks lower than it was. */
  wholeness: number;
}

export function compareWithReference(
  engine: Engine,
  observed: Observed,
  reference: Reference,
): BesideReference {
  const { rows, surpriseAt } = expectByReference(engine, observed, reference);
  const alone = referenceAlone(engine, reference, observed);
  const whyUnsupported = unsupportedRangeOf(observed, alone.specification);
  const judged = filterIndices(
    indicesWhere(rows.length, () => true),
    (at) => !whyUnsupported(rows[at] - 1, 1),
  );
  const lastRow = judged.map((at) => rows[at] - 1);
  const student = pick(studentOfEachRow(observed.cohort), lastRow);
  const { meetsRuleBy } = predict(
    engine,
    alone,
    { observed },
    requestsOf(observed, { student, lastRow }, () => [1]),
  );
  const chance = new Float64Array(rows.length).fill(Number.NaN);
  judged.forEach((at, request) => {
    chance[at] = meetsRuleBy[request];
  });
  return {
    rows,
    surprise: chance.map((_, at) => surpriseAt(at, (score) => observed.scores[score][rows[at]])),
    chance,
    wholeness: wholenessOf(observed),
  };
}
