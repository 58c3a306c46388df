import { packTexts } from "../../base/packed-texts.ts";
import { type Numbers, pick } from "../../base/typed-arrays.ts";
import { springsClassified } from "../../cohort/enrollment.ts";
import { lastRowsOf } from "../../cohort/students.ts";
import type { Profiles } from "../../engine/values.ts";
import type { Observed } from "../design/observe.ts";
import { tabulateLatestResults } from "./latest-results.ts";
import { levelChangesOf } from "./planning/level-changes.ts";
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
  return {
    count: lastRows.length,
    ids: packTexts(cohort.studentIds),
    names: cohort.studentNames && packTexts(cohort.studentNames),
    schools: cohort.schools,
    school: latest(cohort.school),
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
