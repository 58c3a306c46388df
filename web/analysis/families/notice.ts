// What one family is told, in its language. The printed page and the mail merge are both made from this.

import { orNull } from "../../base/arrays.ts";
import { nearestFive } from "../../base/wording.ts";
import { type Cohort, DOMAINS } from "../../cohort/cohort.ts";
import { hasReachedExit, isEnrolled } from "../../cohort/enrollment.ts";
import { hasAnnualResult } from "../../cohort/other-results.ts";
import { lastRowsOf } from "../../cohort/students.ts";
import { INTERPOLATED } from "../../standards/cuts.ts";
import { type KindName, kindOf } from "../../standards/kinds.ts";
import { levelText } from "../../standards/ladders.ts";
import { NOT_DETERMINED } from "../../standards/standard.ts";
import { levelsOf, type ScoreName } from "../../standards/test-definition.ts";
import type { Report } from "../planning/results.ts";
import type { DomainResult, Status } from "../rules/results.ts";
import { type StudentSummary, studentAt } from "../students/student-table.ts";
import { HALF_LEVELS } from "../targets/rules.ts";
import type { FamilyChoices } from "./batch.ts";
import type { HomeLanguages } from "./home-language.ts";
import type { Wording } from "./languages.ts";
import { changePhrase, type PhraseKey, type Say, sayingIn } from "./phrases.ts";

/** What the pages need beside the report, with an entry per student. */
export interface FamilyColumns {
  secondScore: Float64Array | null;
  /** 1 where the files themselves give the latest levels. */
  hasReportedLevels: Uint8Array;
}

export interface Families {
  report: Report;
  columns: FamilyColumns;
  homeLanguages: HomeLanguages;
  choices: FamilyChoices;
  district: { name: string; contact: string };
}

export interface DomainNotice {
  name: string;
  level: number | null;
  highest: number;
  text: string;
  change: string | null;
}

/** A text is null where there is nothing to say. */
export interface Notice {
  student: StudentSummary;
  /** That the student is simulated, or the rule only supposed. */
  warnings: string[];
  testedIn: string | null;
  overallLevel: string | null;
  result: string;
  change: string | null;
  /** None, or one for each of `DOMAINS`. */
  domains: DomainNotice[];
  caveat: string | null;
  goal: string | null;
  goalCaveat: string | null;
  requirement: string | null;
  focus: string | null;
  outlook: { chance: number; text: string; caveat: string } | null;
}

const STATUSES: Record<Status, PhraseKey> = {
  Emerging: "emerging",
  Progressing: "progressing",
  Proficient: "proficient",
  "Not determined": "not_determined",
};
const WITHOUT_LEVEL: Record<DomainResult["state"], PhraseKey> = {
  scored: "level_unknown",
  blank: "no_score",
  exempt: "exempt",
  notAttempted: "not_attempted",
};
const PROFILE_LEVELS = { highest: 5 };
/** A band's name means nothing to a family, so each is told as the levels that it takes. */
const BAND_GOALS: Record<string, [PhraseKey, level?: number]> = {
  P1: ["goal_one_part"],
  P2: ["goal_every_and_one"],
  P3: ["goal_every_part", 3],
  Proficient: ["goal_every_part", 4],
  "Up in 2 domains": ["goal_two_parts"],
};

export function familyColumnsOf(cohort: Cohort): FamilyColumns {
  const rows = lastRowsOf(cohort);
  const { scores } = cohort;
  const judged = scores.length === 2 ? [scores[0]] : scores;
  return {
    secondScore: scores.length === 2 ? Float64Array.from(rows, (row) => scores[1].values[row]) : null,
    hasReportedLevels: Uint8Array.from(rows, (row) =>
      Number(judged.every(({ values, levels }) => Number.isNaN(values[row]) || Number(levels?.[row]) > 0)),
    ),
  };
}

const together = (...sentences: (string | false | null)[]): string => sentences.filter(Boolean).join(" ");

function hasEstimatedCuts({ cutSources }: Report): boolean {
  return cutSources.some((source) => /estimated/i.test(source) || source.includes(INTERPOLATED));
}

