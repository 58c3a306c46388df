// The one table of a student's fields. The screen, paper, workbooks, CSV and JSON all draw on it, each in its own way.

import { indices } from "../../base/arrays.ts";
import { capitalised, nearestFive } from "../../base/wording.ts";
import { DOMAINS, gradeLabel, PARTS, type Part } from "../../cohort/cohort.ts";
import { isEnrolled, type Standing } from "../../cohort/enrollment.ts";
import { hasAnnualResult, type OtherResult } from "../../cohort/other-results.ts";
import { type KindName, kindOf } from "../../standards/kinds.ts";
import { levelsOf, type ScoreName } from "../../standards/test-definition.ts";
import { MAX_YEARS } from "../design/options.ts";
import type { StudentForecast } from "../forecast/results.ts";
import { longTermOutlook, longTermYearsIn } from "./long-term.ts";
import type { MeasureResult } from "./measure-results.ts";
import { notesOn, standingWords, whyNoTarget } from "./notes.ts";
import { resultWords } from "./other-tests.ts";
import type { StudentReport } from "./results.ts";
import type { StudentSummary } from "./student-table.ts";

export type Value = string | number | boolean | null;

export interface Field {
  /** For people. A field that has one is on a workbook's first sheet. */
  heading?: string;
  /** How a value is written. Without it, as it stands. */
  look?: "words" | "name" | "grade" | "tenths" | "chance";
  value(student: StudentSummary): Value | undefined;
  /** What people are shown where there is no value. */
  mark?(student: StudentSummary): string | undefined;
  /** It says in other words what the CSV already has, and is left out of that. */
  forPeople?: true;
}

/** By the name of the CSV's column, and in its order. A field that these files cannot have is missing. */
export type Fields = Record<string, Field>;

type Entries = Record<string, Field | false>;

const STANDING_CELLS: Record<Standing, { broad: "current" | "exited" | "left"; exact: string }> = {
  current: { broad: "current", exact: "current" },
  awaiting: { broad: "current", exact: "awaiting_results" },
  metRule: { broad: "exited", exact: "met_rule" },
  metRuleEarlier: { broad: "exited", exact: "met_rule_earlier" },
  exited: { broad: "exited", exact: "exited" },
  graduated: { broad: "left", exact: "graduated" },
  left: { broad: "left", exact: "left" },
};

/** As results files have them. */
export const STATE_CODES = { scored: null, blank: null, exempt: "E", notAttempted: "N" };

/** In place of a level. A scored domain lacks one only where its cuts are unknown. */
const STATE_MARKS = { ...STATE_CODES, scored: "?", blank: "–" };

/** A chance that is shown as 50 is neither likely nor unlikely. */
export const isEvenChance = (chance: number): boolean => nearestFive(chance) === 50;

/** The spring by which exit is more likely than not. */
function likelySpring({ years, likelyIndex }: StudentForecast): string {
  const { grade, year, exitBy } = years[likelyIndex ?? years.length - 1];
  if (likelyIndex !== null) return `Grade ${gradeLabel(grade)}${year === null ? "" : `, ${year}`}`;
  return `${isEvenChance(exitBy.estimate) ? "About half by" : "Not by"} grade ${gradeLabel(grade)}`;
}

export function measureTitle(name: ScoreName): string {
  if (name === "score") return "Overall";
  return name === "oral" || name === "written" ? `${capitalised(name)} language` : capitalised(name);
}

const of =
  (name: ScoreName, fact: keyof MeasureResult): Field["value"] =>
  ({ measures }) =>
    measures[name]?.[fact];

const levelLook = ({ test }: StudentReport, name: ScoreName): Field["look"] =>
  levelsOf(test, name)?.step === 0.1 ? "tenths" : undefined;

