// Every student's results as columns, so that a state's fit in memory and pass to the page at once.

import { orNull } from "../../base/arrays.ts";
import { type PackedTexts, textAt } from "../../base/packed-texts.ts";
import { everyIndex } from "../../base/typed-arrays.ts";
import { DOMAINS, type Domain, LAST_GRADE, ScoreState } from "../../cohort/cohort.ts";
import { isEnrolled, isEntryKnown, STANDINGS, type Standing } from "../../cohort/enrollment.ts";
import { NO_VALUE, type StudentColumn, textIn } from "../../cohort/student-columns.ts";
import { rangeAt, rangeOrNull } from "../../engine/matrices.ts";
import type { Profiles } from "../../engine/values.ts";
import { inTenths } from "../../standards/ladders.ts";
import type { ForecastColumns } from "../forecast/columns.ts";
import type { DomainColumns } from "../forecast/domain-outlook.ts";
import type { DomainOutlook, ForecastYear, StudentForecast } from "../forecast/results.ts";
import { type DomainScores, profileOf } from "../rules/profile.ts";
import type { Profile } from "../rules/results.ts";
import { type Target, type Targets, targetAt } from "../targets/results.ts";
import { type LatestResults, type StudentResults, studentResultsAt } from "./latest-results.ts";

/** An entry per student, in the cohort's order. `StudentSummary` says what each means. */
export interface StudentTable {
  count: number;
  /** The students, and after them the newcomers on this year's roster. Only the next six fields have those. */
  entries: number;
  ids: PackedTexts;
  names: PackedTexts | null;
  /** The cohort's and the roster's, which `school` points into. */
  schools: string[];
  school: Int32Array;
  gradeNow: Int32Array;
  columns: StudentColumn[];
  hasRoster: boolean;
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
  /** One of these two is there, by how the test is judged. */
  results: LatestResults | null;
  domains: { scores: DomainScores; profiles: Profiles } | null;
  tests: Int32Array;
  /** These two are the enrollment record's. */
  standing: Uint8Array;
  entryBasis: Uint8Array;
  /** A lower bound where entry is unknown. */
  yearsClassified: Int32Array;
  levelChanges: Float64Array[];
  forecasts: ForecastColumns | null;
}

export const NO_TEST_YET = "No test yet.";

function whoIsAt({ ids, names, schools, school, gradeNow, columns }: StudentTable, index: number) {
  return {
    id: textAt(ids, index),
    name: (names && textAt(names, index)) || null,
    school: schools[school[index]] ?? null,
    gradeNow: gradeNow[index] === NO_VALUE ? null : gradeNow[index],
    teacher: textIn(
      columns.find(({ isTeacher }) => isTeacher),
      index,
    ),
  };
}

function newcomerAt(table: StudentTable, index: number): StudentSummary {
  const who = whoIsAt(table, index);
  return {
    ...who,
    grade: who.gradeNow ?? NO_VALUE,
    year: null,
    next: { grade: who.gradeNow, year: table.comingYear },
    score: null,
    profile: null,
    results: null,
    tests: 0,
    standing: "current",
    yearsClassified: null,
    yearsAtLeast: 0,
    levelChanges: null,
    forecast: forecastAt(table, index),
    target: table.targets && { level: null, score: null, chance: null, metLast: null, reason: NO_TEST_YET },
  };
}

