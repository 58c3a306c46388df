// What the page and the command line both say about the files' coverage, and about what records exits.

import { compareNames } from "../base/name-order.ts";
import { tally } from "../base/typed-arrays.ts";
import { countOf, listed, quoteList } from "../base/wording.ts";
import { describeRoutes } from "../standards/requirement.ts";
import { type Cohort, type Coverage, DOMAINS, ExitSource, gradeLabel, NO_SCHOOL_NAME } from "./cohort.ts";
import type { Cuts } from "./cuts.ts";
import { type Enrollment, STANDINGS } from "./enrollment.ts";

export function describeCoverage({ years, lowestGrade, hasHistories }: Coverage): string {
  const grades = `from grade ${gradeLabel(lowestGrade)}`;
  if (years.length === 0)
    return `The files have no years, and hold ${hasHistories ? "each student's tests" : "one spring's tests"} ${grades}.`;
  const [first, last] = [years[0], years[years.length - 1]];
  if (first === last) return `The files cover spring ${first}, ${grades}.`;
  const gaps = Array.from({ length: last - first }, (_, step) => first + step).filter(
    (year) => !years.includes(year),
  );
  const except = gaps.length > 0 ? ` except ${listed(gaps.map(String))}` : "";
  return `The files cover springs ${first} to ${last}${except}, ${grades}.`;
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

/** A few words that name a rule that is only supposed. Null while the real one holds. */
export function nameWhatIf({ standard }: Cohort, cuts: Cuts | null): string | null {
  if (cuts?.kind === "domains" && cuts.composite) {
    const { weights, cut, minimumLevel } = cuts.composite;
    const minimum = minimumLevel > 1 ? `, with level ${minimumLevel} in every domain` : "";
    return `a composite of ${listed(DOMAINS.map((domain) => `${domain} ${weights[domain]}`))} at ${cut} points from level 4${minimum}`;
  }
  if (cuts?.kind !== "score" || !cuts.whatIfFrom || !cuts.requirement) return null;
  const supposed = cuts.requirement.routes.filter(({ until = Infinity }) => until >= Number(cuts.whatIfFrom));
  return describeRoutes(
    standard,
    supposed.map((route) => ({ ...route, from: undefined })),
  );
}

export function describeWhatIf(cohort: Cohort, cuts: Cuts | null): string | null {
  const name = nameWhatIf(cohort, cuts);
  return (
    name &&
    `What if: in coming springs, exit goes by ${name}. This is not the real rule, by which past tests are still judged.`
  );
}
