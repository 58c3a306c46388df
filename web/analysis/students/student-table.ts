// Every student's results as columns, so that a state's fit in memory and pass to the page at once.

import { orNull } from "../../base/arrays.ts";
import { type PackedTexts, textAt } from "../../base/packed-texts.ts";
import { everyIndex } from "../../base/typed-arrays.ts";
import { DOMAINS, type Domain, LAST_GRADE } from "../../cohort/cohort.ts";
import {
  hasReachedExit,
  isEnrolled,
  isEntryKnown,
  STANDINGS,
  type Standing,
} from "../../cohort/enrollment.ts";
import type { OtherResult } from "../../cohort/other-results.ts";
import { NO_VALUE, type StudentColumn, textIn } from "../../cohort/student-columns.ts";
import { rangeAt, rangeOrNull } from "../../engine/matrices.ts";
import type { ScoreName } from "../../standards/test-definition.ts";
import type { ForecastColumns } from "../forecast/columns.ts";
import type { DomainColumns } from "../forecast/domain-outlook.ts";
import type { DomainOutlook, ForecastYear, StudentForecast } from "../forecast/results.ts";
import type { Status } from "../rules/results.ts";
import { noTarget, type Target, type Targets, targetAt } from "../targets/results.ts";
import { type ExitCheck, type ExitColumns, exitCheckAt } from "./exit-check.ts";
import {
  type ByMeasure,
  type MeasureColumns,
  type MeasureResult,
  measureResultAt,
} from "./measure-results.ts";
import { whyNotModeled } from "./other-tests.ts";
import type { OverallEstimate } from "./overall-estimates.ts";
import { type Picture, type PictureColumns, pictureAt } from "./picture.ts";

/** An entry per student, in the cohort's order. `StudentSummary` says what each means. */
export interface StudentTable {
  count: number;
  /** The students, and after them the newcomers. Only the next seven fields have those. */
  entries: number;
  ids: PackedTexts;
  names: PackedTexts | null;
  /** The cohort's and the roster's, which `school` points into. */
  schools: string[];
  school: Int32Array;
  gradeNow: Int32Array;
  columns: StudentColumn[];
  /** By entry. */
  otherResults: Map<number, OtherResult[]>;
  /** Per newcomer: their springs as an English learner so far. Null where nothing shows any. */
  newcomerYears: ({ years: number; isKnown: boolean } | null)[];
  hasRoster: boolean;
  isRosterLastYears: boolean;
  /** The spring after the newest that the files cover. */
  comingYear: number | null;
  grade: Int32Array;
  year: Int32Array | null;
  /** The next test's grade, and the years to it from the last. */
  nextGrade: Int32Array;
  yearsToNext: Int32Array;
  /** Whether the last test met the exit rule. */
  metRule: Uint8Array;
  /** In levels, added up over any domains, or else in points. NaN without a test two years before the last. */
  twoYearChange: Float32Array;
  targets: Targets | null;
  score: Float64Array;
  /** An index into `statuses`, of which a test with an overall score has none. */
  status: Int32Array;
  statuses: Status[];
  /** Those of them that are overall levels, from 1. */
  ratings: Status[];
  measures: ByMeasure<MeasureColumns>;
  estimates: Map<number, OverallEstimate>;
  /** The measures whose levels the test is judged by. None for a test without levels. */
  judged: ScoreName[];
  wasReset: Uint8Array;
  /** 0 for none. */
  comingReset: Int16Array;
  isForStaff: Uint8Array;
  secondTest: ExitColumns["secondTest"];
  toWorkOn: Int8Array;
  pictures: PictureColumns;
  tests: Int32Array;
  /** These four are the enrollment record's. */
  firstTested: Int32Array;
  exitSpring: Int32Array;
  standing: Uint8Array;
  entryBasis: Uint8Array;
  /** A lower bound where entry is unknown. */
  yearsClassified: Int32Array;
  forecasts: ForecastColumns | null;
}

function whoIsAt(
  { ids, names, schools, school, gradeNow, columns, otherResults }: StudentTable,
  index: number,
) {
  return {
    entry: index,
    id: textAt(ids, index),
    name: (names && textAt(names, index)) || null,
    school: schools[school[index]] ?? null,
    gradeNow: gradeNow[index] === NO_VALUE ? null : gradeNow[index],
    otherResults: otherResults.get(index) ?? [],
    teacher: textIn(
      columns.find(({ isTeacher }) => isTeacher),
      index,
    ),
  };
}

