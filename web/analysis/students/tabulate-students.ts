import { packTexts } from "../../base/packed-texts.ts";
import { pick } from "../../base/typed-arrays.ts";
import {
  EntryBasis,
  isEnrolled,
  newcomerEntryOf,
  nextTestOf,
  placesNow,
  STANDINGS,
  springsClassified,
} from "../../cohort/enrollment.ts";
import { lastRowsOf, lastYearOf } from "../../cohort/students.ts";
import type { Observed } from "../design/observe.ts";
import type { Progress } from "../design/options.ts";
import type { ForecastColumns } from "../forecast/columns.ts";
import { NO_DOMAIN } from "../rules/domain-prospects.ts";
import { staffRouteTestOf } from "../rules/further-conditions.ts";
import { chooseDomainsToWorkOn } from "./domain-to-work-on.ts";
import { tabulateMeasures, twoYearChangesOf } from "./measure-results.ts";
import { judgedLevelsOf, measuresOf, resetBetween } from "./measures.ts";
import { tabulateEstimates } from "./overall-estimates.ts";
import { tabulatePictures } from "./picture.ts";
import type { StudentTable } from "./student-table.ts";

/** Every fact about every student is worked out here, but for targets, which can change without a new fit. */
export function tabulateStudents(
  observed: Observed,
  rule = observed.rule,
  forecasts: ForecastColumns | null = null,
  progress?: Progress,
): StudentTable {
  return tabulate(
    observed,
    rule,
    forecasts,
    (measures) => chooseDomainsToWorkOn(observed, measures, forecasts),
    progress,
  );
}

/** It names no domain to work on, since the forecast may name another. */
export function tabulateBeforeForecasts(observed: Observed): StudentTable {
  const none = new Int8Array(observed.cohort.studentIds.length).fill(NO_DOMAIN);
  return tabulate(observed, observed.rule, null, () => none);
}

function tabulate(
  observed: Observed,
  rule: Observed["rule"],
  forecasts: ForecastColumns | null,
  chooseDomains: (measures: StudentTable["measures"]) => Int8Array,
  progress?: Progress,
): StudentTable {
  const report = (share: number) => progress?.("Summing up the cohort", share);
  report(0);
  const { cohort, profiles, enrollment } = observed;
  const { year } = cohort;
  const lastRows = lastRowsOf(cohort);
  const each = (valueAt: (row: number, student: number) => number | boolean | undefined): Int32Array =>
    lastRows.map((row, student) => Number(valueAt(row, student) ?? 0));
  const isFromLevel = (row: number): boolean => cohort.scores.some((column) => column.isFromLevel?.[row]);
  const { newcomers } = cohort;
  const ids = cohort.studentIds.concat(newcomers.map(({ id }) => id));
  const lastYear = lastYearOf(cohort);
  const [read, withLevels, resetIn] = [
    measuresOf(observed, rule),
    judgedLevelsOf(observed),
    resetBetween(observed),
  ];
  const measures = tabulateMeasures(observed, read);
  report(0.3);
  const toWorkOn = chooseDomains(measures);
  const metRule = new Uint8Array(each((row) => observed.metRule?.[row] === 1));
  const meetsStaffRoute = staffRouteTestOf(cohort);
  const pictures = tabulatePictures(
    observed,
    read.filter(({ isJudged }) => isJudged),
    { hasLevels: withLevels.length > 0, toWorkOn, forecasts },
  );
  report(0.6);
  return {
    count: lastRows.length,
    entries: lastRows.length + newcomers.length,
    ids: packTexts(ids),
    names: cohort.studentNames && packTexts(cohort.studentNames.concat(newcomers.map(({ name }) => name))),
    ...placesNow(cohort),
    columns: cohort.columns,
    otherResults: new Map(
      ids.flatMap((id, entry) => {
        const results = cohort.otherResults.byId.get(id);
        return results ? [[entry, results] as const] : [];
      }),
    ),
    newcomerYears: newcomers.map((newcomer) => {
      const entry = newcomerEntryOf(cohort, newcomer);
      if (!entry || lastYear === null) return null;
      return { years: Math.max(0, lastYear + 1 - entry.spring), isKnown: entry.basis <= EntryBasis.observed };
    }),
    hasRoster: cohort.roster !== null,
    isRosterLastYears: cohort.roster?.isLastYears === true,
    comingYear: lastYear && lastYear + 1,
    grade: pick(cohort.grade, lastRows),
    year: year && pick(year, lastRows),
    nextGrade: each((_, student) => nextTestOf(cohort, student).grade),
    yearsToNext: each((_, student) => nextTestOf(cohort, student).years),
    tests: each((row, student) => row + 1 - cohort.firstRow[student]),
    firstTested: enrollment.firstTested,
    exitSpring: enrollment.exitSpring,
    standing: enrollment.standing,
    entryBasis: enrollment.entryBasis,
    yearsClassified: each((_, student) => springsClassified(enrollment, student)),
    score: Float64Array.from(lastRows, (row) =>
      isFromLevel(row) ? Number.NaN : (observed.unlinked[0] ?? observed.score)[row],
    ),
    status: each((row) => profiles?.status[row]),
    statuses: observed.statuses,
    ratings: observed.ratings,
    measures,
    estimates: tabulateEstimates(observed),
    judged: withLevels.map(({ name }) => name),
    wasReset: new Uint8Array(each((row) => resetIn(year ? year[row] - 1 : null, year?.[row]) !== undefined)),
    comingReset: new Int16Array(
      each((row, student) => resetIn(year?.[row], nextTestOf(cohort, student).spring)),
    ),
    twoYearChange: twoYearChangesOf(observed, withLevels),
    metRule,
    isForStaff: new Uint8Array(
      each(
        (row, student) =>
          meetsStaffRoute(row) && isEnrolled(STANDINGS[enrollment.standing[student]]) && !metRule[student],
      ),
    ),
    secondTest: cohort.secondTest
      ? { name: cohort.secondTest.name, passed: pick(cohort.secondTest.passed, lastRows) }
      : null,
    toWorkOn,
    pictures,
    forecasts,
    targets: null,
  };
}
