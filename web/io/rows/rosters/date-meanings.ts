// In a student system, "Entry Date" and "Exit Date" are about the school. In a program's own list they are about
// being an English learner. The dates themselves usually show which.

import { quote } from "../../../base/wording.ts";
import type { Month } from "../../cells/dates.ts";
import { dateColumn, monthOrSpring, springOf } from "../../cells/dates.ts";
import { isFilterField, namesTeacher } from "../../columns/filter-columns.ts";
import { isEitherKindOfDate } from "../../columns/roster-columns.ts";
import { NO_LABEL } from "../labels.ts";
import type { PlacedSheet } from "../source.ts";
import { timeOf } from "../student-dates.ts";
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
  const { columns, mapping, choices, table } = sheet;
  const [entry, exit] = (["entry", "exit_date"] as const).map((role) => {
    const header = columns.get(role)?.header;
    return header && !choices[role] && isEitherKindOfDate(header) ? header : null;
  });
  if (!entry && !exit) return;
  const rows = rowsOf(rosters, sheet, tested);
  const giveToSchool = (from: "entry" | "exit_date", to: "school_entry" | "school_exit"): void => {
    const [column, at] = [columns.get(from), mapping.get(from)];
    columns.delete(from);
    mapping.delete(from);
    if (!column || !at) return;
    if (!columns.has(to)) mapping.set(to, at);
    if (!columns.has(to)) columns.set(to, column);
    rosters.source.ledger.note(
      `${quote(column.header)} was read as the day of ${from === "entry" ? "starting at" : "leaving"} the school, not of ${from === "entry" ? "becoming an English learner" : "reclassification"}.`,
    );
  };

  const ofEntry = entry
    ? entryMeaning(rows, tested)
    : columns.has("entry") && !columns.has("school_entry")
      ? "english-learner"
      : null;
  if (ofEntry === "school") giveToSchool("entry", "school_entry");
  if (!exit) return;
  const ofExit =
    exitMeaning(rows, sheet, statuses, ofEntry) ??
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
  if (ofExit === "school") giveToSchool("exit_date", "school_exit");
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

/** Whoever took the test was an English learner by then. Null where no tested child has a date. */
function entryMeaning(rows: Row[], { newestSpring }: Tested): Meaning | null {
  const dated = rows.flatMap(({ entry, firstSpring }) =>
    entry && firstSpring ? { spring: springOf(entry), firstSpring } : [],
  );
  if (dated.length === 0) return null;
  const isLate = most(dated, ({ spring, firstSpring }) => spring > firstSpring);
  const isOneTerm =
    dated.length >= ENOUGH_CHILDREN && dated.every(({ spring }) => spring >= Number(newestSpring));
  return isLate || isOneTerm ? "school" : "english-learner";
}

/** The strongest signs come first. Null where none tells. */
function exitMeaning(
  rows: Row[],
  sheet: PlacedSheet,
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
  if (isOfClass && 2 * dated.length > rows.length && isMostlyOneMonth(dated)) return "school";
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
  return (!hasPlaces && !isOfClass) || followsTests ? "english-learner" : null;
}

function isMostlyOneMonth(dated: { exit: Month }[]): boolean {
  const times = dated.map(({ exit }) => timeOf(exit)).sort((a, b) => a - b);
  return most(times, (time) => time === times[times.length >> 1]);
}