export function studentAt(table: StudentTable, index: number): StudentSummary {
  if (index >= table.count) return newcomerAt(table, index);
  const { domains, grade, yearsClassified, targets } = table;
  const levelChanges = table.levelChanges.map((changes) => orNull(changes[index]));
  return {
    ...whoIsAt(table, index),
    grade: grade[index],
    year: table.year?.[index] ?? null,
    next: {
      grade: table.nextGrade[index] > LAST_GRADE ? null : table.nextGrade[index],
      year: table.year && table.year[index] + table.yearsToNext[index],
    },
    score: orNull(table.score[index]),
    profile: domains && profileOf({ scores: domains.scores, grade }, domains.profiles, index),
    results: table.results && studentResultsAt(table.results, index),
    tests: table.tests[index],
    standing: STANDINGS[table.standing[index]],
    yearsClassified: isEntryKnown(table, index) ? yearsClassified[index] : null,
    yearsAtLeast: yearsClassified[index],
    levelChanges: levelChanges.some((change) => change !== null) ? levelChanges : null,
    forecast: forecastAt(table, index),
    target: targets && targetAt(targets, index),
  };
}

/** One at a time, so that they need not all be held. */
export function* forecastsIn(
  table: StudentTable,
  entries: Iterable<number> = everyIndex(table.entries),
): Generator<StudentForecast> {
  for (const index of entries) {
    const forecast = forecastAt(table, index);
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

function forecastAt(table: StudentTable, index: number): StudentForecast | null {
  const { forecasts } = table;
  if (forecasts && index >= table.count) {
    const nothing = { level: null, nextScore: null, domains: null, inTheWay: null, likelyIndex: null };
    const why = { reason: NO_TEST_YET, stopReason: NO_TEST_YET };
    return { student: textAt(table.ids, index), years: [], ...why, ...nothing, ifStillClassified: false };
  }
  if (!forecasts || !isEnrolled(STANDINGS[table.standing[index]])) return null;
  const years = yearsAt(table, forecasts, index);
  const stopReason = forecasts.reasons[forecasts.stopReason[index]];
  const domains = years.length > 0 ? forecasts.domains : null;
  return {
    student: textAt(table.ids, index),
    years,
    reason: years.length === 0 ? stopReason : null,
    stopReason,
    level: orNull(inTenths(table.results?.overall.level[index] ?? Number.NaN)),
    nextScore: forecasts.nextScore && rangeOrNull(forecasts.nextScore, index),
    domains: domains && domainsAt(table, domains, index),
    inTheWay: (domains && DOMAINS[domains.inTheWay[index]]) ?? null,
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
  table: StudentTable,
  { byDomain }: DomainColumns,
  index: number,
): StudentForecast["domains"] {
  const entries = byDomain.map(({ chance, pointsNeeded, expectedGain, expectedLevel }, domain) => [
    DOMAINS[domain],
    (table.domains?.scores[domain].states ?? table.results?.parts[DOMAINS[domain]]?.state)?.[index] ===
    ScoreState.exempt
      ? null
      : {
          chance: orNull(chance[index]),
          pointsNeeded: orNull(pointsNeeded[index]),
          expectedGain: orNull(expectedGain[index]),
          expectedLevel: orNull(expectedLevel[index]),
        },
  ]);
  return Object.fromEntries(entries) as Record<Domain, DomainOutlook | null>;
}

export interface StudentSummary {
  id: string;
  name: string | null;
  /** These two are this year's roster's, or else those of the latest test. */
  school: string | null;
  gradeNow: number | null;
  teacher: string | null;
  /** The next test's. */
  next: { grade: number | null; year: number | null };
  /** Grade, year, score and profile are those of the latest test. A newcomer has no `tests`. */
  grade: number;
  year: number | null;
  score: number | null;
  /** For a test that is judged by domains. */
  profile: Profile | null;
  /** For any other. */
  results: StudentResults | null;
  tests: number;
  standing: Standing;
  /** Springs as an English learner up to the latest test. Null where entry is unknown. */
  yearsClassified: number | null;
  /** The same, or those that the files show where entry is unknown. */
  yearsAtLeast: number;
  /** Since the test a year before: an entry per domain, or one for the overall level. */
  levelChanges: (number | null)[] | null;
  /** For enrolled students, when the report has a converged fit. */
  forecast: StudentForecast | null;
  /** Null where no targets are set. Only an enrolled student's has a level. */
  target: Target | null;
}
