import type { EngineForecast, Profiles } from "../engine/values.ts";
import { UNKNOWN_OUTCOME } from "../io/cohort.ts";
import { domainColumnsOf } from "./domain-outlook.ts";
import type { ExitRule } from "./exit-rule.ts";
import type { Observed } from "./observe.ts";
import type { ComingOutlooks } from "./outlooks.ts";
import { packTexts } from "./packed-texts.ts";
import { progressOf } from "./planning/progress.ts";
import { type ForecastColumns, STANDINGS, type StudentTable } from "./student-table.ts";
import { lastRowsOf, lastYearOf } from "./students.ts";
import { type Numbers, pick } from "./typed-arrays.ts";

/** Without forecasts. */
export function tabulateStudents(observed: Observed): StudentTable {
  const { cohort, profiles } = observed;
  const lastRows = lastRowsOf(cohort);
  const latest = <Column extends Numbers>(column: Column): Column => pick(column, lastRows);
  const latestProfiles = (all: Profiles): Profiles => ({
    levels: all.levels.map(latest),
    pointsNeeded: all.pointsNeeded.map(latest),
    status: latest(all.status),
    furthestDomain: latest(all.furthestDomain),
    lowestMargin: latest(all.lowestMargin),
  });
  return {
    count: lastRows.length,
    ids: packTexts(cohort.studentIds),
    names: cohort.studentNames && packTexts(cohort.studentNames),
    schools: cohort.schools,
    school: latest(cohort.school),
    grade: latest(cohort.grade),
    year: cohort.year && latest(cohort.year),
    score: latest(observed.score),
    domains: profiles && {
      scores: cohort.scores.map(({ values, states }) => ({ values: latest(values), states: latest(states) })),
      profiles: latestProfiles(profiles),
    },
    tests: lastRows.map((row, student) => row + 1 - cohort.firstRow[student]),
    standing: standingsOf(observed, lastRows),
    ...progressOf(observed),
    forecasts: null,
  };
}

function standingsOf({ cohort, exited }: Observed, lastRows: Int32Array): Uint8Array {
  const lastYear = lastYearOf(cohort);
  return new Uint8Array(lastRows.length).map((_, student) => {
    const row = lastRows[student];
    if (exited[row] === 1) return STANDINGS.indexOf("exited");
    return STANDINGS.indexOf((cohort.year?.[row] ?? null) === lastYear ? "current" : "left");
  });
}

/** The engine's figures for `outlooks`, which are in the cohort's order. */
export function tabulateForecasts(
  observed: Observed,
  rule: ExitRule | null,
  outlooks: ComingOutlooks,
  result: EngineForecast,
): ForecastColumns {
  const count = observed.cohort.studentIds.length;
  const firstSpring = new Int32Array(count + 1);
  const stopReason = new Uint8Array(count);
  const ifStillClassified = new Uint8Array(count);
  const reasons: (string | null)[] = [null];
  for (let student = 0, outlook = 0; student < count; student++) {
    if (outlooks.student[outlook] === student) {
      const reason = outlooks.stopReasonOf(outlook);
      if (!reasons.includes(reason)) reasons.push(reason);
      stopReason[student] = reasons.indexOf(reason);
      ifStillClassified[student] = Number(observed.exited[outlooks.lastRow[outlook]] === UNKNOWN_OUTCOME);
      outlook++;
    }
    firstSpring[student + 1] = outlooks.firstSpring[outlook];
  }
  const { exitBy, meetsRuleBy } = result;
  const domains = observed.profiles && rule && domainColumnsOf(observed, rule, outlooks, result);
  return { firstSpring, exitBy, meetsRuleBy, stopReason, reasons, ifStillClassified, domains };
}
