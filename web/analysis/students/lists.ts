// The lists of students that coordinators ask for.

import { DOMAINS, ScoreState } from "../../cohort/cohort.ts";
import { hasReachedExit, isEnrolled, STANDINGS } from "../../cohort/enrollment.ts";
import { hasAnnualResult } from "../../cohort/other-results.ts";
import { inTenths } from "../../standards/ladders.ts";
import { levelsOf } from "../../standards/test-definition.ts";
import { STRONG_LEVEL } from "./domain-to-work-on.ts";
import { isOnExitCheck } from "./exit-check.ts";
import { type LongTermGroup, longTermGroupOf } from "./long-term.ts";
import type { AboutTest, StudentReport } from "./results.ts";
import { exitChanceOf, type StudentTable } from "./student-table.ts";

const MONITORING_YEARS = [1, 2, 3, 4] as const;

export const LISTS = [
  "current",
  "near-exit",
  "one-domain-short",
  "no-growth",
  "likely-long-term",
  "long-term",
  "met-rule",
  "exit-check",
  "no-test",
  "former",
  ...MONITORING_YEARS.map((year) => `former-${year}` as const),
  "awaiting",
  "exited",
  "graduated",
  "left",
  "all",
] as const;
export type ListName = (typeof LISTS)[number];

/** Chances from here on are shown as 30% or more. */
const NEAR_EXIT_CHANCE = 0.275;
const NEAR_EXIT_LEVELS = 0.5;

export type Listable = Pick<StudentReport, "students" | "lastYear"> & {
  test: Pick<AboutTest, "levels" | "domainLevels">;
};

/** How many levels each domain that the student takes is short of level 4, or of any lower one that is all the test or the rule asks. NaN without a level. */
function shortfallsOf({ students: { measures }, test }: Listable, student: number): number[] {
  return DOMAINS.flatMap((domain) => {
    const part = measures[domain];
    if (!part) return Number.NaN;
    if (part.state[student] === ScoreState.exempt) return [];
    const highest = levelsOf(test, domain)?.highest ?? Infinity;
    return inTenths(
      Math.min(part.goalLevel[student] || Infinity, highest, STRONG_LEVEL) - part.level[student],
    );
  });
}

function isNearExit(report: Listable, student: number): boolean {
  const { students } = report;
  if (students.forecasts) return exitChanceOf(students, student, 0) >= NEAR_EXIT_CHANCE;
  const overall = students.measures.score;
  if (overall) return inTenths(overall.goalLevel[student] - overall.comingLevel[student]) <= NEAR_EXIT_LEVELS;
  return shortfallsOf(report, student).every((short) => short <= 1);
}

/** This school year's, counting from the spring of the exit. Null for anyone else. */
export function monitoringYearOf(
  { students, lastYear }: Omit<Listable, "test">,
  student: number,
): number | null {
  const standing = STANDINGS[students.standing[student]];
  if (!students.year || lastYear === null || !hasReachedExit(standing) || standing === "metRule") return null;
  const year = lastYear + 1 - students.exitSpring[student];
  return year >= 1 && year <= MONITORING_YEARS.length ? year : null;
}

/** Tells whether an entry is on the list. */
export function listTest(
  report: Listable,
  list: ListName,
  longTermYears: number,
): (entry: number) => boolean {
  const { students } = report;
  const standingOf = (entry: number) => STANDINGS[students.standing[entry]];
  const isNewcomer = (entry: number): boolean => entry >= students.count;
  const enrolled = (test: (student: number) => boolean) => (entry: number) =>
    isEnrolled(standingOf(entry)) && test(entry);
  switch (list) {
    case "all":
      return () => true;
    case "current":
      // A student on this year's roster stays in the class until the school decides.
      return (entry) =>
        isNewcomer(entry) ||
        isEnrolled(standingOf(entry)) ||
        (students.hasRoster && standingOf(entry) === "metRule");
    case "no-test":
      return (entry) => isNewcomer(entry) && !hasAnnualResult(students.otherResults.get(entry) ?? []);
    case "near-exit":
      return enrolled((student) => isNearExit(report, student));
    case "one-domain-short":
      // A domain that has no level has not reached one.
      return enrolled(
        (student) => shortfallsOf(report, student).filter((short) => !(short <= 0)).length === 1,
      );
    case "no-growth":
      return enrolled((student) => students.twoYearChange[student] <= 0);
    case "likely-long-term":
    case "long-term":
      return (entry) =>
        longTermGroupOf(students, entry, longTermYears) === (list === "long-term" ? "already" : "likely");
    case "met-rule":
      return (entry) =>
        standingOf(entry) === "metRule" || (isEnrolled(standingOf(entry)) && students.metRule[entry] === 1);
    case "exit-check":
      return (entry) => isOnExitCheck(students, entry);
    case "exited":
      return (entry) => standingOf(entry) === "exited" || standingOf(entry) === "metRuleEarlier";
    case "awaiting":
    case "graduated":
    case "left":
      return (entry) => standingOf(entry) === list;
    default: {
      const [, wanted] = list.split("-");
      return (entry) => {
        const year = monitoringYearOf(report, entry);
        return year !== null && (wanted === undefined || year === Number(wanted));
      };
    }
  }
}

export const bitOf = (list: ListName): number => 1 << LISTS.indexOf(list);

/** Per entry, the `bitOf` each list that it is on. The long-term ones are left to `withLongTerm`. */
export function membershipOf(report: Listable): Int32Array {
  const bits = new Int32Array(report.students.entries);
  for (const list of LISTS.filter((one) => !one.endsWith("long-term"))) {
    const [isListed, bit] = [listTest(report, list, Number.NaN), bitOf(list)];
    for (let entry = 0; entry < bits.length; entry++) if (isListed(entry)) bits[entry] |= bit;
  }
  return bits;
}

export function withLongTerm(membership: Int32Array, students: StudentTable, years: number): Int32Array {
  const bits: Partial<Record<LongTermGroup, number>> = {
    already: bitOf("long-term"),
    likely: bitOf("likely-long-term"),
  };
  return membership.map(
    (own, entry) => own | (bits[longTermGroupOf(students, entry, years) ?? "unlikely"] ?? 0),
  );
}
