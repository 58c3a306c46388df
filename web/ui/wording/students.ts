import type { StudentForecast } from "../../analysis/forecast/results.ts";
import type { DomainResult } from "../../analysis/rules/results.ts";
import { domainToWorkOn } from "../../analysis/students/domain-to-work-on.ts";
import { isEvenChance } from "../../analysis/students/screen-list.ts";
import { NO_TEST_YET, type StudentSummary } from "../../analysis/students/student-table.ts";
import { gradeLabel } from "../../cohort/cohort.ts";

interface Spring {
  grade: number;
  year: number | null;
}

export const SCORE_STATES: Record<DomainResult["state"], { mark: string; words: string }> = {
  // A scored domain needs words only where its level is unknown.
  scored: { mark: "?", words: "No cut scores" },
  blank: { mark: "–", words: "No score" },
  exempt: { mark: "E", words: "Exempt" },
  notAttempted: { mark: "N", words: "Not attempted" },
};

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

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

export function springName({ grade, year }: Spring): string {
  return year === null ? gradeName(grade) : `${gradeName(grade)} (spring ${year})`;
}

export function shortSpringName({ grade, year }: Spring): string {
  return capitalised(year === null ? gradeName(grade) : `${gradeName(grade)}, ${year}`);
}

/** A file without years has only "year 1", "year 2" and so on. */
export function plannedSpringName(lastYear: number | null, yearsAhead: number): string {
  return lastYear === null ? `year ${yearsAhead}` : `spring ${lastYear + yearsAhead}`;
}

/** For a student whose last test is not of the newest spring, so that their forecast starts in another year than others'. */
export function offCalendarSentence(
  { standing, year }: StudentSummary,
  lastYear: number | null,
): string | null {
  if (year === null || lastYear === null) return null;
  if (standing === "awaiting")
    return `This student's results for spring ${lastYear} are not in yet. Everything here goes by the test of spring ${year}, so "next spring" is spring ${year + 1}.`;
  if (standing === "current" && year < lastYear)
    return `This student is on this year's roster, and was last tested in spring ${year}. Everything here goes by that test.`;
  return year > lastYear
    ? `This student's last test is dated spring ${year}, and the files cover no spring after ${lastYear}. Check that year in your file.`
    : null;
}

export function likelySentence({ years, likelyIndex }: StudentForecast): string {
  if (likelyIndex !== null)
    return `Exit is more likely than not by the end of ${springName(years[likelyIndex])}.`;
  const last = years[years.length - 1];
  return `${isEvenChance(last.exitBy.estimate) ? "About half of" : "Most"} students with scores like these are still English learners after ${springName(last)}, which is as far as the forecast reaches.`;
}

export function hasForecast(
  student: StudentSummary,
): student is StudentSummary & { forecast: StudentForecast } {
  return student.forecast !== null && student.forecast.years.length > 0;
}

/** Names the domain to work on, and explains any other that the forecast puts lower. */
export function domainSentence(student: StudentSummary): string | null {
  const focus = domainToWorkOn(student);
  if (!focus || !hasForecast(student)) return null;
  const { inTheWay, years } = student.forecast;
  const named = `The domain to work on is ${focus}`;
  if (inTheWay === focus || !inTheWay)
    return `${named}: it is the most likely to fall short in ${springName(years[0])}.`;
  return `${named}, which is under level 4. ${capitalised(inTheWay)} is strong now, but going by all of this student's tests it may not stay so in ${springName(years[0])}.`;
}

export function whyNoForecast(student: StudentSummary, nobodyHasOne: string | null): string {
  if (student.tests === 0) return NO_TEST_YET;
  const spring = springName(student);
  switch (student.standing) {
    case "exited":
      return `This student exited in ${spring}.`;
    case "metRule":
      return `This student met the exit rule in ${spring}. The school decides on exit, and the files do not say whether it has.`;
    case "metRuleEarlier":
      return `This student met the exit rule in ${spring}, and has no later test. The files do not say whether they were exited.`;
    case "graduated":
      return `This student's last test was in ${spring}, the last grade, so they are taken to have graduated. No exit is recorded.`;
    case "left":
      return `This student's last test was in ${spring}, with no exit recorded. They may have moved away, or gone on to a grade that the file does not cover.`;
    default:
      return student.forecast?.reason ?? nobodyHasOne ?? "The file does not hold enough to forecast from.";
  }
}
