// Each listed child's one school, grade and name, from however many rows they have.

import { quote, quoteList } from "../../../base/wording.ts";
import { type Cohort, NO_SCHOOL } from "../../../cohort/cohort.ts";
import { NO_VALUE, type Roster } from "../../../cohort/student-columns.ts";
import { lastRowOf } from "../../../cohort/students.ts";
import { PRE_KINDERGARTEN, parseGrade } from "../../cells/cells.ts";
import { ignoringCase, NO_LABEL } from "../labels.ts";
import { inDistrict, readSchools } from "../read-schools.ts";
import type { Source } from "../source.ts";
import { readTimes } from "../student-dates.ts";
import { RowState } from "./open-rows.ts";
import type { Rosters } from "./read-rosters.ts";

type Tested = Pick<Cohort, "studentIds" | "studentNames" | "firstRow" | "schools" | "school" | "grade">;

const NAMES_A_CODE = /(ids?|code|number|attendance)$/i;

/** NaN where there is none that can be read. */
export function readEnrolledGrades(source: Source): Float64Array {
  return source.numbers("enrolled_grade", () => (text) => {
    // Student systems count the years before kindergarten down from it.
    const grade = /^-[1-4]$/.test(text) ? PRE_KINDERGARTEN : parseGrade(text.replace(/^\["(\w+)"\]$/, "$1"));
    return typeof grade === "number" ? grade : Number.NaN;
  });
}

/** `entries` has each record's entry, of which there are `count`. */
export function readPlaces(
  cohort: Tested,
  { source, states }: Rosters,
  entries: Int32Array,
  count: number,
): Pick<Roster, "schools" | "school" | "grade"> & { names: string[] | null } {
  const records: number[] = [];
  const sheets = source.sheets.filter(({ isEnrollment }) => isEnrollment);
  source.eachKept((record) => entries[record] !== NO_VALUE && records.push(record), sheets);
  const open = records.filter((record) => states[record] === RowState.open);
  const grades = readEnrolledGrades(source).map((grade) => (grade >= 0 ? grade : NO_VALUE));
  const { schools, schoolOf } = matchSchools(cohort, source, open, entries, grades);
  const started = readTimes(source, "school_entry");

  // The row that began last comes first, then that of the school that gave the last test.
  const stayed = (record: number): number =>
    Number(
      entries[record] < cohort.studentIds.length &&
        schoolOf(record) === cohort.school[lastRowOf(cohort, entries[record])],
    );
  open.sort(
    (a, b) =>
      entries[a] - entries[b] ||
      (started[b] || 0) - (started[a] || 0) ||
      stayed(b) - stayed(a) ||
      schoolOf(a) - schoolOf(b) ||
      grades[b] - grades[a],
  );
  const school = new Int32Array(count).fill(NO_VALUE);
  const grade = school.slice();
  const differs = (known: number, given: number) =>
    known !== NO_VALUE && given !== NO_VALUE && known !== given;
  for (const record of open) {
    const entry = entries[record];
    if (grades[record] === NO_VALUE && source.textIfAny(record, "enrolled_grade"))
      source.enter("rosterGrade", record);
    if (differs(school[entry], schoolOf(record)) || differs(grade[entry], grades[record]))
      source.enter("rosterRepeat", record);
    if (school[entry] === NO_VALUE) school[entry] = schoolOf(record);
    if (grade[entry] === NO_VALUE) grade[entry] = grades[record];
  }
  return { schools, school, grade, names: readNames(cohort, source, records, entries, count) };
}

/** The tests' name for a child is kept. Of a roster's several, the fullest is. */
function readNames(
  { studentIds, studentNames }: Tested,
  source: Source,
  records: number[],
  entries: Int32Array,
  count: number,
): string[] | null {
  if (!studentNames && !source.keptSheets.some(({ mapping }) => mapping.has("name"))) return null;
  const names = Array.from({ length: count }, (_, entry) => studentNames?.[entry] ?? "");
  // A typed row has the id for a name, which any other replaces.
  const fullness = (name: string, entry: number): number => (name === studentIds[entry] ? 0.5 : name.length);
  for (const record of records) {
    const entry = entries[record];
    if (fullness(studentNames?.[entry] ?? "", entry) >= 1) continue;
    const name = [source.textIfAny(record, "name"), source.textIfAny(record, "first_name")]
      .filter(Boolean)
      .join(", ");
    const lead = fullness(name, entry) - fullness(names[entry], entry);
    if (lead > 0 || (lead === 0 && name < names[entry])) names[entry] = name;
  }
  return names;
}