function newcomerAt(table: StudentTable, index: number): StudentSummary {
  const who = whoIsAt(table, index);
  const classified = table.newcomerYears[index - table.count];
  const reason = whyNotModeled(who.otherResults);
  return {
    ...who,
    grade: who.gradeNow ?? NO_VALUE,
    year: null,
    next: { grade: who.gradeNow, year: table.comingYear },
    score: null,
    status: null,
    rating: null,
    measures: {},
    estimate: null,
    wasReset: false,
    comingReset: null,
    isForStaff: false,
    exitCheck: null,
    toWorkOn: null,
    picture: null,
    tests: 0,
    standing: "current",
    exitSpring: null,
    yearsClassified: classified?.isKnown ? classified.years : null,
    yearsAtLeast: classified?.years ?? 0,
    yearNow: classified && classified.years + 1,
    forecast: table.forecasts && noForecastFor(who.id, reason),
    target: table.targets && noTarget(reason),
  };
}

/** A rating that is short lacks the highest one, and no domain by itself. */
function shortPartsOf({ ratings }: StudentTable, measures: ByMeasure<MeasureResult>): string[] {
  const short = Object.entries(measures).flatMap(([name, { isShort }]) =>
    isShort ? (name === "score" ? "the overall level" : name) : [],
  );
  return [...ratings.slice(-1), ...short];
}

function measuresAt(table: StudentTable, index: number): ByMeasure<MeasureResult> {
  const measures: ByMeasure<MeasureResult> = {};
  for (const [name, columns] of Object.entries(table.measures))
    measures[name as keyof typeof measures] = measureResultAt(columns, index);
  return measures;
}

export function studentAt(table: StudentTable, index: number): StudentSummary {
  if (index >= table.count) return newcomerAt(table, index);
  const { yearsClassified, yearsToNext, targets } = table;
  const standing = STANDINGS[table.standing[index]];
  const measures = measuresAt(table, index);
  const status = table.statuses[table.status[index]] ?? null;
  const target = targets && targetAt(targets, index);
  return {
    grade: table.grade[index],
    year: table.year?.[index] ?? null,
    next: {
      grade: table.nextGrade[index] > LAST_GRADE ? null : table.nextGrade[index],
      year: table.year && table.year[index] + yearsToNext[index],
    },
    score: orNull(table.score[index]),
    status,
    rating: table.ratings.indexOf(status) + 1 || null,
    measures,
    estimate: table.estimates.get(index) ?? null,
    wasReset: table.wasReset[index] === 1,
    comingReset: (isEnrolled(standing) && table.comingReset[index]) || null,
    isForStaff: table.isForStaff[index] === 1,
    exitCheck: table.secondTest && exitCheckAt(table, index, shortPartsOf(table, measures)),
    toWorkOn: DOMAINS[table.toWorkOn[index]] ?? null,
    picture: pictureAt(table.pictures, index, target, measures.score?.goalCut ?? null),
    tests: table.tests[index],
    standing,
    exitSpring: table.year && hasReachedExit(standing) ? table.exitSpring[index] : null,
    yearsClassified: isEntryKnown(table, index) ? yearsClassified[index] : null,
    yearsAtLeast: yearsClassified[index],
    yearNow: isEnrolled(standing)
      ? yearsClassified[index] + (table.hasRoster ? yearsToNext[index] : 0)
      : null,
    forecast: isEnrolled(standing) ? forecastAt(table, index, measures) : null,
    target,
    // Last, since V8 builds an object many times more slowly after a spread.
    ...whoIsAt(table, index),
  };
}

/** One at a time, so that they need not all be held. */
export function* forecastsIn(
  table: StudentTable,
  entries: Iterable<number> = everyIndex(table.entries),
): Generator<StudentForecast> {
  for (const index of entries) {
    const { forecast } = studentAt(table, index);
    if (forecast) yield forecast;
  }
}

/** The chance of exit by the spring `ahead` of the next. NaN where the forecast does not reach it. */
export function exitChanceOf({ forecasts }: StudentTable, index: number, ahead: number): number {
  if (!forecasts) return Number.NaN;
  const spring = forecasts.firstSpring[index] + ahead;
  return spring < forecasts.firstSpring[index + 1] ? forecasts.exitBy.estimate[spring] : Number.NaN;
}

/** As `StudentForecast.likelyIndex`. */
export function likelyIndexOf(table: StudentTable, index: number): number | null {
  for (let ahead = 0; ; ahead++) {
    const chance = exitChanceOf(table, index, ahead);
    if (Number.isNaN(chance)) return null;
    if (chance >= 0.5) return ahead;
  }
}

function noForecastFor(student: string, reason: string): StudentForecast {
  const nothing = {
    level: null,
    estimatedLevel: null,
    nextScore: null,
    domains: null,
    inTheWay: null,
    likelyIndex: null,
  };
  return { student, years: [], reason, stopReason: reason, ...nothing, ifStillClassified: false };
}

