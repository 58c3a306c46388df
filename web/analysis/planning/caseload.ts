// Coming years' caseload: the files' springs as the engine's projection takes them. Its figures are exact, for the screen.

import { indices } from "../../base/arrays.ts";
import { InputError } from "../../base/problem.ts";
import { filterIndices, indicesWhere, pick, tally } from "../../base/typed-arrays.ts";
import { quote, quoteList } from "../../base/wording.ts";
import { type Cohort, ExitSource, LAST_GRADE, UNKNOWN_OUTCOME } from "../../cohort/cohort.ts";
import { wholeYears } from "../../cohort/coverage.ts";
import { isEntryKnown, STANDINGS, springsClassified } from "../../cohort/enrollment.ts";
import { countByGrade, lastRowOf, lastRowsOf, studentOfEachRow } from "../../cohort/students.ts";
import type { Engine } from "../../engine/engine.ts";
import {
  CASELOAD_LEVELS,
  CASELOAD_SPRINGS,
  NOWHERE,
  SDS_TO_RANGE_END,
} from "../../engine/generated/constants.ts";
import { matrixOf } from "../../engine/matrices.ts";
import type { CaseloadInput, CaseloadSpring, Matrix } from "../../engine/values.ts";
import type { Observed } from "../design/observe.ts";
import { expectedExitsIn } from "../forecast/expected-exits.ts";
import { exitChanceOf } from "../students/student-table.ts";
import { type Places, rosterPlaces } from "./caseload-roster.ts";
import { hasResult } from "./figures.ts";
import { cellOf, emptyGrid, GRADES, schoolSlots, slotOf, sumOver } from "./merge-groups.ts";
import { type Keeps, proficiencyOf, wholeLevelReader } from "./planning.ts";
import type { Report } from "./results.ts";

/** The user's, in place of what is learned from the files. */
export interface CaseloadChoices {
  /** Of the students who are due back, the percent who are not tested the next spring. */
  leavingPercent?: number;
  /** A year, in the whole district. */
  arrivals?: number;
  /** For a school's name, that of the school that its highest grade goes on to. */
  nextSchool?: Record<string, string>;
  studentsPerTeacher?: number;
}

export interface Caseload {
  /** Grids have a row for each of these, and one more for students with no school. */
  schools: string[];
  springs: (CaseloadSpring & { year: number })[];
  /** In each past spring whose results are all in. */
  tested: { year: number; bySchool: Int32Array }[];
  /** The springs whose leavers and arrivals were counted. */
  learnedFrom: number[];
  leavingPercent: number;
  arrivals: number;
  lastGrade: number;
  hasLevels: boolean;
  /** The first spring has the roster's students, where it places them. */
  followsRoster: boolean;
  /** For each school that ends before the last grade: where most go next, or null if that is not known. */
  feeds: { school: string; next: string | null; share: number }[];
}

/** Arrivals drift, so older years would mislead. */
const PAIRS_LEARNED_FROM = 3;
/** A grade with less than this share of the fullest one's tests holds strays. */
const SHARE_OF_A_TAUGHT_GRADE = 0.1;

