import { packTexts } from "../../base/packed-texts.ts";
import { type Numbers, pick } from "../../base/typed-arrays.ts";
import { nextTestOf, placesNow, springsClassified } from "../../cohort/enrollment.ts";
import { lastRowsOf, lastYearOf } from "../../cohort/students.ts";
import type { Profiles } from "../../engine/values.ts";
import type { Observed } from "../design/observe.ts";
import { tabulateLatestResults } from "./latest-results.ts";
import { levelChangesOf, twoYearChangesOf } from "./level-changes.ts";
import type { StudentTable } from "./student-table.ts";

/** Without forecasts. */
export function tabulateStudents(observed: Observed, rule = observed.rule): StudentTable {
  const { cohort, profiles, enrollment } = observed;
  const lastRows = lastRowsOf(cohort);
  const latest = <Column extends Numbers>(column: Column): Column => pick(column, lastRows);
  const latestProfiles = (all: Profiles): Profiles => ({
    levels: all.levels.map(latest),
    pointsNeeded: all.pointsNeeded.map(latest),
    status: latest(all.status),
    furthestDomain: latest(all.furthestDomain),
    lowestMargin: latest(all.lowestMargin),
  });
  const newcomers = cohort.roster?.newcomers ?? [];
  const lastYear = lastYearOf(cohort);
  return {
    count: lastRows.length,
    entries: lastRows.length + newcomers.length,
    ids: packTexts(cohort.studentIds.concat(newcomers.map(({ id }) => id))),
    names: cohort.studentNames && packTexts(cohort.studentNames.concat(newcomers.map(({ name }) => name))),
    ...placesNow(cohort),
    columns: cohort.columns,
    hasRoster: cohort.roster !== null,
    comingYear: lastYear && lastYear + 1,
    nextGrade: lastRows.map((_, student) => nextTestOf(cohort, student).grade),
    yearsToNext: lastRows.map((_, student) => nextTestOf(cohort, student).years),
    metRule: new Uint8Array(lastRows.length).map((_, student) =>
      Number(observed.metRule?.[lastRows[student]] === 1),
    ),
    twoYearChange: twoYearChangesOf(observed),
    targets: null,
    grade: latest(cohort.grade),
    year: cohort.year && latest(cohort.year),
    score: latest(profiles ? observed.score : cohort.scores[0].values),
    results: profiles ? null : tabulateLatestResults(observed, rule),
    domains: profiles && {
      scores: cohort.scores.map(({ values, states }) => ({ values: latest(values), states: latest(states) })),
      profiles: latestProfiles(profiles),
    },
    tests: lastRows.map((row, student) => row + 1 - cohort.firstRow[student]),
    standing: enrollment.standing,
    entryBasis: enrollment.entryBasis,
    yearsClassified: lastRows.map((_, student) => springsClassified(enrollment, student)),
    levelChanges: levelChangesOf(observed),
    forecasts: null,
  };
}
