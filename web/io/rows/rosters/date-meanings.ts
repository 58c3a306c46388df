// In a student system, "Entry Date" and "Exit Date" are about the school. In a program's own list they are about
// being an English learner. The dates themselves usually show which.

import { quote } from "../../../base/wording.ts";
import type { Month } from "../../cells/dates.ts";
import { dateColumn, monthOrSpring, springOf } from "../../cells/dates.ts";
import { isFilterField, namesTeacher } from "../../columns/filter-columns.ts";
import { isEitherKindOfDate } from "../../columns/roster-columns.ts";
import { NO_LABEL } from "../labels.ts";
import type { PlacedSheet, Source } from "../source.ts";
import { timeOf } from "../student-dates.ts";
import { END_OF_TERM } from "./open-rows.ts";
import type { Ask } from "./questions.ts";
import type { RosterRows, Tested } from "./rows.ts";
import type { Statuses } from "./statuses.ts";

type Meaning = "school" | "english-learner";

interface Row {
  record: number;
  child: number;
  entry: Month | null;
  exit: Month | null;
  /** Of the child's tests. */
  firstSpring: number;
  lastSpring: number;
}

/** Fewer children could all have become English learners in one year. */
const ENOUGH_CHILDREN = 10;
/** Results are acted on from April to September. */
const SEASON_OF_EXITS = [4, 9];

const OF_SCHOOL = {
  entry: { field: "school_entry", meaning: "starting at the school, not of becoming an English learner" },
  exit_date: { field: "school_exit", meaning: "leaving the school, not of reclassification" },
} as const;

const most = <Item>(items: Item[], isSo: (item: Item) => boolean | null): boolean =>
  2 * items.filter(isSo).length > items.length;

/** Turns each of the sheet's dates that is the school's into `school_entry` or `school_exit`. */
export function settleDates(
  rosters: RosterRows,
  sheet: PlacedSheet,
  tested: Tested,
  statuses: Statuses,
  ask: Ask,
): void {
  const { columns, table } = sheet;
  const [entry, exit] = [bareHeader(sheet, "entry"), bareHeader(sheet, "exit_date")];
  if (!entry && !exit) return;
  const rows = rowsOf(rosters, sheet, tested);
  const ofEntry = entry
    ? entryMeaning(rows, tested)
    : columns.has("entry") && !columns.has("school_entry")
      ? "english-learner"
      : null;
  if (ofEntry === "school") giveToSchool(rosters.source, sheet, "entry");
  if (!exit) return;
  const ofExit =
    exitMeaning(rows, sheet, tested, statuses, ofEntry) ??
    ask<Meaning>({
      file: table.file,
      column: exit,
      message: "Is this the day a student leaves the school, or the day they stop being an English learner?",
      choices: [
        {
          meaning: "school",
          answer: `${exit}:school`,
          label: `${quote(exit)} is the day of leaving the school`,
        },
        {
          meaning: "english-learner",
          answer: `${exit}:english-learner`,
          label: `${quote(exit)} is the day of exit from English learner status`,
        },
      ],
    });
  if (ofExit === "school") giveToSchool(rosters.source, sheet, "exit_date");
}

/** A student system's export may have scores too. Its dates are taken for the school's only on plain evidence. */
export function settleDatesOfResults(source: Source, students: Int32Array, tested: Tested): void {
  for (const sheet of source.keptSheets) {
    // A header that is the role's own name follows the docs.
    const [entry, exit] = (["entry", "exit_date"] as const).map(
      (role) => (bareHeader(sheet, role) ?? role) !== role,
    );
    if (!entry && !exit) continue;
    const rows = rowsOf(
      { source, students, children: students, childCount: tested.ids.length },
      sheet,
      tested,
    );
    const isOfSchool = entry && entersLate(rows);
    if (isOfSchool) giveToSchool(source, sheet, "entry");
    const endsEachRow = most(rows, (row) => row.entry && row.exit && timeOf(row.exit) >= timeOf(row.entry));
    if (
      exit &&
      ((isOfSchool && endsEachRow) || (rows.length >= ENOUGH_CHILDREN && endsComingTerm(rows, tested)))
    )
      giveToSchool(source, sheet, "exit_date");
  }
}

/** The role's header, unless that or the user says whose date it is. */
function bareHeader({ columns, choices }: PlacedSheet, role: keyof typeof OF_SCHOOL): string | null {
  const header = columns.get(role)?.header;
  return header && !choices[role] && isEitherKindOfDate(header) ? header : null;
}

function giveToSchool(
  { ledger }: Source,
  { columns, mapping }: PlacedSheet,
  role: keyof typeof OF_SCHOOL,
): void {
  const [column, at, { field, meaning }] = [columns.get(role), mapping.get(role), OF_SCHOOL[role]];
  if (!column || !at) return;
  columns.delete(role);
  mapping.delete(role);
  if (!columns.has(field)) {
    mapping.set(field, at);
    columns.set(field, column);
  }
  ledger.note(`${quote(column.header)} was read as the day of ${meaning}.`);
}

