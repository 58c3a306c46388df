// The columns of the list of students, which the screen, the printed list and the first sheet for Excel all have.

import { sequenceOf } from "../../base/sequence.ts";
import { DOMAINS, gradeLabel } from "../../cohort/cohort.ts";
import { isEnrolled, STANDING_NAMES } from "../../cohort/enrollment.ts";
import { textIn } from "../../cohort/student-columns.ts";
import type { Cell, ColumnLook, NamedTable } from "../../io/formats/write-csv.ts";
import type { StudentForecast } from "../forecast/results.ts";
import { domainToWorkOn } from "./domain-to-work-on.ts";
import { monitoringYearOf } from "./lists.ts";
import type { StudentReport } from "./results.ts";
import { type StudentSummary, studentAt } from "./student-table.ts";

export const HEADINGS = {
  name: "Student",
  teacher: "Teacher",
  school: "School",
  grade: "Grade",
  score: "Latest score",
  level: "Level",
  status: "Levels (L S R W)",
  points: "Points needed",
  target: "Target",
  targetChance: "Chance of meeting it",
  furthest: "To work on",
  chance: "Chance of exit next spring",
  likely: "Likely to exit by",
} as const;
export type ListColumn = keyof typeof HEADINGS;

export function listColumnsOf({ students, test, hasDomains, noForecasts }: StudentReport): ListColumn[] {
  const { targets, results } = students;
  const columns: (ListColumn | false | undefined)[] = [
    "name",
    students.columns.some(({ isTeacher }) => isTeacher) && "teacher",
    students.schools.length > 0 && "school",
    "grade",
    hasDomains ? "status" : test.hasLevels ? "level" : "score",
    targets
      ? "target"
      : test.hasLevels && results?.overall.pointsNeeded.some((points) => points >= 0) && "points",
    !!targets?.chance && "targetChance",
    (hasDomains || DOMAINS.every((domain) => test.parts.includes(domain))) && "furthest",
    noForecasts === null && "chance",
    noForecasts === null && "likely",
  ];
  return columns.filter((column) => !!column) as ListColumn[];
}

/** A chance that is shown as 50 is neither likely nor unlikely. */
export const isEvenChance = (chance: number): boolean => Math.round(20 * chance) === 10;

/** The spring by which exit is more likely than not, for a table cell. */
export function likelySpring({ years, likelyIndex }: StudentForecast): string {
  const { grade, year, exitBy } = years[likelyIndex ?? years.length - 1];
  if (likelyIndex !== null) return `Grade ${gradeLabel(grade)}${year === null ? "" : `, ${year}`}`;
  return `${isEvenChance(exitBy.estimate) ? "About half by" : "Not by"} grade ${gradeLabel(grade)}`;
}

/** What there is to say of anyone but a current student with a test. */
export function standingWords(report: StudentReport, student: StudentSummary, entry: number): string | null {
  if (student.tests === 0) return "No test yet";
  if (isEnrolled(student.standing)) return null;
  const year = monitoringYearOf(report, entry);
  return STANDING_NAMES[student.standing] + (year === null ? "" : `, monitoring year ${year}`);
}

type Field = [heading: string, look: ColumnLook, cell: (student: StudentSummary) => Cell | undefined];

const WORDS: ColumnLook = { width: 22 };
const SHORT: ColumnLook = { width: 11 };
const CHANCE: ColumnLook = { width: 14, format: "chance" };

/** To the nearest 5, as on screen. The ends keep their digits, and the format shows them as "under 5%" and "over 95%". */
function rounded(chance: number | null | undefined): number | null {
  if (typeof chance !== "number") return null;
  const shown = Math.round(20 * chance) / 20;
  return shown > 0 && shown < 1 ? shown : chance;
}

/** What a cell on screen holds in small print has a column of its own. */
function fieldsOf({ test, students }: StudentReport): Record<ListColumn, Field[]> {
  const level: ColumnLook = { ...SHORT, format: test.levels?.step === 0.1 ? "tenths" : undefined };
  const current =
    (cell: Field[2]): Field[2] =>
    (student) =>
      isEnrolled(student.standing) ? cell(student) : null;
  return {
    name: [
      [HEADINGS.name, { width: students.names ? 28 : 14 }, ({ name, id }) => name ?? id],
      ...(students.names ? [["ID", { width: 14 }, ({ id }) => id] satisfies Field] : []),
    ],
    teacher: [[HEADINGS.teacher, WORDS, ({ teacher }) => teacher]],
    school: [[HEADINGS.school, WORDS, ({ school }) => school]],
    grade: [[HEADINGS.grade, { width: 9 }, ({ gradeNow }) => (gradeNow === 0 ? "K" : gradeNow)]],
    score: [[HEADINGS.score, SHORT, ({ score }) => score]],
    level: [
      [HEADINGS.level, level, ({ results }) => results?.overall.level],
      ["Change", level, ({ results }) => results?.overall.change],
      ["Score", SHORT, ({ score }) => score],
    ],
    status: [
      [
        HEADINGS.status,
        SHORT,
        ({ profile }) => profile && DOMAINS.map((domain) => profile.domains[domain].level ?? "–").join(" "),
      ],
      ["Status", { width: 15 }, ({ profile }) => profile?.status],
    ],
    points: [[HEADINGS.points, SHORT, current(({ results }) => results?.overall.pointsNeeded)]],
    target: [
      [HEADINGS.target, level, ({ target }) => target?.level],
      ...(students.domains ? [] : [["Target score", SHORT, ({ target }) => target?.score] satisfies Field]),
      [
        "Met last year's",
        SHORT,
        ({ target }) => (typeof target?.metLast === "boolean" ? (target.metLast ? "Yes" : "No") : null),
      ],
    ],
    targetChance: [[HEADINGS.targetChance, CHANCE, ({ target }) => rounded(target?.chance)]],
    furthest: [
      [
        HEADINGS.furthest,
        { width: 13 },
        current((student) => domainToWorkOn(student)?.replace(/^./, (first) => first.toUpperCase())),
      ],
    ],
    chance: [[HEADINGS.chance, CHANCE, ({ forecast }) => rounded(forecast?.years[0]?.exitBy.estimate)]],
    likely: [
      [HEADINGS.likely, WORDS, ({ forecast }) => (forecast?.years.length ? likelySpring(forecast) : null)],
    ],
  };
}

/** The screen's columns, and then the files' own. */
export function listSheet(report: StudentReport, entries: ArrayLike<number>): NamedTable {
  const { students, simulated, lastYear } = report;
  const byColumn = fieldsOf(report);
  const fields = listColumnsOf(report).flatMap((column) => byColumn[column]);
  const others = students.columns.filter(({ isTeacher }) => !isTeacher);
  const noteOn = (student: StudentSummary, entry: number): Cell =>
    [
      simulated && "Simulated",
      standingWords(report, student, entry) ??
        (student.year !== lastYear && `Last tested in ${student.year}`),
    ]
      .filter(Boolean)
      .join(". ") || null;
  return {
    name: "List",
    header: [...fields.map(([heading]) => heading), "Note", ...others.map(({ header }) => header)],
    looks: [...fields.map(([, look]) => look), WORDS],
    rows: sequenceOf(entries.length, (row) => {
      const entry = entries[row];
      const student = studentAt(students, entry);
      return [
        ...fields.map(([, , cell]) => cell(student) ?? null),
        noteOn(student, entry),
        ...others.map((column) => textIn(column, entry)),
      ];
    }),
  };
}