/** The tests' schools, and then those that only the roster has. */
function matchSchools(
  cohort: Tested,
  source: Source,
  records: number[],
  entries: Int32Array,
  grades: Float64Array,
): { schools: string[]; schoolOf: (record: number) => number } {
  const { labels, codes } = readSchools(source, null);
  const ofTests = new Map(cohort.schools.map((name, at) => [ignoringCase(name), at]));
  // Where several districts have the name, a row's own district tells which is meant, or else the child's last test.
  const namesakes = new Map<number, number>();
  const bare = new Set([...ofTests.keys()].map((key) => key.split(" (")[0]));
  const isShared = labels.map(ignoringCase).map((key) => !ofTests.has(key) && bare.has(key));
  for (const record of records.filter((one) => isShared[codes[one]])) {
    const [name, entry] = [labels[codes[record]], entries[record]];
    const last = entry < cohort.studentIds.length ? cohort.school[lastRowOf(cohort, entry)] : NO_SCHOOL;
    const school =
      ofTests.get(ignoringCase(inDistrict(name, source.textIfAny(record, "district")))) ??
      (ignoringCase(cohort.schools[last] ?? "").startsWith(`${ignoringCase(name)} (`) ? last : undefined);
    if (school !== undefined) namesakes.set(record, school);
  }
  const found = labels.map((label) => ofTests.get(ignoringCase(label)));
  const isCode = (record: number): boolean =>
    NAMES_A_CODE.test(source.placeOf(record, "school").column ?? "");
  const placed = records.filter((record) => codes[record] !== NO_LABEL && !namesakes.has(record));
  const coded = placed.filter((record) => found[codes[record]] === undefined && isCode(record));
  const decoded = [...schoolsOfCodes(cohort, coded, codes, entries, grades)].sort(([a], [b]) => a - b);
  for (const [label, school] of decoded) found[label] = school;
  if (decoded.length > 0) {
    const [[label, school]] = decoded;
    source.ledger.note(
      `The roster's school codes were matched to the tests' schools by their students, as ${quote(labels[label])} to ${quote(cohort.schools[school])}.`,
    );
  }

  const schools = [...cohort.schools];
  const inUse = new Set(placed.map((record) => codes[record]));
  const places = labels.map(
    (label, code) => found[code] ?? (inUse.has(code) ? schools.push(label) - 1 : NO_VALUE),
  );
  if (cohort.schools.length > 0 && schools.length > cohort.schools.length) {
    source.ledger.note(
      `The roster has schools that the tests do not: ${quoteList(schools.slice(cohort.schools.length), 5)}. If one is another spelling of a school, make the two the same.`,
    );
  }
  return { schools, schoolOf: (record) => namesakes.get(record) ?? places[codes[record]] ?? NO_VALUE };
}

/** A code stands for a school if each has most of the other's students, among those not too old for that school. */
function schoolsOfCodes(
  cohort: Tested,
  records: number[],
  codes: Int32Array,
  entries: Int32Array,
  grades: Float64Array,
): Map<number, number> {
  if (records.length === 0) return new Map();
  const topGrade = new Int32Array(cohort.schools.length);
  cohort.school.forEach((school, row) => {
    if (school !== NO_SCHOOL) topGrade[school] = Math.max(topGrade[school], cohort.grade[row]);
  });
  const shared = new Map<number, Map<number, Set<number>>>();
  const ofSchool = cohort.schools.map(() => new Set<number>());
  for (const record of records.filter((one) => entries[one] < cohort.studentIds.length)) {
    const school = cohort.school[lastRowOf(cohort, entries[record])];
    if (school === NO_SCHOOL || grades[record] > topGrade[school]) continue;
    const bySchool = shared.get(codes[record]) ?? new Map<number, Set<number>>();
    shared.set(
      codes[record],
      bySchool.set(school, (bySchool.get(school) ?? new Set<number>()).add(entries[record])),
    );
    ofSchool[school].add(entries[record]);
  }
  return new Map(
    [...shared].flatMap(([code, bySchool]) => {
      const all = [...bySchool.values()].reduce((sum, { size }) => sum + size, 0);
      const [school] =
        [...bySchool].find(([own, { size }]) => 2 * size > Math.max(all, ofSchool[own].size)) ?? [];
      return school === undefined ? [] : [[code, school] as const];
    }),
  );
}