function springPhrase(say: Say, { grade, year }: { grade: number; year: number | null }): string {
  const named = grade === 0 ? say("kindergarten") : say("grade", { grade });
  return year === null ? named : say("grade_and_spring", { grade: named, year });
}

/** Across a reset there is no up or down, only the two levels as they were reported. */
function changeOf(report: Report, student: StudentSummary, of: ScoreName, say: Say): string | null {
  const { level = null, levelBefore = null, change = null } = student.measures[of] ?? {};
  if (change !== null) return changePhrase(change, say);
  if (level === null || levelBefore === null) return null;
  return (
    say(of === "score" ? "levels_reset" : "level_before", {
      level: levelText(report.test, levelBefore, of),
    }) || null
  );
}

function domainsOf(report: Report, student: StudentSummary, say: Say): DomainNotice[] {
  if (!DOMAINS.every((domain) => student.measures[domain])) return [];
  return DOMAINS.map((domain) => {
    const { level = null, state = "blank" } = student.measures[domain] ?? {};
    const { highest } = levelsOf(report.test, domain) ?? PROFILE_LEVELS;
    return {
      name: say(domain),
      level,
      highest,
      text:
        level === null
          ? say(WITHOUT_LEVEL[state])
          : say("level", { level: levelText(report.test, level, domain), highest }),
      change: changeOf(report, student, domain, say),
    };
  });
}

function overallResultOf(report: Report, { rating, measures }: StudentSummary, say: Say): string {
  const { level = rating, score = null } = measures.score ?? {};
  if (level !== null && report.test.levels)
    return say("overall_level", {
      level: levelText(report.test, level),
      highest: report.test.levels.highest,
    });
  return score === null ? say("not_determined") : say("score", { score });
}

/** A cut that was estimated, or that is only supposed, is never given as the requirement. */
function overallExitOf(report: Report, { measures }: StudentSummary, say: Say): string | false {
  const { goalLevel = null, goalCut = null } = measures.score ?? {};
  const isKnown = goalCut !== null && report.whatIf === null && !hasEstimatedCuts(report);
  const main =
    report.test.rule !== null && goalLevel !== null
      ? say("exit_level", { level: levelText(report.test, goalLevel) })
      : isKnown && say("exit_score", { score: Math.ceil(goalCut) });
  return !!main && together(main, report.test.hasFurtherConditions && say("exit_parts_too"));
}

/** The result of a student who has a test, and what exit takes, which is false where that is unknown. */
const TELLINGS: Record<KindName, { result: typeof overallResultOf; exit: typeof overallExitOf }> = {
  overall: { result: overallResultOf, exit: overallExitOf },
  profile: {
    result: (_, { status }, say) => say(STATUSES[status ?? NOT_DETERMINED]),
    exit: (_, { tests }, say) => tests > 0 && say("exit_domains"),
  },
  rating: {
    result: overallResultOf,
    exit: ({ students }, _, say) => say("exit_level", { level: students.ratings.length }),
  },
};

const tellingFor = ({ test }: Report) => TELLINGS[kindOf(test).name];

function resultOf(report: Report, student: StudentSummary, say: Say): string {
  const { tests, otherResults } = student;
  if (tests === 0) {
    const { test = "", level = null } = otherResults.at(-1) ?? {};
    return together(
      !hasAnnualResult(otherResults) && say("not_tested"),
      level !== null && say("other_test", { test, level }),
    );
  }
  return tellingFor(report).result(report, student, say);
}

function requirementOf({ report, columns }: Families, student: StudentSummary, say: Say): string | null {
  if (hasReachedExit(student.standing)) return say("exited");
  if (!isEnrolled(student.standing)) return null;
  // One who is excused from a part will have no overall level to reach, and the state has its own way.
  if (student.estimate?.without.some((domain) => student.measures[domain]?.state !== "notAttempted"))
    return say("exit_unknown");
  const second = (columns.secondScore || report.students.secondTest) && say("exit_second_too");
  const main = tellingFor(report).exit(report, student, say);
  return main === false ? say("exit_unknown") : together(main, second);
}

