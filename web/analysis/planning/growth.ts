// How a group's students grew, beside those of a reference who had the same earlier scores.

import { filterIndices } from "../../base/typed-arrays.ts";
import { studentOfEachRow } from "../../cohort/students.ts";
import type { Engine } from "../../engine/engine.ts";
import type { Range } from "../../engine/values.ts";
import type { Observed } from "../design/observe.ts";
import type { Reference } from "../forecast/adjust-reference.ts";
import { compareWithReference } from "../forecast/beside-reference.ts";
import type { AboutFigure, Answer } from "./figures.ts";
import { studentsAmong } from "./group-tests.ts";
import { proficiencyOf } from "./planning.ts";

export const TYPICAL_PERCENTILE = 50;

/** With fewer tests, one spring is mostly chance, and several are pooled. */
export const FEWEST_FOR_ONE_SPRING = 100;

/** States differ from the reference, and its summary from the published tables, by a few percentiles. */
const NOTABLE_PERCENTILES = 5;

export interface GroupGrowth {
  tests: number;
  students: number;
  /** The median with a 90% interval, in whole percentiles whose ends are rounded outward. */
  percentile: Range;
  /** Tests that met the exit rule, and the 80% range that chance gives students who grow as the reference's did. */
  exits: number;
  expected: Range;
}

export interface AboutGrowth extends Pick<AboutFigure, "name" | "definition"> {
  /** One sentence that says what the reference is. */
  comparison: string;
  /** Why the figures may be too low, if they may be. */
  caveat: string | null;
}

export interface PastGrowth {
  about: AboutGrowth;
  /** The tests that have a growth percentile. */
  rows: Int32Array;
  /** Of some tests, among which the others are passed over. */
  of(rows: Int32Array): GroupGrowth;
}

export type WithoutGrowth = { reason: string };

export function pastGrowth(
  engine: Engine,
  observed: Observed,
  reference: Reference | null,
): PastGrowth | WithoutGrowth {
  if (!reference)
    return {
      reason:
        "Growth percentiles need a reference: published growth for this test, or another district's model.",
    };
  const { rows, surprise, chance, wholeness } = compareWithReference(engine, observed, reference);
  if (rows.length === 0 || !observed.cohort.year)
    return { reason: "Growth percentiles need tests from two springs in a row, with their years." };
  if (wholeness === 0)
    return {
      reason:
        "The files seem to lack the students who have exited, without whom growth would look slower than it was.",
    };
  const placeOf = new Int32Array(observed.cohort.grade.length).fill(-1);
  for (const [at, row] of rows.entries()) if (!Number.isNaN(surprise[at])) placeOf[row] = at;
  const owner = studentOfEachRow(observed.cohort);
  const hasPercentile = (row: number): boolean => placeOf[row] >= 0;
  return {
    about: {
      name: "Median growth percentile",
      comparison: `Similar students had the same earlier scores. The reference is ${reference.name}.`,
      definition: `a student at the 60th percentile grew more than 60 in 100 who had the same earlier scores. The median is the middle student's, and its range holds 9 times in 10. Typical growth is that of the reference, which is ${reference.name}. ${reference.source.replace(/\.?$/, ".")}`,
      caveat:
        wholeness < 1
          ? "The files may lack some students who have exited, so growth may look slower than it was."
          : null,
    },
    rows: filterIndices(rows, hasPercentile),
    of(some) {
      const own = filterIndices(some, hasPercentile);
      const judged = filterIndices(
        own,
        (row) => !Number.isNaN(chance[placeOf[row]] + proficiencyOf(observed, row)),
      );
      const { estimate, low, high } = engine.expectedSuccesses({
        chances: Float64Array.from(judged, (row) => chance[placeOf[row]]),
        school: new Int32Array(judged.length),
        schools: 1,
        shared: { year: 0, school: 0 },
      });
      const median = engine.medianGrowthPercentile({
        surprises: Float64Array.from(own, (row) => surprise[placeOf[row]]),
      });
      return {
        tests: own.length,
        students: studentsAmong(own, owner),
        percentile: {
          estimate: Math.round(median.estimate),
          low: Math.floor(median.low),
          high: Math.ceil(median.high),
        },
        exits: judged.reduce((sum, row) => sum + proficiencyOf(observed, row), 0),
        expected: { estimate: estimate[0], low: low[0], high: high[0] },
      };
    },
  };
}

/** The answer to "Are our students growing as they should?". `when` is as in "spring 2025". */
export function growthAnswer(when: string, { estimate, low, high }: Range): Answer {
  const gap = estimate - TYPICAL_PERCENTILE;
  const isClear = low > TYPICAL_PERCENTILE || high < TYPICAL_PERCENTILE;
  const verdict =
    Math.abs(gap) < NOTABLE_PERCENTILES
      ? "grew about as fast as"
      : `${isClear ? "grew" : "may have grown"} ${gap > 0 ? "faster" : "more slowly"} than`;
  return [
    `In ${when}, our students `,
    verdict,
    ` similar students elsewhere. Their median growth percentile was ${estimate} (range ${low} to ${high}), where ${TYPICAL_PERCENTILE} is typical.`,
  ];
}