/** Null for files without years. */
export function projectCaseload(
  engine: Engine,
  observed: Observed,
  report: Report,
  choices: CaseloadChoices,
  keeps: Keeps = () => true,
): Caseload | null {
  const { cohort } = observed;
  const { lastYear } = report;
  if (lastYear === null) return null;
  const levelAt = wholeLevelReader(observed);
  const levelOf = (row: number): number => Math.min(CASELOAD_LEVELS - 1, levelAt?.(row) ?? 0);
  const everyone = indicesWhere(report.students.count, (student) => {
    const isNewest = report.students.year?.[student] === lastYear;
    return isNewest || STANDINGS[report.students.standing[student]] === "awaiting";
  });
  const named = { schools: report.students.schools };
  const slotAt = (row: number): number => slotOf(named, cohort.school[row]);
  const lastGrade = lastGradeOf(cohort);
  const lastRows = everyone.map((student) => lastRowOf(cohort, student));
  const rostered = rosterPlaces(cohort, report.students, everyone);
  const places = rostered?.everyone ?? { school: lastRows.map(slotAt), grade: pick(cohort.grade, lastRows) };
  const readers = { levelOf, schoolOf: (row: number) => rostered?.successorOf(slotAt(row)) ?? slotAt(row) };
  const students = filterIndices(everyone, keeps);
  const newest = newestTests(observed, report, students, readers);
  const learnedFrom = springsToLearnFrom(cohort);
  const past = pastSprings(observed, learnedFrom, lastGrade, keeps, readers);
  const result = engine.projectCaseload({
    schools: { teaches: gradesTaught(named, places), lastGrade },
    newest,
    roster: rostered?.among(students, keeps),
    past: learnedFrom.length > 0 ? past : { ...past, arrivals: likelyArrivals(newest) },
    choices: {
      leaving: choices.leavingPercent === undefined ? undefined : choices.leavingPercent / 100,
      // The user's number is for the whole district.
      arrivals: choices.arrivals && (choices.arrivals * students.length) / Math.max(1, everyone.length),
      nextSchool: chosenNextSchools(named, choices.nextSchool ?? {}),
    },
  });
  return {
    schools: named.schools,
    springs: result.springs.map((spring, ahead) => ({ ...spring, year: lastYear + ahead + 1 })),
    tested: wholeSprings(cohort).map((year) => {
      const rows = indicesWhere(
        cohort.grade.length,
        (row) => cohort.year?.[row] === year && hasResult(observed, row),
      );
      return { year, bySchool: tally(rows.map(slotAt), schoolSlots(named)) };
    }),
    learnedFrom,
    leavingPercent: 100 * result.leaving,
    arrivals: result.arrivals,
    lastGrade,
    followsRoster: rostered !== null,
    hasLevels: levelAt !== null,
    feeds: named.schools.flatMap((school, slot) => {
      const next = result.nextSchool[slot];
      return next === NOWHERE || next === slot
        ? []
        : { school, next: named.schools[next] ?? null, share: result.nextSchoolShare[slot] };
    }),
  };
}

interface TestReaders {
  levelOf(row: number): number;
  /** A slot. */
  schoolOf(row: number): number;
}

function gradesTaught(named: Pick<Cohort, "schools">, { school, grade }: Places): Matrix {
  const sizes = emptyGrid(named);
  for (const [at, slot] of school.entries()) sizes[cellOf(slot, grade[at])]++;
  const fullest = indices(schoolSlots(named)).map((slot) =>
    Math.max(...sizes.subarray(cellOf(slot, 0), cellOf(slot + 1, 0))),
  );
  // A small school can lack English learners in a grade that lies between two of its others.
  const spans = fullest.map((most, slot) => {
    const isTaught = (grade: number) =>
      sumOver(sizes, [slot], [grade, grade]) > SHARE_OF_A_TAUGHT_GRADE * most;
    return [indices(GRADES).findIndex(isTaught), indices(GRADES).findLastIndex(isTaught)];
  });
  return matrixOf(spans.length, GRADES, (slot, at) => Number(at >= spans[slot][0] && at <= spans[slot][1]));
}

function lastGradeOf(cohort: Cohort): number {
  const tests = countByGrade(cohort);
  const isTaught = (grade: number): boolean =>
    tests[grade] > SHARE_OF_A_TAUGHT_GRADE * (tests[grade - 1] ?? 0);
  return indices(Math.min(GRADES, tests.length)).findLast(isTaught) ?? LAST_GRADE;
}

function wholeSprings({ coverage }: Cohort): number[] {
  const years = wholeYears(coverage);
  return coverage.awaitingSchools.length > 0 ? years.slice(0, -1) : years;
}

/** Each follows a spring that the files cover. One whose results are partly in would make leavers of the rest. */
function springsToLearnFrom(cohort: Cohort): number[] {
  const years = wholeSprings(cohort);
  return years.filter((year) => years.includes(year - 1)).slice(-PAIRS_LEARNED_FROM);
}

function pastSprings(
  observed: Observed,
  springs: number[],
  lastGrade: number,
  keeps: Keeps,
  { levelOf, schoolOf }: TestReaders,
): CaseloadInput["past"] {
  const { cohort, exited } = observed;
  const owner = studentOfEachRow(cohort);
  const yearOf = (row: number): number => cohort.year?.[row] ?? 0;
  // Where nothing records exits, those who met the rule and came back count as arrivals, as this year's will.
  const exitsAt = (row: number): boolean =>
    cohort.exitSource[owner[row]] >= ExitSource.column
      ? exited[row] === 1
      : proficiencyOf(observed, row) === 1;
  const returns = (row: number): boolean =>
    owner[row + 1] === owner[row] &&
    yearOf(row + 1) === yearOf(row) + 1 &&
    !exitsAt(row) &&
    cohort.grade[row] < lastGrade;
  const rowsIn = (yearsBefore: number): Int32Array =>
    indicesWhere(owner.length, (row) => springs.includes(yearOf(row) + yearsBefore) && keeps(owner[row]));
  const sittings = (rows: Int32Array, yearsBefore: number) => ({
    pair: rows.map((row) => springs.indexOf(yearOf(row) + yearsBefore)),
    school: rows.map(schoolOf),
    grade: rows.map((row) => Math.min(LAST_GRADE, cohort.grade[row])),
    level: rows.map(levelOf),
    exited: rows.map((row) => Number(exitsAt(row))),
  });
  const tested = rowsIn(1);
  return {
    pairs: springs.length,
    tested: sittings(tested, 1),
    nextSchool: tested.map((row) => (returns(row) ? schoolOf(row + 1) : NOWHERE)),
    nextLevel: tested.map((row) => (returns(row) ? levelOf(row + 1) : NOWHERE)),
    arrivals: sittings(
      filterIndices(rowsIn(0), (row) => row === 0 || !returns(row - 1)),
      0,
    ),
  };
}