function goalOf(report: Report, { target, rating, measures }: StudentSummary, say: Say): string | null {
  // Steps toward an exit level that is only supposed are no child's goal.
  if (!target || (report.whatIf !== null && report.composite === null)) return null;
  const { level, score } = target;
  if (typeof level === "number") {
    const isReached = (measures.score?.comingLevel ?? rating ?? 0) >= level;
    return say(isReached ? "goal_level_again" : "goal_level", { level: levelText(report.test, level) });
  }
  if (level === null) return score === null ? null : say("goal_score", { score });
  if (HALF_LEVELS.includes(level))
    return say(level.endsWith("H") ? "goal_upper_half" : "goal_level", { level: level[0] });
  const [key, every = ""] = BAND_GOALS[level] ?? [];
  return key ? say(key, { level: every }) : null;
}

/** A goal that may not be the state's is given only with the words that say so. */
function goalWithCaveat(
  report: Report,
  student: StudentSummary,
  say: Say,
): Pick<Notice, "goal" | "goalCaveat"> {
  const goal = isEnrolled(student.standing) && goalOf(report, student, say);
  const isUnsure = student.target?.isFirstLevelUnknown === true;
  if (!goal || (isUnsure && !say("goal_unsure"))) return { goal: null, goalCaveat: null };
  const level = student.comingReset && student.measures.score?.comingLevel;
  const caveat = together(
    !!level && say("levels_ahead", { level: levelText(report.test, level) }),
    isUnsure && say("goal_unsure"),
  );
  return { goal, goalCaveat: caveat || null };
}

export function amountPhrase(say: Say, chance: number): string {
  const count = nearestFive(chance);
  return count < 5 ? say("few") : count > 95 ? say("most") : say("about", { count });
}

/** The first spring by which exit is more likely than not, else the furthest. Next spring alone would often discourage. */
function outlookOf(report: Report, { forecast, tests }: StudentSummary, say: Say): Notice["outlook"] {
  const spring = forecast?.years.at(forecast.likelyIndex ?? -1);
  if (!spring) return null;
  const chance = spring.exitBy.estimate;
  return {
    chance,
    text: say("outlook", { amount: amountPhrase(say, chance), when: springPhrase(say, spring) }),
    caveat: together(
      say("uncertain"),
      report.usesPublishedGrowth && say("from_six_states"),
      tests === 1 && say("one_test"),
    ),
  };
}

/** `index` is an entry of the report's students. */
export function noticeOf(families: Families, index: number, { phrases }: Wording): Notice {
  const { report, columns, choices } = families;
  const say = sayingIn(phrases);
  const student = studentAt(report.students, index);
  const { level = student.rating } = student.measures.score ?? {};
  const domains = domainsOf(report, student, say);
  const secondScore = orNull(columns.secondScore?.[index] ?? Number.NaN);
  const hasLevels = level !== null || domains.some((domain) => domain.level !== null);
  const focus = student.toWorkOn;
  const estimatedLevel = student.estimate?.level;
  const estimated =
    !!estimatedLevel && say("overall_estimated", { level: levelText(report.test, estimatedLevel) });
  // What starts from an estimate is given only with the words that say so.
  const isUnexplained = student.estimate !== null && !estimated;
  return {
    student,
    warnings: [...(report.simulated ? [say("simulated")] : []), ...(report.whatIf ? [say("what_if")] : [])],
    testedIn: student.tests === 0 ? null : springPhrase(say, student),
    overallLevel: level === null ? null : levelText(report.test, level),
    result: together(
      resultOf(report, student, say),
      estimated,
      secondScore !== null && say("second_score", { score: secondScore }),
    ),
    change: changeOf(report, student, "score", say),
    domains,
    caveat:
      hasLevels && !columns.hasReportedLevels[index] && hasEstimatedCuts(report)
        ? say("level_estimated")
        : null,
    ...(isUnexplained ? { goal: null, goalCaveat: null } : goalWithCaveat(report, student, say)),
    requirement: requirementOf(families, student, say),
    focus: focus ? say("focus", { part: say(focus).toLowerCase() }) : null,
    outlook: choices.leavesForecastOff || isUnexplained ? null : outlookOf(report, student, say),
  };
}