function partFields(report: StudentReport, part: Part): Entries {
  const domain = kindOf(report.test).domains.find((one) => one === part);
  const look = levelLook(report, part);
  return {
    [part]: {
      value: ({ measures }) => measures[part]?.score ?? STATE_CODES[measures[part]?.state ?? "blank"],
    },
    [`${part}_level`]: {
      heading: measureTitle(part),
      look,
      value: of(part, "level"),
      mark: ({ measures }) => measures[part] && STATE_MARKS[measures[part].state],
    },
    [`${part}_level_change`]: { look, value: of(part, "change") },
    [`${part}_points_needed`]: { value: of(part, "pointsNeeded") },
    [`${part}_gain_expected`]: domain !== undefined && {
      value: ({ forecast }) => forecast?.domains?.[domain]?.expectedGain,
    },
    [`${part}_chance`]: domain !== undefined && {
      look: "chance",
      value: ({ forecast }) => forecast?.domains?.[domain]?.chance,
    },
  };
}

function partsFields(report: StudentReport): Entries {
  const { measures } = report.students;
  return {
    ...Object.assign({}, ...PARTS.filter((part) => measures[part]).map((part) => partFields(report, part))),
    in_the_way: DOMAINS.every((domain) => measures[domain]) && {
      heading: "To work on",
      look: "name",
      value: ({ toWorkOn }: StudentSummary) => toWorkOn,
    },
  };
}

/** `level` is for a status that is the overall level too. */
function profileFields(report: StudentReport, status: string, level: Field | false): Entries {
  return {
    profile: {
      heading: "Levels (L S R W)",
      forPeople: true,
      value: ({ measures }) =>
        DOMAINS.flatMap((domain) =>
          measures[domain] ? (measures[domain].level ?? STATE_MARKS[measures[domain].state]) : [],
        ).join(" ") || null,
    },
    level,
    status: { heading: capitalised(status), look: "name", value: (student) => student.status },
    ...partsFields(report),
  };
}

function overallFields(report: StudentReport): Entries {
  const { test, students, noForecasts } = report;
  const next = (end: "estimate" | "low" | "high"): Field | false =>
    noForecasts === null && { value: ({ forecast }) => forecast?.nextScore?.[end] };
  return {
    level: {
      heading: test.hasLevels ? "Level" : undefined,
      look: levelLook(report, "score"),
      value: of("score", "level"),
    },
    next_cut: { value: of("score", "goalCut") },
    points_needed: {
      heading: students.measures.score?.goalCut.some(Number.isFinite) ? "Points needed" : undefined,
      value: ({ measures, standing }) => (isEnrolled(standing) ? measures.score?.pointsNeeded : null),
    },
    ...partsFields(report),
    staff_decide: { value: ({ isForStaff, tests }) => (tests > 0 ? isForStaff : null) },
    next_score: next("estimate"),
    next_score_low: next("low"),
    next_score_high: next("high"),
  };
}

/** The columns that hold a test's result: those before the forecast's, and those after them. */
type ResultFields = { before: Entries; after?: Entries; targetScoreHeading?: string };

const RESULT_FIELDS: Record<KindName, (report: StudentReport) => ResultFields> = {
  overall: (report) => ({
    before: {
      score: { heading: report.test.hasLevels ? "Score" : "Latest score", value: ({ score }) => score },
      level_change: {
        heading: report.test.hasLevels ? "Change" : undefined,
        look: levelLook(report, "score"),
        value: of("score", "change"),
      },
    },
    after: overallFields(report),
    targetScoreHeading: "Target score",
  }),
  profile: (report) => ({ before: profileFields(report, "status", false) }),
  rating: (report) => ({
    before: profileFields(report, `${report.test.rating}`, {
      heading: "Level",
      value: ({ rating }) => rating,
    }),
  }),
};