/** With one spring on file, the user's arrivals are placed like its known newcomers, or else like everyone. */
function likelyArrivals({ school, grade, level, first, exitBy }: CaseloadInput["newest"]) {
  const students = indicesWhere(first.length, (at) => first[at] === 1);
  const placed = students.length > 0 ? students : indicesWhere(first.length, () => true);
  return {
    pair: new Int32Array(placed.length),
    school: placed.map((at) => school[at]),
    grade: placed.map((at) => grade[at]),
    level: placed.map((at) => level[at]),
    exited: placed.map((at) => Number(exitBy.values[at * exitBy.columns] === 1)),
  };
}

function newestTests(
  observed: Observed,
  report: Report,
  students: Int32Array,
  { levelOf, schoolOf }: TestReaders,
): CaseloadInput["newest"] {
  const { cohort, enrollment } = observed;
  const lastRows = lastRowsOf(cohort);
  const rows = students.map((student) => lastRows[student]);
  const undecided = shareOfProficientWhoExit(observed);
  const exitBy = (at: number, test: number): number => {
    const outcome = enrollment.outcome[students[at]];
    const already =
      outcome === UNKNOWN_OUTCOME ? undecided * (proficiencyOf(observed, rows[at]) || 0) : outcome;
    if (test === 0 || already === 1) return already;
    return already + (1 - already) * exitChanceOf(report.students, students[at], test - 1);
  };
  const named = { schools: report.students.schools };
  const awaitingSchools = new Int32Array(schoolSlots(named));
  for (const school of cohort.coverage.awaitingSchools) awaitingSchools[slotOf(named, school)] = 1;
  const [total] = expectedExitsIn(
    report.expectedExits,
    ({ school, grade }) => school === null && grade === null,
  );
  const { estimate = 0, low = 0, high = 0 } = total?.exits ?? {};
  return {
    school: rows.map(schoolOf),
    grade: rows.map((row) => Math.min(LAST_GRADE, cohort.grade[row])),
    level: rows.map(levelOf),
    awaiting: rows.map((row) => Number(cohort.year?.[row] !== report.lastYear)),
    first: students.map((one) =>
      Number(isEntryKnown(enrollment, one) && springsClassified(enrollment, one) === 1),
    ),
    exitBy: matrixOf(students.length, CASELOAD_SPRINGS + 1, exitBy),
    awaitingSchools,
    exitsSd: (high - low) / (2 * SDS_TO_RANGE_END * Math.max(1, estimate)),
  };
}

/** For a proficient test whose outcome is not decided yet. */
function shareOfProficientWhoExit(observed: Observed): number {
  const { exited } = observed;
  if (!observed.enrollment.outcome.includes(UNKNOWN_OUTCOME)) return 1;
  const decided = indicesWhere(
    exited.length,
    (row) => exited[row] !== UNKNOWN_OUTCOME && proficiencyOf(observed, row) === 1,
  );
  return decided.length > 0 ? decided.reduce((sum, row) => sum + exited[row], 0) / decided.length : 1;
}

function chosenNextSchools({ schools }: Pick<Cohort, "schools">, chosen: Record<string, string>): Int32Array {
  const slotNamed = (name: string): number => {
    const slot = schools.findIndex((school) => school.toLowerCase() === String(name).toLowerCase());
    if (slot >= 0) return slot;
    throw new InputError({
      message: `No school in the files is named ${quote(String(name))}.`,
      fix: schools.length > 0 ? `Choose from ${quoteList(schools)}.` : "Add files that name schools.",
    });
  };
  const next = new Int32Array(schoolSlots({ schools })).fill(NOWHERE);
  for (const [from, to] of Object.entries(chosen)) next[slotNamed(from)] = slotNamed(to);
  return next;
}
