// Who exited after which test, where the files say so.

import { countOf, quote } from "../../base/wording.ts";
import { ExitSource, STATUSES, UNKNOWN_OUTCOME } from "../../cohort/cohort.ts";
import { newestCoveredYear } from "../../cohort/coverage.ts";
import type { TestDefinition } from "../../standards/test-definition.ts";
import { type CellParser, isMissing, yesOrNo } from "../cells/cells.ts";
import type { Records } from "./record-columns.ts";
import type { Source } from "./source.ts";
import { EXITED_UNDATED, STILL_CLASSIFIED } from "./student-dates.ts";

type Tests = Pick<Records, "student" | "grade" | "year" | "time">;

/** Per record, and the one among them that exits. */
export interface ExitLevels {
  levels: ArrayLike<number>;
  needed: number;
  name: string;
}

/**
 * `exitDates` has an entry per student. Those whom it says nothing about keep the outcomes that they have without it.
 * `exited` is null where every exit is left to be worked out from cut scores.
 */
export function readOutcomes(
  source: Source,
  tests: Tests,
  exitLevels: ExitLevels | null,
  exitDates: Float64Array | null,
): Pick<Records, "exited" | "exitSource" | "departures"> {
  const { codes, labels } = tests.student;
  const stated = source.has("exited")
    ? source.readInto(new Float32Array(source.size).fill(UNKNOWN_OUTCOME), "exited", () => parseOutcome)
    : null;
  // A column with no exit in it was most likely never filled in.
  const dates = exitDates?.some((exit) => exit >= EXITED_UNDATED) ? exitDates : null;
  const isDated = (student: number): boolean => !Number.isNaN(dates?.[student] ?? Number.NaN);
  const needsStatus = !stated && (!dates || dates.some(Number.isNaN));
  const byStatus = needsStatus && exitLevels ? outcomesByStatus(source, exitLevels, dates !== null) : null;
  const undated = stated ? ExitSource.column : byStatus ? ExitSource.status : ExitSource.rule;
  const exitSource = new Uint8Array(labels.length).map((_, student) =>
    isDated(student) ? ExitSource.date : undated,
  );
  const otherwise = stated ?? byStatus;
  const departures: Records["departures"] = new Map();
  if (!dates) return { exited: otherwise, exitSource, departures };
  const exited = outcomesByDate(source, tests, dates, departures).map((outcome, record) =>
    isDated(codes[record])
      ? // Of an exit, no exit and unknown, the larger number says more.
        Math.max(outcome, stated?.[record] ?? UNKNOWN_OUTCOME)
      : (otherwise?.[record] ?? outcome),
  );
  return { exited, exitSource, departures };
}

const parseOutcome: CellParser = (text) => {
  if (isMissing(text) || /^(unknown|\?)$/i.test(text)) return UNKNOWN_OUTCOME;
  return (
    yesOrNo(text) ?? {
      message: `${quote(text)} does not say whether the student exited.`,
      fix: "Write 1 for an exit and 0 for none, or leave the cell empty if it is not known.",
    }
  );
};

export function exitLevelsOf(
  { scores, status }: Pick<Records, "scores" | "status">,
  { exitLevel, levels: scale }: TestDefinition,
): ExitLevels | null {
  if (!exitLevel)
    return status && { levels: status, needed: STATUSES.indexOf("Proficient"), name: "Proficient" };
  const [{ levels }] = scores;
  return levels && { levels, needed: exitLevel, name: scale?.names?.[exitLevel - 1] ?? `level ${exitLevel}` };
}

function outcomesByStatus(
  source: Source,
  { levels, needed, name }: ExitLevels,
  besideDates: boolean,
): Float32Array {
  source.ledger.note(
    `${besideDates ? "Where the exit dates say nothing," : "There is no exit column, so"} a student is counted as exited on reaching ${name}. A student who stops appearing before that is not counted as exited.`,
  );
  return new Float32Array(levels.length).map((_, record) =>
    levels[record] > 0 ? Number(levels[record] >= needed) : UNKNOWN_OUTCOME,
  );
}

/** An exit that follows no test joins `departures`: the student has exited, but the model does not see it. */
function outcomesByDate(
  source: Source,
  { student, year, time, grade }: Tests,
  exitDates: Float64Array,
  departures: Records["departures"],
): Float32Array {
  const when = year ?? time ?? grade;
  const isAfterExit = (record: number, exit: number) => year && exit > EXITED_UNDATED && year[record] > exit;
  const lastTest = new Float64Array(exitDates.length).fill(Number.NEGATIVE_INFINITY);
  const testsByYear = new Map<number, number>();
  source.eachKept((record) => {
    const code = student.codes[record];
    if (isAfterExit(record, exitDates[code])) return;
    lastTest[code] = Math.max(lastTest[code], when[record]);
    if (year) testsByYear.set(year[record], (testsByYear.get(year[record]) ?? 0) + 1);
  });
  const lastYear = newestCoveredYear(testsByYear);
  const depart = (record: number, spring: number) =>
    departures.set(student.labels[student.codes[record]], { standing: "exited", spring });

  const outcomes = new Float32Array(source.size);
  let lateExits = 0;
  let isUpToDate = !year;
  source.eachKept((record) => {
    const exit = exitDates[student.codes[record]];
    const last = lastTest[student.codes[record]];
    if (last === Number.NEGATIVE_INFINITY) {
      source.enter("exitBeforeTests", record);
      depart(record, exit);
      outcomes[record] = UNKNOWN_OUTCOME;
      return;
    }
    if (isAfterExit(record, exit)) return source.drop("afterExit", record);
    if (when[record] < last || exit === STILL_CLASSIFIED) return;
    // A district may act on a spring's test as late as the next winter.
    if (year && exit > year[record] + 1) {
      lateExits++;
      depart(record, Math.min(exit, lastYear));
    } else outcomes[record] = Number.isNaN(exit) ? UNKNOWN_OUTCOME : 1;
    isUpToDate ||= outcomes[record] === 1 && year !== null && year[record] >= lastYear;
  });
  if (lateExits > 0) {
    source.ledger.note(
      `${countOf(lateExits, "student")} exited more than a year after their last test. They are listed as exited, and the model follows them only to that test.`,
    );
  }
  if (isUpToDate) return outcomes;
  source.ledger.note(
    `No exit follows a test of spring ${lastYear}, so that year's outcomes count as not yet known.`,
  );
  return outcomes.map((outcome, record) => (year && year[record] >= lastYear ? UNKNOWN_OUTCOME : outcome));
}