/** For a scale or levels that have changed, or are about to. */
function restatedFields(report: StudentReport): Entries {
  const { students } = report;
  const overall = students.measures.score;
  const look = levelLook(report, "score");
  const wasReset = students.wasReset.includes(1);
  return {
    level_before: wasReset && { heading: "Level the year before", look, value: of("score", "levelBefore") },
    level_change_restated: wasReset && { look, value: of("score", "restatedChange") },
    coming_level: report.test.hasLevels &&
      students.comingReset.some((spring) => spring > 0) && {
        heading: "Level on the new standard",
        look,
        value: ({ comingReset, measures }) => comingReset && measures.score?.comingLevel,
      },
    coming_score: !!overall?.score.some((score, at) => Math.abs(score - overall.comingScore[at]) > 0) && {
      heading: "Score on the new scale",
      value: ({ measures: { score } }) => (score?.comingScore === score?.score ? null : score?.comingScore),
    },
  };
}

function forecastFields(): Entries {
  const springs = indices(MAX_YEARS).map((ahead): Entries => {
    const spring = ({ forecast }: StudentSummary) => forecast?.years[ahead];
    return {
      [`exit_by_${ahead + 1}`]: {
        heading: ahead === 0 ? "Chance of exit next spring" : undefined,
        look: "chance",
        value: (student) => spring(student)?.exitBy.estimate,
      },
      [`low_${ahead + 1}`]: { value: (student) => spring(student)?.exitBy.low },
      [`high_${ahead + 1}`]: { value: (student) => spring(student)?.exitBy.high },
      [`meets_rule_by_${ahead + 1}`]: { value: (student) => spring(student)?.meetsRuleBy },
    };
  });
  return {
    ...Object.assign({}, ...springs),
    likely_by: {
      heading: "Likely to exit by",
      look: "words",
      forPeople: true,
      value: ({ forecast }: StudentSummary) => (forecast?.years.length ? likelySpring(forecast) : null),
    },
    likely_years_ahead: {
      value: ({ forecast }: StudentSummary) =>
        typeof forecast?.likelyIndex === "number" ? forecast.likelyIndex + 1 : null,
    },
    no_forecast_reason: { value: ({ forecast }: StudentSummary) => forecast?.reason },
  };
}

function targetFields(report: StudentReport, scoreHeading?: string): Entries {
  const { targets } = report.students;
  if (!targets) return {};
  return {
    target_level: {
      heading: "Target",
      look: levelLook(report, "score"),
      value: ({ target }) => target?.level,
    },
    target_score: { heading: scoreHeading, value: ({ target }) => target?.score },
    target_chance: {
      heading: targets.chance ? "Chance of meeting it" : undefined,
      look: "chance",
      value: ({ target }) => target?.chance,
    },
    met_last_target: { heading: "Met last year's", value: ({ target }) => target?.metLast },
    first_level_unknown: { value: ({ target }) => target?.isFirstLevelUnknown },
  };
}

/** The latest result of a test that is not modeled, and then all of them in words. */
function otherTestFields(): Entries {
  const latest = (read: (result: OtherResult) => Value): Field => ({
    value: ({ otherResults }) => otherResults.slice(-1).map(read)[0],
  });
  return {
    other_test: latest(({ test }) => test),
    other_year: latest(({ spring }) => spring),
    other_level: latest(({ level }) => level),
    other_score: latest(({ score }) => score),
    ...Object.fromEntries(
      DOMAINS.map((domain, at) => [`other_${domain}_level`, latest(({ domainLevels }) => domainLevels[at])]),
    ),
    other_results: {
      heading: "Other tests",
      look: "words",
      value: ({ otherResults }) => otherResults.map(resultWords).join("; ") || null,
    },
  };
}

function estimateFields(report: StudentReport): Entries {
  return {
    estimated_level: {
      heading: "Estimated level",
      look: levelLook(report, "score"),
      value: ({ estimate }) => estimate?.level,
    },
    estimated_score: { value: ({ estimate }) => estimate?.score },
    estimated_score_error: { value: ({ estimate }) => estimate?.error },
    estimated_without: { value: ({ estimate }) => estimate?.without.join(" ") },
  };
}

