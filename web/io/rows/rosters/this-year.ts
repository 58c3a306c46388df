// Joins the rosters to the cohort: who is enrolled now, where and in which grade, and each student's other columns.

import { extentOf, tally } from "../../../base/typed-arrays.ts";
import { type Cohort, type Departure, LAST_GRADE } from "../../../cohort/cohort.ts";
import { NO_VALUE, type Roster } from "../../../cohort/student-columns.ts";
import { lastRowOf, lastYearOf } from "../../../cohort/students.ts";
import { NO_LABEL } from "../labels.ts";
import { readStudentColumns } from "../read-student-columns.ts";
import type { Source } from "../source.ts";
import { listEveryone } from "./everyone.ts";
import { RowState } from "./open-rows.ts";
import { readPlaces } from "./places.ts";
import type { Rosters } from "./read-rosters.ts";

type Tested = Omit<Cohort, "roster" | "columns">;

/** Fewer students cannot show which year a roster is for. */
const ENOUGH_TO_DATE = 5;

/** `ids` are those that `rosters.students` points into, and `used` has the record of each of the cohort's rows. */
export function readThisYear(
  cohort: Tested,
  { source, used, ids }: { source: Source; used: Int32Array; ids: string[] },
  rosters: Rosters,
): Pick<Cohort, "roster" | "columns" | "studentNames" | "departures"> {
  const count = cohort.studentIds.length;
  const ofResults = new Int32Array(source.size).fill(NO_VALUE);
  const studentOfId = new Int32Array(ids.length).fill(NO_VALUE);
  // The cohort's ids are some of these, in the same order.
  for (let student = 0, code = 0; student < count; student++) {
    while (ids[code] !== cohort.studentIds[student]) code++;
    studentOfId[code] = student;
    ofResults[used[lastRowOf(cohort, student)]] = student;
  }
  const entryOfChild = new Int32Array(rosters.childCount).fill(NO_VALUE);
  rosters.source.eachKept((record) => {
    if (rosters.students[record] !== NO_LABEL)
      entryOfChild[rosters.children[record]] = studentOfId[rosters.students[record]];
  });
  const listed = rosters.source.sheets.some(({ isEnrollment }) => isEnrollment)
    ? listEveryone(cohort, rosters, entryOfChild)
    : null;

  const entries = new Int32Array(rosters.source.size).fill(NO_VALUE);
  rosters.source.eachKept((record) => {
    const entry = entryOfChild[rosters.children[record]];
    if (entry === NO_VALUE && rosters.students[record] === NO_LABEL) rosters.source.drop("notTested", record);
    else if (rosters.holds[record]) entries[record] = entry;
    else rosters.source.enter("earlierRow", record);
  });
  const departures = departuresOf(cohort, rosters, entries, listed?.isListed);
  const sources = [
    { source, entries: ofResults },
    { source: rosters.source, entries },
  ];
  const columns = readStudentColumns(sources, count + (listed?.newcomers.length ?? 0));
  if (!listed) return { roster: null, studentNames: cohort.studentNames, columns, departures };

  const { names, ...places } = readPlaces(cohort, rosters, entries, count + listed.newcomers.length);
  const roster: Roster = {
    ...places,
    isListed: listed.isListed,
    newcomers: listed.newcomers.map((id, at) => ({ id, name: names?.[count + at] ?? "" })),
    isLastYears: moveToComingSpring(cohort, rosters.source, places.grade),
  };
  if (roster.isLastYears) listLaterArrivals(cohort, roster, departures);
  return { roster, studentNames: names?.slice(0, count) ?? null, columns, departures };
}

/** Adds those whose rows have all ended. */
function departuresOf(
  { studentIds, departures }: Tested,
  { source, states }: Rosters,
  entries: Int32Array,
  isListed?: Uint8Array,
): Map<string, Departure> {
  const isOpen = isListed?.slice() ?? new Uint8Array(studentIds.length);
  if (!isListed)
    source.eachKept((record, { columns }) => {
      const saysSo = columns.has("enrollment_status") || columns.has("school_exit") || columns.has("status");
      if (saysSo && states[record] > RowState.left) isOpen[entries[record]] = 1;
    });
  const all = new Map(departures);
  source.eachKept((record) => {
    const id = studentIds[entries[record]];
    if (id === undefined || states[record] > RowState.left || isOpen[entries[record]]) return;
    source.enter("withdrawn", record);
    if ((all.get(id)?.standing ?? "left") === "left")
      all.set(id, { standing: states[record] === RowState.graduated ? "graduated" : "left" });
  });
  return all;
}

/**
 * A roster that was drawn before students were moved up, or a year after the tests, shows it in its grades. True if
 * it is last year's.
 */
function moveToComingSpring(cohort: Tested, source: Source, grade: Int32Array): boolean {
  const lastYear = lastYearOf(cohort);
  const rises = new Int32Array(cohort.studentIds.length).map((_, student) => {
    const last = lastRowOf(cohort, student);
    const isNewest = !cohort.year || cohort.year[last] === lastYear;
    return isNewest && grade[student] !== NO_VALUE ? grade[student] - cohort.grade[last] : NO_VALUE;
  });
  const students = tally(rises, LAST_GRADE + 1);
  const [, most] = extentOf(students);
  const usual = students.indexOf(most);
  if (students[1] === most || most < ENOUGH_TO_DATE) return false;
  const spring = lastYear === null ? "the next spring" : `spring ${lastYear + 1}`;
  source.ledger.note(
    usual === 0
      ? `Most students on the roster are in the grade of their newest test, so it seems to be last year's. Each is taken to be a grade higher in ${spring}, and students who were tested since it was drawn are current too.`
      : `Most students on the roster are ${usual} grades past their newest test, so a spring's results seem to be missing. Add them: until then, grades, targets and forecasts are for ${spring}.`,
  );
  grade.forEach((own, entry) => {
    const moved = own + 1 - usual;
    if (own !== NO_VALUE) grade[entry] = moved >= 0 && moved <= LAST_GRADE ? moved : NO_VALUE;
  });
  return usual === 0;
}

/** Last year's roster cannot show that a child has left who was tested after it was drawn. */
function listLaterArrivals(cohort: Tested, { isListed }: Roster, departures: Map<string, Departure>): void {
  cohort.studentIds.forEach((id, student) => {
    const isNewest = cohort.year?.[lastRowOf(cohort, student)] === lastYearOf(cohort);
    if (isNewest && !departures.has(id)) isListed[student] = 1;
  });
}
