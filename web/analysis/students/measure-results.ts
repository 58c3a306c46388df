// Each student's latest result in one measure: as it was reported, and beside what next spring asks.

import { orNull, sum } from "../../base/arrays.ts";
import { LAST_GRADE, ScoreState } from "../../cohort/cohort.ts";
import { nextTestOf } from "../../cohort/enrollment.ts";
import { clockOf, lastRowsOf } from "../../cohort/students.ts";
import { inTenths } from "../../standards/ladders.ts";
import type { Route, ScoreName } from "../../standards/test-definition.ts";
import type { Observed } from "../design/observe.ts";
import { STATE_NAMES } from "../rules/profile.ts";
import type { DomainResult } from "../rules/results.ts";
import { comingRoutesOf, type Measure, resetBetween } from "./measures.ts";

export interface MeasureResult {
  state: DomainResult["state"];
  /** These three are as they were reported. The last is of the test a year before. */
  score: number | null;
  level: number | null;
  levelBefore: number | null;
  /** From `levelBefore`. Null where the levels were reset in between. */
  change: number | null;
  /** With both tests on the newer one's standard. */
  restatedChange: number | null;
  /** The same test on next spring's scale and standard. */
  comingScore: number | null;
  comingLevel: number | null;
  /** What next spring asks. A part that the rule does not name has the overall's level. */
  goalLevel: number | null;
  goalCut: number | null;
  /** From `comingScore` to `goalCut`, and 0 once it is reached. */
  pointsNeeded: number | null;
  /** Its level keeps the student from the nearest way to exit. */
  isShort: boolean;
}

type Stored = Exclude<keyof MeasureResult, "state" | "isShort" | "pointsNeeded">;

/** An entry per student. */
export type MeasureColumns = Record<Stored, Float32Array> & { state: Uint8Array; isShort: Uint8Array };

export type ByMeasure<Value> = Partial<Record<ScoreName, Value>>;

export function tabulateMeasures(observed: Observed, measures: Measure[]): ByMeasure<MeasureColumns> {
  const tables: ByMeasure<MeasureColumns> = Object.fromEntries(
    measures.map((measure) => [measure.name, tabulateMeasure(observed, measure)]),
  );
  for (let student = 0; student < observed.cohort.studentIds.length; student++) {
    const levelOf = (name: ScoreName): number =>
      tables[name]?.state[student] === ScoreState.exempt
        ? Infinity
        : inTenths(tables[name]?.level[student] ?? Number.NaN);
    for (const name of shortOf(comingRoutesOf(observed, student), levelOf))
      (tables[name] as MeasureColumns).isShort[student] = 1;
  }
  return tables;
}

/** On the route that has the fewest. An unknown level is not short. */
function shortOf(routes: Route[], levelOf: (name: ScoreName) => number): ScoreName[] {
  const byRoute = routes.map(({ conditions }) =>
    conditions.flatMap(({ of, level, count = of.length }) => {
      const under = of.filter((name) => levelOf(name) < level);
      return of.length - under.length < count ? under : [];
    }),
  );
  return byRoute.sort((a, b) => a.length - b.length)[0] ?? [];
}

function tabulateMeasure(observed: Observed, measure: Measure): MeasureColumns {
  const { cohort } = observed;
  const { year, firstRow } = cohort;
  const [clock, lastRows, resetIn] = [clockOf(cohort), lastRowsOf(cohort), resetBetween(observed)];
  const { stateAt, reportedScoreAt, levelAt, scoreIn, levelIn, goalOf } = measure;
  const column = (valueAt: (row: number, student: number) => number) =>
    new Float32Array(lastRows.length).map((_, student) => valueAt(lastRows[student], student));
  const sinceYearBefore = (valueAt: (row: number) => number) =>
    column((row, student) =>
      row > firstRow[student] && clock[row] - clock[row - 1] === 1 ? inTenths(valueAt(row)) : Number.NaN,
    );
  const goal = (part: "level" | "cut") =>
    column((_, student) =>
      nextTestOf(cohort, student).grade > LAST_GRADE ? Number.NaN : goalOf(student)[part],
    );
  return {
    state: new Uint8Array(column(stateAt)),
    score: column(reportedScoreAt),
    level: column(levelAt),
    levelBefore: sinceYearBefore((row) => levelAt(row - 1)),
    change: sinceYearBefore((row) =>
      resetIn(year?.[row - 1], year?.[row]) ? Number.NaN : levelAt(row) - levelAt(row - 1),
    ),
    restatedChange: sinceYearBefore((row) => levelAt(row) - levelIn(row - 1, year?.[row])),
    comingScore: column((row, student) =>
      Number.isNaN(reportedScoreAt(row)) ? Number.NaN : scoreIn(row, nextTestOf(cohort, student).spring),
    ),
    comingLevel: column((row, student) => levelIn(row, nextTestOf(cohort, student).spring)),
    goalLevel: goal("level"),
    goalCut: goal("cut"),
    isShort: new Uint8Array(lastRows.length),
  };
}

export function pointsNeededOf({ goalCut, comingScore }: MeasureColumns, student: number): number {
  return Math.max(0, Math.round(goalCut[student] - comingScore[student]));
}

/** Single precision keeps about seven digits, and what follows them is noise. */
const asTyped = (value: number): number | null =>
  Number.isNaN(value) ? null : Number.isInteger(value) ? value : Number(value.toPrecision(7));

export function measureResultAt(columns: MeasureColumns, student: number): MeasureResult {
  const stored = (name: Stored) => asTyped(columns[name][student]);
  return {
    state: STATE_NAMES[columns.state[student]],
    score: stored("score"),
    level: stored("level"),
    levelBefore: stored("levelBefore"),
    change: stored("change"),
    restatedChange: stored("restatedChange"),
    comingScore: stored("comingScore"),
    comingLevel: stored("comingLevel"),
    goalLevel: stored("goalLevel"),
    goalCut: stored("goalCut"),
    pointsNeeded: orNull(pointsNeededOf(columns, student)),
    isShort: columns.isShort[student] === 1,
  };
}

/** As `StudentTable.twoYearChange`. `judged` are the measures whose levels count. */
export function twoYearChangesOf({ cohort, score }: Observed, judged: Measure[]): Float32Array {
  const clock = clockOf(cohort);
  return Float32Array.from(lastRowsOf(cohort), (last, student) => {
    const before = [last - 1, last - 2].find(
      (row) => row >= cohort.firstRow[student] && clock[row] === clock[last] - 2,
    );
    if (before === undefined) return Number.NaN;
    return judged.length === 0
      ? score[last] - score[before]
      : changeInLevels(judged, before, last, cohort.year?.[last]);
  });
}

/** Added up over the measures, on the standard of `spring`. NaN where none has both levels. */
export function changeInLevels(
  measures: Measure[],
  before: number,
  row: number,
  spring: number | undefined,
): number {
  const changes = measures
    .map(({ levelAt, levelIn }) => levelAt(row) - levelIn(before, spring))
    .filter((change) => !Number.isNaN(change));
  return changes.length > 0 ? inTenths(sum(changes)) : Number.NaN;
}
