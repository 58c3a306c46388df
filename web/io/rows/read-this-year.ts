// Joins the rosters to the cohort: who is enrolled now, where and in which grade, and each student's other columns.

import { InputError } from "../../base/problem.ts";
import { extentOf, tally } from "../../base/typed-arrays.ts";
import { countOf, formatCount, quote, quoteList } from "../../base/wording.ts";
import { type Cohort, LAST_GRADE } from "../../cohort/cohort.ts";
import { NO_VALUE, type Roster } from "../../cohort/student-columns.ts";
import { lastRowOf, lastYearOf } from "../../cohort/students.ts";
import { isMissing, PRE_KINDERGARTEN, parseGrade, yesOrNo } from "../cells/cells.ts";
import { isPlaceholderDate } from "../cells/dates.ts";
import { ignoringCase, NO_LABEL } from "./labels.ts";
import { readStudentColumns } from "./read-student-columns.ts";
import type { Source } from "./source.ts";
import type { StudentRows } from "./student-dates.ts";

type Tested = Omit<Cohort, "roster" | "columns">;

/** Fewer students cannot show which year a roster is for. */
const ENOUGH_TO_DATE = 5;

/** `ids` are those that `rosters.students` points into, and `used` has the record of each of the cohort's rows. */
export function readThisYear(
  cohort: Tested,
  { source, used, ids }: { source: Source; used: Int32Array; ids: string[] },
  rosters: StudentRows,
): Pick<Cohort, "roster" | "columns" | "studentNames"> {
  const count = cohort.studentIds.length;
  const ofResults = new Int32Array(source.size).fill(NO_VALUE);
  const studentOfId = new Int32Array(ids.length).fill(NO_VALUE);
  // The cohort's ids are some of these, in the same order.
  for (let student = 0, code = 0; student < count; student++) {
    while (ids[code] !== cohort.studentIds[student]) code++;
    studentOfId[code] = student;
    ofResults[used[lastRowOf(cohort, student)]] = student;
  }
  const entries = rosters.students.map((code, record) =>
    code === NO_LABEL || !rosters.source.isKept(record) ? NO_VALUE : studentOfId[code],
  );
  const joined = rosters.source.sheets.some(({ isEnrollment }) => isEnrollment)
    ? readEnrollment(cohort, rosters.source, entries)
    : { roster: null, studentNames: cohort.studentNames };
  const sources = [
    { source, entries: ofResults },
    { source: rosters.source, entries },
  ];
  return { ...joined, columns: readStudentColumns(sources, count + (joined.roster?.newcomers.length ?? 0)) };
}

/** Gives newcomers their places in `entries`. */
function readEnrollment(
  cohort: Tested,
  source: Source,
  entries: Int32Array,
): Pick<Cohort, "roster" | "studentNames"> {
  const count = cohort.studentIds.length;
  const sheets = source.sheets.filter(({ isEnrollment }) => isEnrollment);
  const grades = source.numbers(
    "enrolled_grade",
    () => (text) => (isMissing(text) ? Number.NaN : gradeOrNaN(text)),
  );
  const newcomers: Roster["newcomers"] = [];
  const newcomerOf = new Map<string, number>();
  const isListed = new Uint8Array(count);
  const isUnlikeIds = unlike(cohort.studentIds);
  const names = cohort.studentNames?.slice() ?? (source.has("name") ? cohort.studentIds.map(() => "") : null);
  source.eachKept((record) => {
    const name = [source.textIfAny(record, "name"), source.textIfAny(record, "first_name")]
      .filter(Boolean)
      .join(", ");
    if (entries[record] !== NO_VALUE) {
      isListed[entries[record]] = 1;
      if (names) names[entries[record]] ||= name;
      return;
    }
    if (grades[record] === PRE_KINDERGARTEN) return source.drop("preKindergarten", record);
    if (showsExit(source.text(record, "exit_date"))) return source.drop("notTested", record);
    const id = source.text(record, "student");
    const isAlone = !name && Number.isNaN(grades[record]) && !source.textIfAny(record, "school");
    if (isAlone && isUnlikeIds(id)) return source.drop("notARecord", record);
    if (!newcomerOf.has(id)) newcomerOf.set(id, count + newcomers.push({ id, name }) - 1);
    entries[record] = newcomerOf.get(id) as number;
    source.enter("newcomer", record);
  }, sheets);
  checkMatched(cohort, source, isListed, newcomers);

  const schools = [...cohort.schools];
  const schoolByKey = new Map(schools.map((name, at) => [ignoringCase(name), at]));
  const schoolOf = (name: string): number => {
    if (name === "") return NO_VALUE;
    if (!schoolByKey.has(ignoringCase(name))) schoolByKey.set(ignoringCase(name), schools.push(name) - 1);
    return schoolByKey.get(ignoringCase(name)) as number;
  };
  const school = new Int32Array(count + newcomers.length).fill(NO_VALUE);
  const grade = school.slice();
  source.eachKept((record) => {
    const entry = entries[record];
    const own = {
      school: schoolOf(source.textIfAny(record, "school")),
      grade: grades[record] >= 0 ? grades[record] : NO_VALUE,
    };
    if (own.grade === NO_VALUE && source.textIfAny(record, "enrolled_grade"))
      source.enter("rosterGrade", record);
    const differs = (known: number, given: number) =>
      known !== NO_VALUE && given !== NO_VALUE && known !== given;
    if (differs(school[entry], own.school) || differs(grade[entry], own.grade))
      source.enter("rosterRepeat", record);
    if (school[entry] === NO_VALUE) school[entry] = own.school;
    if (grade[entry] === NO_VALUE) grade[entry] = own.grade;
  }, sheets);
  if (cohort.schools.length > 0 && schools.length > cohort.schools.length) {
    source.ledger.note(
      `The roster has schools that the tests do not: ${quoteList(schools.slice(cohort.schools.length), 5)}. If one is another spelling of a school, make the two the same.`,
    );
  }
  moveToComingSpring(cohort, source, grade);
  return { roster: { isListed, schools, school, grade, newcomers }, studentNames: names };
}

