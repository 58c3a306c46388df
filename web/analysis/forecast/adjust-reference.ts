// From a reference and the files to one forecaster.

import { filterIndices, indicesWhere, pick } from "../../base/typed-arrays.ts";
import { studentOfEachRow } from "../../cohort/students.ts";
import type { Engine } from "../../engine/engine.ts";
import type { Observed } from "../design/observe.ts";
import type { TableReference } from "../reference/built-in.ts";
import { type Expectations, expectByTable, pastGrowthOf } from "../reference/past-growth.ts";
import { trainTable } from "../reference/train-table.ts";
import { expectByModel, type ModelReference, membersFor } from "./model-reference.ts";
import { type OwnForecaster, predictOwn } from "./own-forecaster.ts";
import type { Member } from "./pool-member.ts";
import { type PooledForecaster, poolOf } from "./pooled-forecaster.ts";
import type { Subjects } from "./prediction.ts";
import { requestsOf } from "./requests.ts";
import { unsupportedRangeOf } from "./support.ts";

export type Reference = TableReference | ModelReference;

/** Enough past tests to weigh two forecasters by, to within a few hundredths. */
const MOST_COMPARED = 5000;

/** `own` is the forecaster that was fitted to the same files, if they were enough for one. */
export function adjustReference(
  engine: Engine,
  reference: Reference,
  subjects: Subjects,
  own: OwnForecaster | null,
): PooledForecaster {
  return adjustBy(engine, reference, subjects, own, expectByReference(engine, subjects.observed, reference));
}

/** As files without any past growth leave it. */
export function referenceAlone(engine: Engine, reference: Reference, observed: Observed): PooledForecaster {
  const nothing = { rows: new Int32Array(), level: new Float64Array(), surpriseAt: () => Number.NaN };
  return adjustBy(engine, reference, { observed }, null, nothing);
}

export function expectByReference(engine: Engine, observed: Observed, reference: Reference): Expectations {
  return reference.kind === "table"
    ? expectByTable(engine, observed, reference)
    : expectByModel(engine, observed, reference);
}

function adjustBy(
  engine: Engine,
  reference: Reference,
  subjects: Subjects,
  own: OwnForecaster | null,
  expected: Expectations,
): PooledForecaster {
  const { observed } = subjects;
  const past = pastGrowthOf(observed, expected);
  const adjustment = engine.fitAdjustment(past);
  const ownWeight = own
    ? engine.weighOwnForecaster({ past, adjustment, own: expectByOwn(engine, own, subjects, expected) })
    : 0;
  const members: Member[] =
    reference.kind === "table"
      ? [
          {
            forecaster: {
              kind: "table",
              model: trainTable(engine, observed, reference, { rows: expected.rows, past, adjustment }),
              spring: reference.spring,
            },
            weight: 1,
          },
        ]
      : membersFor(engine, reference, observed).map((member) => ({
          ...member,
          extraGrowth: [
            ...(member.extraGrowth ?? []),
            { byGrade: adjustment.shifts, bySchool: adjustment.schools, units: expected.units ?? [] },
          ],
        }));
  return poolOf(observed, {
    reference: { name: reference.name, source: reference.source },
    isAdjusted: expected.rows.length > 0,
    members: members.map((member) => ({ ...member, weight: member.weight * (1 - ownWeight) })),
    own: own && { forecaster: own, weight: ownWeight },
    common: adjustment.common,
  });
}

/** What the files' own forecaster expected of the same tests, as a surprise to the reference. */
function expectByOwn(
  engine: Engine,
  own: OwnForecaster,
  subjects: Subjects,
  { rows, surpriseAt }: Expectations,
): Float64Array {
  const { observed } = subjects;
  const whyUnsupported = unsupportedRangeOf(observed, own.specification);
  const stride = Math.ceil(rows.length / MOST_COMPARED);
  const compared = filterIndices(
    indicesWhere(rows.length, (at) => at % stride === 0),
    (at) => !whyUnsupported(rows[at] - 1, 1),
  );
  const lastRow = compared.map((at) => rows[at] - 1);
  const student = pick(studentOfEachRow(observed.cohort), lastRow);
  const requests = requestsOf(observed, { student, lastRow }, () => [1]);
  const { nextScores } = predictOwn(engine, own, subjects, requests, { detail: "nextTest" });
  const surprises = new Float64Array(rows.length).fill(Number.NaN);
  compared.forEach((at, request) => {
    surprises[at] = surpriseAt(at, (score) => nextScores[score].estimate[request]);
  });
  return surprises;
}