/** Programs may rely on the places of columns, so a new field goes last. */
export function fieldsOf(report: StudentReport, longTermYears = longTermYearsIn(report.state)): Fields {
  const { students, test, noForecasts, simulated, basis } = report;
  const { before, after, targetScoreHeading } = RESULT_FIELDS[kindOf(test).name](report);
  const longTerm = ({ standing, entry }: StudentSummary): Value => {
    const outlook = isEnrolled(standing) ? longTermOutlook(students, entry, longTermYears) : null;
    return outlook === "already" ? 1 : outlook === "beyond" ? null : outlook;
  };
  const entries: Entries = {
    shown_as: { heading: "Student", look: "words", forPeople: true, value: ({ name, id }) => name ?? id },
    student: { heading: students.names ? "ID" : undefined, value: ({ id }) => id },
    name: { value: ({ name }) => name },
    teacher: students.columns.some(({ isTeacher }) => isTeacher) && {
      heading: "Teacher",
      look: "words",
      forPeople: true,
      value: ({ teacher }) => teacher,
    },
    school: {
      heading: students.schools.length > 0 ? "School" : undefined,
      look: "words",
      value: ({ school }) => school,
    },
    grade: { heading: "Grade", look: "grade", value: ({ gradeNow }) => gradeNow },
    year: { value: ({ year }) => year },
    standing: { value: ({ standing }) => STANDING_CELLS[standing].broad },
    tests: { value: ({ tests }) => tests },
    years_classified: { value: ({ yearsClassified }) => yearsClassified },
    ...before,
    ...(noForecasts === null ? forecastFields() : {}),
    [`still_classified_after_${longTermYears}_years`]: { look: "chance", value: longTerm },
    simulated: { value: () => simulated },
    enrollment: {
      value: ({ standing, tests, otherResults }) =>
        tests > 0 || hasAnnualResult(otherResults) ? STANDING_CELLS[standing].exact : "no_test_yet",
    },
    years_at_least: { value: ({ yearsAtLeast }) => yearsAtLeast },
    test: { value: () => test.name || null },
    ...after,
    ...targetFields(report, targetScoreHeading),
    ...restatedFields(report),
    note: {
      heading: "Note",
      look: "words",
      value: (student) =>
        [
          simulated && "Simulated",
          standingWords(student, report),
          ...notesOn(student, report).map(({ brief }) => brief),
        ]
          .filter(Boolean)
          .join(". ") || null,
    },
    chances_rest_on: basis !== null && {
      heading: "The chances rest on",
      look: "words",
      value: ({ forecast }) => (forecast?.years.length ? basis : null),
    },
    ...(students.otherResults.size > 0 ? otherTestFields() : {}),
    ...(students.estimates.size > 0 ? estimateFields(report) : {}),
    exit_check: students.secondTest !== null && { value: ({ exitCheck }) => exitCheck?.verdict },
    passed_second_test: students.secondTest !== null && {
      heading: `Passed ${students.secondTest.name}`,
      value: ({ exitCheck }) => exitCheck?.passedSecond,
    },
  };
  return Object.fromEntries(Object.entries(entries).flatMap(([key, field]) => (field ? [[key, field]] : [])));
}

/** The `targets` command's choice of them, whose year and grade are those of the next test. */
export function targetListFieldsOf(report: StudentReport): Fields {
  const all = { ...fieldsOf(report), ...estimateFields(report) } as Fields;
  return {
    student: all.student,
    year: { value: ({ next }) => next.year },
    grade: { look: "grade", value: ({ next }) => next.grade },
    target_level: all.target_level,
    target_score: all.target_score,
    chance: all.target_chance,
    met_last: all.met_last_target,
    reason: { value: (student) => whyNoTarget(student, report) },
    name: all.name,
    school: all.school,
    simulated: all.simulated,
    first_level_unknown: all.first_level_unknown,
    estimated_level: all.estimated_level,
  };
}
