import { packTexts } from "../../base/packed-texts.ts";
import { type Numbers, pick } from "../../base/typed-arrays.ts";
import { lastRowsOf, lastYearOf } from "../../cohort/students.ts";
import type { Profiles } from "../../engine/values.ts";
import type { Observed } from "../design/observe.ts";
import { progressOf } from "./planning/progress.ts";
import { STANDINGS, type StudentTable } from "./student-table.ts";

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
