// What the page and the command line both say about the files' coverage, and about what records exits.

import { compareNames } from "../base/name-order.ts";
import { tally } from "../base/typed-arrays.ts";
import { countOf, listed, quoteList } from "../base/wording.ts";
import { type Cohort, type Coverage, ExitSource, gradeLabel, NO_SCHOOL_NAME } from "./cohort.ts";
import { type Enrollment, STANDINGS } from "./enrollment.ts";

export function describeCoverage({ years, wholeFrom = 0, lowestGrade, hasHistories }: Coverage): string {
  const grades = `from grade ${gradeLabel(lowestGrade)}`;
  if (years.length === 0)
    return `The files have no years, and hold ${hasHistories ? "each student's tests" : "one spring's tests"} ${grades}.`;
  const [first, last] = [years[0], years[years.length - 1]];
  if (first === last) return `The files cover spring ${first}, ${grades}.`;
  const gaps = Array.from({ length: last - first }, (_, step) => first + step).filter(
    (year) => !years.includes(year),
  );
  const except = gaps.length > 0 ? ` except ${listed(gaps.map(String))}` : "";
  const partial =
    first < wholeFrom
      ? ` Before ${wholeFrom} they lack those who exited or left, so the district's figures begin then.`
      : "";
  return `The files cover springs ${first} to ${last}${except}, ${grades}.${partial}`;
}

export function awaitingSchoolNames({ coverage, schools }: Pick<Cohort, "coverage" | "schools">): string[] {
  return coverage.awaitingSchools.map((school) => schools[school] ?? NO_SCHOOL_NAME).sort(compareNames);
}

/** Null if no school awaits results. */
export function describeMissingResults(cohort: Pick<Cohort, "coverage" | "schools">): string | null {
  const names = awaitingSchoolNames(cohort);
  if (names.length === 0) return null;
  const missing =
    cohort.schools.length === 0 ? "seem to be only partly in" : `are not in yet for ${quoteList(names, 20)}`;
  return `Results for spring ${cohort.coverage.years.at(-1)} ${missing}.`;
}

/** Null if no student awaits results. */
export function describeAwaiting(cohort: Cohort, { standing }: Enrollment): string | null {
  if (!standing.includes(STANDINGS.indexOf("awaiting"))) return null;
  return `${describeMissingResults(cohort)} Students who await them still count as current, and go by their own last test.`;
}

/** What decides who has exited. Null where it is the exit rule alone. */
export function describeExitRecords({ exitSource }: Cohort): string | null {
  const students = tally(exitSource, Object.keys(ExitSource).length);
  const records = [
    students[ExitSource.date] > 0 && "exit dates",
    students[ExitSource.column] > 0 && "exit column",
  ].filter((record) => record !== false);
  if (records.length === 0) return null;
  const others = students[ExitSource.rule] + students[ExitSource.status];
  const decided = `Who has exited is decided by your ${listed(records)}`;
  return others === 0
    ? `${decided}, not by the exit rule.`
    : `${decided}. The exit rule stands in only for the ${countOf(others, "student")} whom they leave out.`;
}
