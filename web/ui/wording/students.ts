import type { StudentForecast } from "../../analysis/forecast/results.ts";
import type { DomainResult } from "../../analysis/rules/results.ts";
import { STRONG_LEVEL } from "../../analysis/students/domain-to-work-on.ts";
import { isEvenChance } from "../../analysis/students/fields.ts";
import { whyNotModeled } from "../../analysis/students/other-tests.ts";
import type { StudentReport } from "../../analysis/students/results.ts";
import type { StudentSummary } from "../../analysis/students/student-table.ts";
import { capitalised } from "../../base/wording.ts";
import { gradeLabel, LAST_GRADE } from "../../cohort/cohort.ts";
import { DOMAINS, type Domain } from "../../standards/test-definition.ts";

interface Spring {
  grade: number;
  year: number | null;
}

/** In place of a level. A scored domain needs words only where its level is unknown. */
export const STATE_WORDS: Record<DomainResult["state"], string> = {
  scored: "No cut scores",
  blank: "No score",
  exempt: "Exempt",
  notAttempted: "Not attempted",
};

export function displayName({ name, id }: StudentSummary): string {
  return name || id;
}

/** A bare school code would read as a stray number. */
export function schoolName(school: string | null): string | null {
  return school !== null && /^\d+$/.test(school) ? `School ${school}` : school;
}

export function gradeName(grade: number): string {
  return grade === 0 ? "kindergarten" : `grade ${gradeLabel(grade)}`;
}

function springName({ grade, year }: Spring): string {
  return year === null ? gradeName(grade) : `${gradeName(grade)} (spring ${year})`;
}

export function shortSpringName({ grade, year }: Spring): string {
  return capitalised(year === null ? gradeName(grade) : `${gradeName(grade)}, ${year}`);
}

/** A file without years has only "year 1", "year 2" and so on. */
export function plannedSpringName(lastYear: number | null, yearsAhead: number): string {
  return lastYear === null ? `year ${yearsAhead}` : `spring ${lastYear + yearsAhead}`;
}

/** For a current student. */
export function yearWords({ yearNow, yearsClassified }: StudentSummary): string | null {
  return yearNow === null ? null : `year ${yearNow}${yearsClassified === null ? "+" : ""}`;
}

export function likelyWords({ years, likelyIndex }: StudentForecast): string {
  const spring = years[likelyIndex ?? years.length - 1];
  const by = `by ${shortSpringName(spring).toLowerCase()}`;
  if (likelyIndex !== null) return `Likely ${by}`;
  return isEvenChance(spring.exitBy.estimate) ? `About half exit ${by}` : `Not likely ${by}`;
}

export function hasForecast(
  student: StudentSummary,
): student is StudentSummary & { forecast: StudentForecast } {
  return student.forecast !== null && student.forecast.years.length > 0;
}

/** Names the domain to work on, and explains any other that the forecast puts lower. */
export function domainSentence(student: StudentSummary): string | null {
  const { toWorkOn, forecast } = student;
  if (!toWorkOn) return null;
  const prospectOf = (domain: Domain): number =>
    forecast?.domains?.[domain]?.chance ?? forecast?.domains?.[domain]?.expectedLevel ?? Infinity;
  const [lowest] = DOMAINS.toSorted((a, b) => prospectOf(a) - prospectOf(b) || 0);
  const named = `The domain to work on is ${toWorkOn}`;
  if (prospectOf(toWorkOn) === Infinity) return `${named}, which is furthest behind.`;
  if (prospectOf(lowest) >= prospectOf(toWorkOn))
    return `${named}: it is the most likely to fall short next spring.`;
  return (student.measures[lowest]?.level ?? 0) >= STRONG_LEVEL
    ? `${named}. ${capitalised(lowest)} is strong now, but going by all of this student's tests it may not stay so.`
    : `${named}, since the exit rule asks for it.`;
}

export function whyNoForecast(
  student: StudentSummary,
  { noForecasts, students: { hasRoster } }: StudentReport,
): string {
  if (student.tests === 0) return whyNotModeled(student.otherResults);
  const spring = springName(student);
  switch (student.standing) {
    case "exited":
      return student.exitSpring === student.year
        ? `This student exited in ${spring}.`
        : `Your files date this student's exit in ${student.exitSpring}. Their last test was in ${spring}.`;
    case "metRule":
      return `This student met the exit rule in ${spring}. The school decides on exit, and the files do not say whether it has.`;
    case "metRuleEarlier":
      return `This student met the exit rule in ${spring}, and has no later test. The files do not say whether they were exited.`;
    case "graduated":
      if (student.grade < LAST_GRADE)
        return "The roster says that this student has graduated. No exit is recorded.";
      return `This student's last test was in ${spring}, the last grade, so they are taken to have graduated. No exit is recorded.`;
    case "left":
      if (hasRoster)
        return `This student is not enrolled on this year's roster. Their last test was in ${spring}, with no exit recorded.`;
      return `This student's last test was in ${spring}, with no exit recorded. They may have moved away, or gone on to a grade that the file does not cover.`;
    default:
      return student.forecast?.reason ?? noForecasts ?? "The file does not hold enough to forecast from.";
  }
}
