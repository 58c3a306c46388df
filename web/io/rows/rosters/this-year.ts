// Joins the rosters to the cohort: who is enrolled now, where and in which grade, and each student's other columns.

import { extentOf, tally } from "../../../base/typed-arrays.ts";
import { type Cohort, type Departure, LAST_GRADE, type Tests } from "../../../cohort/cohort.ts";
import { NO_VALUE, type Roster } from "../../../cohort/student-columns.ts";
import { lastRowOf, lastYearOf } from "../../../cohort/students.ts";
import { NO_LABEL } from "../labels.ts";
import { completeNewcomer, otherResultsOf, seemsEnrolled } from "../newcomers.ts";
import type { OtherRows } from "../other-results.ts";
import { schoolFinder } from "../read-schools.ts";
import { readStudentColumns } from "../read-student-columns.ts";
import type { Source } from "../source.ts";
import { datesByStudent, EXITED_UNDATED } from "../student-dates.ts";
import { listEveryone } from "./everyone.ts";
import { RowState } from "./open-rows.ts";
import { readPlaces } from "./places.ts";
import type { Rosters } from "./read-rosters.ts";

type Tested = Tests & Pick<Cohort, "coverage">;

/** Fewer students cannot show which year a roster is for. */
const ENOUGH_TO_DATE = 5;

/** The results as they were read. */
interface Results {
  source: Source;
  /** The record of each of the cohort's rows. */
  used: Int32Array;
  /** Those that `rosters.students` and `others` point into. */
  ids: string[];
  others: OtherRows;
}

export function readThisYear(
  cohort: Tested,
  results: Results,
  rosters: Rosters,
): Pick<
  Cohort,
  "roster" | "newcomers" | "otherResults" | "columns" | "testColumns" | "studentNames" | "departures"
> {
  const { source, used, ids, others } = results;
  const count = cohort.studentIds.length;
  const ofResults = new Int32Array(source.size).fill(NO_VALUE);
  const entryOfId = new Int32Array(ids.length).fill(NO_VALUE);
  // The cohort's ids are some of these, in the same order.
  for (let student = 0, code = 0; student < count; student++) {
    while (ids[code] !== cohort.studentIds[student]) code++;
    entryOfId[code] = student;
    ofResults[used[lastRowOf(cohort, student)]] = student;
  }
  const entryOfChild = new Int32Array(rosters.childCount).fill(NO_VALUE);
  const matchChildren = (): void =>
    rosters.source.eachKept((record) => {
      if (rosters.students[record] !== NO_LABEL)
        entryOfChild[rosters.children[record]] = entryOfId[rosters.students[record]];
    });
  matchChildren();
  const listed = rosters.source.sheets.some(({ isEnrollment }) => isEnrollment)
    ? listEveryone(cohort, rosters, entryOfChild, others)
    : null;
  const newIds = listed?.newcomers ?? enrolledByOtherResults(cohort, results, entryOfId, rosters);
  const codeOf = new Map([...others.keys()].map((code) => [ids[code], code]));
  const otherRows = newIds.map((id, at) => {
    const code = codeOf.get(id) ?? NO_VALUE;
    const rows = others.get(code) ?? [];
    if (rows.length > 0) {
      entryOfId[code] = count + at;
      ofResults[rows[rows.length - 1].record] = count + at;
    }
    return rows;
  });
  if (!listed) matchChildren();

  const entries = new Int32Array(rosters.source.size).fill(NO_VALUE);
  rosters.source.eachKept((record) => {
    const entry = entryOfChild[rosters.children[record]];
    if (entry === NO_VALUE && rosters.students[record] === NO_LABEL) rosters.source.drop("notTested", record);
    else if (rosters.holds[record]) entries[record] = entry;
    else rosters.source.enter("earlierRow", record);
  });
  const departures = departuresOf(cohort, rosters, entries, listed?.isListed);
  const size = count + newIds.length;
  const places = listed && readPlaces(cohort, rosters, entries, size);
  const roster: Roster | null = listed &&
    places && {
      isLastYears: moveToComingSpring(cohort, rosters.source, places.grade),
      isListed: listed.isListed,
      schools: places.schools,
      school: places.school.slice(0, count),
      grade: places.grade.slice(0, count),
    };
  if (roster?.isLastYears) listLaterArrivals(cohort, roster, departures);

  const { entryYear } = datesByStudent(
    [{ ...rosters, students: rosters.children.map((child) => entryOfChild[child]) }],
    size,
  );
  const lastYear = lastYearOf(cohort);
  const schoolOf = schoolFinder(source, roster?.schools ?? cohort.schools);
  const newcomers = newIds.map((id, at) => {
    const grade = places?.grade[count + at] ?? NO_VALUE;
    const known = {
      id,
      name: places?.names?.[count + at] ?? "",
      school: places?.schools[places.school[count + at]] ?? null,
      grade: grade === NO_VALUE ? null : grade,
      entryYear: entryYear?.[count + at] || null,
    };
    return completeNewcomer(known, otherRows[at], listed && lastYear && lastYear + 1, source, schoolOf);
  });
  const sources = [
    { source, entries: ofResults },
    { source: rosters.source, entries },
  ];
  const rows = new Int32Array(source.size).fill(NO_VALUE);
  for (let row = 0; row < used.length; row++) rows[used[row]] = row;
  const names = places?.names?.slice(0, count) ?? cohort.studentNames;
  return {
    roster,
    newcomers,
    otherResults: otherResultsOf(cohort, others, ids, (code) => entryOfId[code] !== NO_VALUE),
    studentNames: names ?? (newcomers.some(({ name }) => name) ? cohort.studentIds.map(() => "") : null),
    columns: readStudentColumns(sources, size),
    testColumns: readStudentColumns([{ source, entries: rows }], used.length),
    departures,
  };
}

/** Their ids, in order. A roster of some students can still say that one of them has gone. */
function enrolledByOtherResults(
  cohort: Tested,
  { ids, others }: Results,
  entryOfId: Int32Array,
  rosters: Rosters,
): string[] {
  if (others.size === 0) return [];
  const { exitYear } = datesByStudent([rosters], ids.length);
  const hasGone = new Set<number>();
  rosters.source.eachKept((record) => {
    if (rosters.holds[record] && rosters.states[record] <= RowState.left)
      hasGone.add(rosters.students[record]);
  });
  return [...others]
    .filter(
      ([code]) =>
        entryOfId[code] === NO_VALUE &&
        !hasGone.has(code) &&
        !(Number(exitYear?.[code] ?? Number.NaN) >= EXITED_UNDATED),
    )
    .flatMap(([code, rows]) => (seemsEnrolled(rows, lastYearOf(cohort)) ? ids[code] : []))
    .sort();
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
