// What the combined forecaster does not take at its word: scores far from their grade's, and springs without exits.

import { indices } from "../../base/arrays.ts";
import { extentOf, indicesWhere } from "../../base/typed-arrays.ts";
import { countOf } from "../../base/wording.ts";
import { type Cohort, UNKNOWN_OUTCOME } from "../../cohort/cohort.ts";
import { gradeSlots, lastYearOf } from "../../cohort/students.ts";
import type { Engine } from "../../engine/engine.ts";
import type { GradeNorm } from "../../engine/values.ts";
import type { Observed } from "./observe.ts";

export interface Screening {
  /** By score and then by grade. Null for a grade with few tests. */
  norms: (GradeNorm | null)[][];
  /** Springs whose exits are yet to be entered, or were not made at all. They say nothing about other springs. */
  exitFreeYears: number[];
  /** Earlier tests are known only for students who stayed, whose growth was the slower. */
  firstYear?: number;
}

/** Of the exits that the other years' rates would give, grade by grade. */
const EXIT_FREE_SHARE = 0.1;
/** With fewer expected, a spring without exits could be chance. */
const FEWEST_EXPECTED = 5;

export function findNorms(engine: Engine, cohort: Cohort, scores: Float64Array): (GradeNorm | null)[] {
  return engine
    .findGradeNorms({ scores, grade: cohort.grade, grades: gradeSlots(cohort) })
    .map((norm) => norm ?? null);
}

export function findScreening(engine: Engine, observed: Observed): Screening {
  return {
    norms: observed.scores.map((column) => findNorms(engine, observed.cohort, column)),
    exitFreeYears: findExitFreeYears(observed),
    firstYear: observed.cohort.survivorsBefore,
  };
}

export function findExitFreeYears({ cohort, exited }: Observed): number[] {
  const { year, grade } = cohort;
  if (!year || !cohort.exited) return [];
  const [first, last] = extentOf(year);
  const grades = indices(gradeSlots(cohort));
  const emptyCounts = () => grades.map(() => ({ outcomes: 0, exits: 0 }));
  const byYear = indices(last + 1 - first).map(emptyCounts);
  const overall = emptyCounts();
  for (let row = 0; row < year.length; row++) {
    if (exited[row] === UNKNOWN_OUTCOME) continue;
    for (const counts of [byYear[year[row] - first][grade[row]], overall[grade[row]]]) {
      counts.outcomes++;
      counts.exits += exited[row];
    }
  }
  return indices(last + 1, first).filter((spring) => {
    let [exits, expected] = [0, 0];
    byYear[spring - first].forEach((own, at) => {
      exits += own.exits;
      expected +=
        (own.outcomes * (overall[at].exits - own.exits)) / Math.max(1, overall[at].outcomes - own.outcomes);
    });
    return expected >= FEWEST_EXPECTED && exits < EXIT_FREE_SHARE * expected;
  });
}

function isBeyond({ norms }: Screening, { cohort, scores }: Observed, score: number, row: number): boolean {
  const norm = norms[score][cohort.grade[row]];
  return !!norm && (scores[score][row] < norm.low || scores[score][row] > norm.high);
}

function outlierRows(screening: Screening, observed: Observed): Int32Array {
  return indicesWhere(observed.time.length, (row) => {
    for (let score = 0; score < observed.scores.length; score++)
      if (isBeyond(screening, observed, score, row)) return true;
    return false;
  });
}

export function isOutcomeKnown(
  screening: Screening | null,
  { cohort, exited }: Observed,
  row: number,
): boolean {
  return (
    exited[row] !== UNKNOWN_OUTCOME && !(cohort.year && screening?.exitFreeYears.includes(cohort.year[row]))
  );
}

/** With outliers and survivors' early tests missing, and the outcomes of exit-free springs unknown. Columns that do not change are not copied. */
export function screen(screening: Screening | null, observed: Observed): Observed {
  if (!screening) return observed;
  const exited =
    screening.exitFreeYears.length === 0
      ? observed.exited
      : observed.exited.map((outcome, row) =>
          isOutcomeKnown(screening, observed, row) ? outcome : UNKNOWN_OUTCOME,
        );
  const rows = outlierRows(screening, observed);
  const { year } = observed.cohort;
  const early = indicesWhere(
    screening.firstYear ? exited.length : 0,
    (row) => Number(year?.[row]) < Number(screening.firstYear),
  );
  const without = (column: Float64Array, isOutlier = (_row: number) => true): Float64Array => {
    const kept = rows.length + early.length > 0 ? column.slice() : column;
    for (const row of early) kept[row] = Number.NaN;
    for (const row of rows) if (isOutlier(row)) kept[row] = Number.NaN;
    return kept;
  };
  return {
    ...observed,
    exited,
    scores: observed.scores.map((column, score) =>
      without(column, (row) => isBeyond(screening, observed, score, row)),
    ),
    score: without(observed.score),
    metRule: observed.metRule && without(observed.metRule),
  };
}

export function screeningNotes(screening: Screening, observed: Observed): string[] {
  const outliers = outlierRows(screening, observed).length;
  return [
    ...screening.exitFreeYears.map((year) =>
      year === lastYearOf(observed.cohort)
        ? `Next to nobody has exited after spring ${year}. Its exits are taken to be pending or exceptional, and not a trend: forecasts rest on the other springs, and hold for students who are still classified.`
        : `Next to nobody exited after spring ${year}. It is taken to be exceptional, and forecasts rest on the other springs' exits.`,
    ),
    ...(screening.firstYear
      ? [
          `Tests before spring ${screening.firstYear} are shown and count toward each student's years, but forecasts leave them out: the files have them only for students who stayed.`,
        ]
      : []),
    ...(outliers > 0
      ? [
          `Scores far from the rest of their grade, such as a typo or the scale's lowest score, were found in ${countOf(outliers, "test")}. They affect nobody else's forecast. In the student's own they count as a very poor result, or a very good one, so check them.`,
        ]
      : []),
  ];
}