function forecastAt(
  table: StudentTable,
  index: number,
  measures: ByMeasure<MeasureResult>,
): StudentForecast | null {
  const { forecasts } = table;
  if (!forecasts) return null;
  const years = yearsAt(table, forecasts, index);
  const stopReason = forecasts.reasons[forecasts.stopReason[index]];
  const domains = years.length > 0 ? forecasts.domains : null;
  return {
    student: textAt(table.ids, index),
    years,
    reason: years.length === 0 ? stopReason : null,
    stopReason,
    level: measures.score?.level ?? null,
    estimatedLevel: table.estimates.get(index)?.level ?? null,
    nextScore: forecasts.nextScore && rangeOrNull(forecasts.nextScore, index),
    domains: domains && domainsAt(domains, index, measures),
    inTheWay: DOMAINS[table.toWorkOn[index]] ?? null,
    likelyIndex: likelyIndexOf(table, index),
    ifStillClassified: forecasts.ifStillClassified[index] === 1,
  };
}

function yearsAt(
  { nextGrade, year, yearsToNext }: StudentTable,
  { firstSpring, exitBy, meetsRuleBy }: ForecastColumns,
  index: number,
): ForecastYear[] {
  const years: ForecastYear[] = [];
  for (let spring = firstSpring[index]; spring < firstSpring[index + 1]; spring++) {
    const before = years.length === 0 ? 0 : exitBy.estimate[spring - 1];
    const exitIn = exitBy.estimate[spring] - before;
    years.push({
      grade: nextGrade[index] + years.length,
      year: year && year[index] + yearsToNext[index] + years.length,
      exitBy: rangeAt(exitBy, spring),
      exitIn,
      hazard: before < 1 ? exitIn / (1 - before) : 1,
      meetsRuleBy: orNull(meetsRuleBy[spring]),
    });
  }
  return years;
}

function domainsAt(
  { byDomain }: DomainColumns,
  index: number,
  measures: ByMeasure<MeasureResult>,
): StudentForecast["domains"] {
  const entries = byDomain.map(({ chance, expectedGain, expectedLevel }, domain) => [
    DOMAINS[domain],
    measures[DOMAINS[domain]]?.state === "exempt"
      ? null
      : {
          chance: orNull(chance[index]),
          pointsNeeded: measures[DOMAINS[domain]]?.pointsNeeded ?? null,
          expectedGain: orNull(expectedGain[index]),
          expectedLevel: orNull(expectedLevel[index]),
        },
  ]);
  return Object.fromEntries(entries) as Record<Domain, DomainOutlook | null>;
}

/** All that is said of one child, anywhere. */
export interface StudentSummary {
  /** Their place in the table. */
  entry: number;
  id: string;
  name: string | null;
  /** These two are this year's roster's, or else those of the latest test. */
  school: string | null;
  gradeNow: number | null;
  teacher: string | null;
  /** The next test's. */
  next: { grade: number | null; year: number | null };
  /** Grade, year, score, status and measures are those of the latest test. A newcomer has no `tests`. */
  grade: number;
  year: number | null;
  score: number | null;
  /** For a test that has no overall score. */
  status: Status | null;
  /** The status as a number from 1, where it is the test's overall level. */
  rating: number | null;
  /** The overall score and each part that the files have. */
  measures: ByMeasure<MeasureResult>;
  /** Where the latest test lacks a domain, and so has no overall result. */
  estimate: OverallEstimate | null;
  /** The latest test was the first on a new standard. */
  wasReset: boolean;
  /** The first spring of a new standard that their next test has, and their latest had not. */
  comingReset: number | null;
  /** The rule is not met, and the overall level is one from which staff may exit a student. */
  isForStaff: boolean;
  /** Null without a second test, and for a student who is no longer here. */
  exitCheck: ExitCheck | null;
  /** For an enrolled student. */
  toWorkOn: Domain | null;
  picture: Picture | null;
  tests: number;
  /** Those of a screener, the alternate test or an earlier test, oldest first. No model sees them. */
  otherResults: OtherResult[];
  standing: Standing;
  /** The spring of their exit, which a date may put away from the latest test. */
  exitSpring: number | null;
  /** Springs as an English learner up to the latest test. Null where entry is unknown. */
  yearsClassified: number | null;
  /** The same, or those that the files show where entry is unknown. */
  yearsAtLeast: number;
  /** Which year as an English learner they spend in `gradeNow`. A lower bound where entry is unknown. */
  yearNow: number | null;
  /** For enrolled students, when the report has a converged fit. */
  forecast: StudentForecast | null;
  /** Null where no targets are set. Only an enrolled student's has a level. */
  target: Target | null;
}
