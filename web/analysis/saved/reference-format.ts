// The reference in a saved model: what it was made of, and how the district's files adjusted it.

import * as v from "valibot";
import { between, listOf } from "../../base/shapes.ts";
import { GROWTH_TABLE } from "../reference/built-in.ts";

const byGrade = <Item extends v.GenericSchema>(item: Item) => listOf(item, 13, 13);
/** In the order of the reference's `schools`, and then for any other school. */
const bySchool = <Item extends v.GenericSchema>(item: Item) => listOf(item, 20_001, 1);

const text = v.pipe(v.string(), v.maxLength(2000));
const share = between(0, 1);
const inSds = between(-50, 50);
const points = between(-1e12, 1e12);

/** A model can start from one that started from another, and so on. */
export const LONGEST_CHAIN = 10;

export const TABLE = v.object({
  spring: between(1900, 2200),
  grades: GROWTH_TABLE,
  shifts: byGrade(inSds),
  slopes: byGrade(inSds),
  scatters: byGrade(between(0.01, 50)),
  upperSlope: inSds,
  schoolShifts: bySchool(inSds),
  further: v.nullable(
    v.object({ meanGaps: byGrade(points), variance: between(1e-6, 1e12), lastingShare: share }),
  ),
  exitRates: v.nullable(listOf(byGrade(share), 5, 5)),
});

export type SavedTable = v.InferOutput<typeof TABLE>;

/** Each member also has a `table`, or the `fit` of a saved model. */
export const MEMBER = v.object({
  weight: share,
  exitsByRule: v.boolean(),
  extraGrowth: listOf(
    v.object({ byGrade: byGrade(inSds), bySchool: bySchool(inSds), units: listOf(points, 6) }),
    LONGEST_CHAIN,
  ),
});

/** All but its members. */
export const REFERENCE = v.object({
  name: text,
  source: text,
  isAdjusted: v.boolean(),
  ownWeight: share,
  schools: listOf(text, 20_000),
  common: v.object({ year: share, grade: share, schoolYear: share, schools: bySchool(share) }),
});