function rowsOf({ source, students, children }: RosterRows, sheet: PlacedSheet, tested: Tested): Row[] {
  const [entryOf, exitOf] = [
    sheet.columns.get("school_entry") ?? sheet.columns.get("entry"),
    sheet.columns.get("exit_date"),
  ].map((column) => {
    const dates = dateColumn(column?.values ?? []);
    const months = column?.values.map((text) => monthOrSpring(dates, text));
    return (record: number) => months?.[column?.codes[record - sheet.start] ?? 0] ?? null;
  });
  const rows: Row[] = [];
  source.eachKept(
    (record) => {
      const springIn = (springs: Float32Array) =>
        students[record] === NO_LABEL ? Number.NaN : springs[students[record]];
      rows.push({
        record,
        child: children[record],
        entry: entryOf(record),
        exit: exitOf(record),
        firstSpring: springIn(tested.firstSpring),
        lastSpring: springIn(tested.lastSpring),
      });
    },
    [sheet],
  );
  return rows;
}

const testedEntries = (rows: Row[]) =>
  rows.flatMap(({ entry, firstSpring }) =>
    entry && firstSpring ? { spring: springOf(entry), firstSpring } : [],
  );

/** Whoever took the test was an English learner by then. */
const entersLate = (rows: Row[]): boolean =>
  most(testedEntries(rows), ({ spring, firstSpring }) => spring > firstSpring);

/** No test in the files can have led to an exit at the end of the year after the newest. */
const endsComingTerm = (rows: Row[], { newestSpring }: Tested): boolean =>
  newestSpring !== null && most(rows, ({ exit }) => exit && timeOf(exit) >= newestSpring + 1 + END_OF_TERM);

/** Null where no tested child has a date. */
function entryMeaning(rows: Row[], { newestSpring }: Tested): Meaning | null {
  const dated = testedEntries(rows);
  if (dated.length === 0) return null;
  const isOneTerm =
    dated.length >= ENOUGH_CHILDREN && dated.every(({ spring }) => spring >= Number(newestSpring));
  return entersLate(rows) || isOneTerm ? "school" : "english-learner";
}

/** The strongest signs come first. Null where none tells. */
function exitMeaning(
  rows: Row[],
  sheet: PlacedSheet,
  tested: Tested,
  statuses: Statuses,
  ofEntry: Meaning | null,
): Meaning | null {
  const dated = rows.filter((row): row is Row & { exit: Month } => row.exit !== null);
  if (dated.length === 0) return "english-learner";
  if (most(dated, ({ record }) => statuses.learner[record] === "english-learner")) return "school";
  if (most(dated, ({ record }) => ["left", "graduated"].includes(statuses.enrollment[record] ?? "")))
    return "school";
  // A list of everyone in a class cannot be mostly of those who have just exited.
  const isOfClass = sheet.isEnrollment === true;
  const isLarge = rows.length >= ENOUGH_CHILDREN;
  if ((isOfClass || isLarge) && endsComingTerm(rows, tested)) return "school";
  if (isOfClass && isLarge && 2 * dated.length > rows.length && isMostlyOneMonth(dated)) return "school";
  if (most(dated, ({ record }) => statuses.learner[record] === "exited")) return "english-learner";

  const startsAgain = new Map<number, number>();
  for (const { child, entry, exit } of rows) {
    // An open row with no date of entry is the child's latest.
    const start = entry ? timeOf(entry) : exit ? 0 : Number.POSITIVE_INFINITY;
    startsAgain.set(child, Math.max(start, startsAgain.get(child) ?? 0));
  }
  if (most(dated, ({ entry, exit }) => entry && timeOf(exit) < timeOf(entry))) return "english-learner";
  if (
    most(
      dated,
      ({ child, entry, exit }) =>
        (startsAgain.get(child) ?? 0) >= timeOf(exit) && startsAgain.get(child) !== (entry && timeOf(entry)),
    )
  )
    return "school";
  if (ofEntry) return ofEntry;

  const hasPlaces =
    sheet.mapping.has("school") ||
    [...sheet.columns].some(([field, { header }]) => isFilterField(field) && namesTeacher(header));
  const followsTests = dated.every(
    ({ exit: { year, month }, lastSpring }) =>
      !lastSpring ||
      year < lastSpring ||
      (year === lastSpring && month >= SEASON_OF_EXITS[0] && month <= SEASON_OF_EXITS[1]),
  );
  const isAsDocumented = sheet.columns.get("exit_date")?.header === "exit_date";
  return (!hasPlaces && !isOfClass) || followsTests || isAsDocumented ? "english-learner" : null;
}

function isMostlyOneMonth(dated: { exit: Month }[]): boolean {
  const times = dated.map(({ exit }) => timeOf(exit)).sort((a, b) => a - b);
  return most(times, (time) => time === times[times.length >> 1]);
}