/** Tells a line such as "Page 2" or "Confidential" by a mark of text that none of the ids has. */
function unlike(ids: string[]): (cell: string) => boolean {
  const marks = [/\s/, /^\D*$/, /[:/]/].filter((mark) => !ids.some((id) => mark.test(id)));
  return (cell) => marks.some((mark) => mark.test(cell));
}

function gradeOrNaN(text: string): number {
  const grade = parseGrade(text);
  return typeof grade === "number" ? grade : Number.NaN;
}

function showsExit(text: string): boolean {
  return !isMissing(text) && !isPlaceholderDate(text) && yesOrNo(text) !== 0;
}

/** Ids of another kind would make every student leave, and come back as a newcomer. */
function checkMatched(
  { studentIds }: Tested,
  source: Source,
  isListed: Uint8Array,
  newcomers: Roster["newcomers"],
): void {
  const matched = tally(isListed, 2)[1];
  const { table, columns } = source.sheets.find(({ isEnrollment }) => isEnrollment) ?? source.sheets[0];
  const examples = `The roster has ids such as ${quoteList(newcomers.slice(0, 2).map(({ id }) => id))}, and the tests such as ${quoteList(studentIds.slice(0, 2))}.`;
  if (matched === 0) {
    throw new InputError({
      file: table.file,
      column: columns.get("student")?.header,
      message: `Nobody on this roster has a test in the files.${newcomers.length > 0 ? ` ${examples}` : ""}`,
      fix: "Choose the roster's column that has the same kind of id as the tests, such as the state id.",
      option: "columns",
    });
  }
  source.ledger.note(
    `${quote(table.file)} was taken as everyone who is enrolled now: ${countOf(matched, "student")} with tests, and ${formatCount(newcomers.length)} with no test yet.`,
  );
  if (newcomers.length > matched)
    source.ledger.note(`Most students on the roster have no test, so their ids may not match. ${examples}`);
  const bare = (id: string): string =>
    id
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]/gu, "")
      .replace(/^0+/, "");
  const unmatched = new Map(newcomers.map(({ id }) => [bare(id), id]));
  const alike =
    unmatched.size > 0 ? studentIds.filter((id, at) => !isListed[at] && unmatched.has(bare(id))) : [];
  if (alike.length > 0) {
    source.ledger.note(
      `${countOf(alike.length, "id")} in the tests and on the roster differ only in leading zeros, capitals or punctuation, as ${quote(alike[0])} and ${quote(unmatched.get(bare(alike[0])) as string)}, and were not matched. If they are the same children, write them alike.`,
    );
  }
}

/** A roster that was drawn before students were moved up, or a year after the tests, shows it in its grades. */
function moveToComingSpring(cohort: Tested, source: Source, grade: Int32Array): void {
  const lastYear = lastYearOf(cohort);
  const rises = new Int32Array(cohort.studentIds.length).map((_, student) => {
    const last = lastRowOf(cohort, student);
    const isNewest = !cohort.year || cohort.year[last] === lastYear;
    return isNewest && grade[student] !== NO_VALUE ? grade[student] - cohort.grade[last] : NO_VALUE;
  });
  const students = tally(rises, LAST_GRADE + 1);
  const [, most] = extentOf(students);
  const usual = students.indexOf(most);
  if (students[1] === most || most < ENOUGH_TO_DATE) return;
  const spring = lastYear === null ? "the next spring" : `spring ${lastYear + 1}`;
  source.ledger.note(
    usual === 0
      ? `Most students on the roster are in the grade of their newest test, so it seems to be last year's. Each is taken to be a grade higher in ${spring}.`
      : `Most students on the roster are ${usual} grades past their newest test, so a spring's results seem to be missing. Add them: until then, grades, targets and forecasts are for ${spring}.`,
  );
  grade.forEach((own, entry) => {
    const moved = own + 1 - usual;
    if (own !== NO_VALUE) grade[entry] = moved >= 0 && moved <= LAST_GRADE ? moved : NO_VALUE;
  });
}
