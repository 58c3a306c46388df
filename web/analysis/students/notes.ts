// What must be said of a child beside their figures. An entry here shows on the list, the page, paper and in exports.

import { capitalised, listed } from "../../base/wording.ts";
import { isEnrolled, STANDING_NAMES } from "../../cohort/enrollment.ts";
import { hasAnnualResult } from "../../cohort/other-results.ts";
import { levelText } from "../../standards/ladders.ts";
import { monitoringYearOf } from "./lists.ts";
import { resultWords } from "./other-tests.ts";
import type { StudentReport } from "./results.ts";
import type { StudentSummary } from "./student-table.ts";

export interface Note {
  /** The figure that it bears on. The list shows it there, and leaves out one that has no place. */
  beside?: "level" | "target" | "exit";
  /** For a note that many share: on the list it takes the place of the words, which go under the table. */
  mark?: string;
  /** For a table. */
  brief: string;
  sentence: string;
}

const NOTES: ((student: StudentSummary, report: StudentReport) => Note | false)[] = [
  ({ standing, year }, { lastYear }) =>
    standing === "awaiting" && {
      beside: "exit",
      brief: `Awaiting ${lastYear}'s results`,
      sentence: `Results for spring ${lastYear} are not in yet. Everything here goes by the test of spring ${year}, so "next spring" is spring ${Number(year) + 1}.`,
    },
  ({ standing, year }, { lastYear }) =>
    standing === "current" &&
    year !== null &&
    year !== lastYear && {
      beside: "level",
      brief: `Last tested in ${year}`,
      sentence:
        year < Number(lastYear)
          ? `This student was last tested in spring ${year}. Everything here goes by that test.`
          : `The last test is dated spring ${year}, and the files cover no spring after ${lastYear}. Check that year in your file.`,
    },
  ({ estimate, standing }, { test }) => {
    if (!estimate) return false;
    const { score, error, level, without } = estimate;
    const about = level === null ? `score ${score}` : `level ${levelText(test, level)}`;
    const lacking = without.length > 0 ? `, without ${listed(without)}` : "";
    return {
      beside: "level",
      brief: `Estimated ${about}${lacking}`,
      sentence: `There is no overall result${lacking}. The other domains suggest ${level === null ? "" : `${about}, or `}a score of ${score} give or take ${Math.max(1, error)}.${isEnrolled(standing) ? " Any forecast starts from that estimate. It cannot decide an exit: your state has its own rule for that." : ""}`,
    };
  },
  ({ wasReset, tests, year }) =>
    wasReset &&
    tests > 1 && {
      brief: `Levels were reset in ${year}`,
      sentence: `The levels were reset in spring ${year}, so earlier ones cannot be compared with these.`,
    },
  ({ exitCheck }, { students: { secondTest } }) => {
    if (!exitCheck || !secondTest) return false;
    const { verdict, passedSecond, words } = exitCheck;
    const result = passedSecond === null ? "has no result on" : passedSecond ? "passed" : "did not pass";
    return {
      // Most students are still short in English, which the list shows by itself.
      beside: verdict === "lacks_english" || verdict === "lacks_both" ? undefined : "exit",
      brief: words,
      sentence: `${words}. This student ${result} ${secondTest.name} in the spring of the latest test.`,
    };
  },
  ({ isForStaff, exitCheck }) =>
    isForStaff &&
    !exitCheck && {
      beside: "exit",
      brief: "Staff may exit",
      sentence: "At this level, staff may decide on exit.",
    },
  ({ measures, standing }) => {
    const short = Object.entries(measures).flatMap(([name, { isShort }]) => (isShort ? name : []));
    const words = capitalised(`${listed(short)} ${short.length > 1 ? "are" : "is"} short`);
    return (
      isEnrolled(standing) &&
      measures.score?.isShort === false &&
      short.length > 0 && {
        beside: "exit",
        brief: words,
        sentence: `${words} of what the exit rule asks, though the overall level is not.`,
      }
    );
  },
  ({ forecast }) =>
    forecast?.ifStillClassified === true &&
    forecast.years.length > 0 && {
      brief: "If still classified",
      sentence: "The files do not say whether this student has exited. The forecast holds if not.",
    },
  ({ forecast, measures }, { students }) =>
    !!forecast?.years.length &&
    students.judged.some((name) => measures[name]?.state === "scored" && measures[name].score === null) && {
      brief: "From levels alone",
      sentence: "No scale score was given, so the forecast starts from the middle of the level.",
    },
  ({ forecast, tests }) =>
    tests === 1 &&
    !!forecast?.years.length && {
      brief: "One test",
      sentence: "This rests on one test, so the next may change it a good deal.",
    },
  ({ target }) =>
    target?.isFirstLevelUnknown === true && {
      beside: "target",
      mark: "*",
      brief: "First level unknown",
      sentence: "The first level is unknown, so the state's target may differ.",
    },
];

export function notesOn(student: StudentSummary, report: StudentReport): Note[] {
  return NOTES.flatMap((note) => note(student, report) || []);
}

/** What there is to say of anyone but a current student with a test. */
export function standingWords(student: StudentSummary, report: StudentReport): string | null {
  if (student.tests === 0) {
    const latest = student.otherResults.slice(-1).map(resultWords);
    return (hasAnnualResult(student.otherResults) ? latest : ["No test yet", ...latest]).join(". ");
  }
  if (isEnrolled(student.standing)) return null;
  const year = monitoringYearOf(report, student.entry);
  return STANDING_NAMES[student.standing] + (year === null ? "" : `, monitoring year ${year}`);
}

export function whyNoTarget(student: StudentSummary, report: StudentReport): string | null {
  return student.target?.reason ?? standingWords(student, report);
}
