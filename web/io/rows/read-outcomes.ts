// Who exited after which test, where the files say so.

import { countOf, quote } from "../../base/wording.ts";
import type { Assessment } from "../../cohort/assessments.ts";
import { DOMAINS, STATUSES, UNKNOWN_OUTCOME } from "../../cohort/cohort.ts";
import { type CellParser, isMissing, yesOrNo } from "../cells/cells.ts";
import type { Records } from "./record-columns.ts";
import type { Source } from "./source.ts";
import { EXITED_UNDATED, STILL_CLASSIFIED } from "./student-dates.ts";

type Tests = Pick<Records, "student" | "grade" | "year" | "time" | "scores" | "status">;

/** Null where exit is left to be worked out from cut scores. `exitDates` has an entry per student. */
export function readOutcomes(
  source: Source,
  tests: Tests,
  assessment: Assessment,
  exitDates: Float64Array | null,
): Float32Array | null {
  const stated = source.has("exited")
    ? source.readInto(new Float32Array(source.size).fill(UNKNOWN_OUTCOME), "exited", () => parseOutcome)
    : null;
  // A column with no exit in it was most likely never filled in.
  if (!exitDates?.some((exit) => exit >= EXITED_UNDATED))
    return stated ?? outcomesByStatus(source, tests, assessment);
  const dated = outcomesByDate(source, tests, exitDates);
  // Of an exit, no exit and unknown, the larger number says more.
  return stated ? dated.map((outcome, record) => Math.max(outcome, stated[record])) : dated;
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

function outcomesByStatus(
  source: Source,
  { scores, status }: Tests,
  { exitLevel }: Assessment,
): Float32Array | null {
  if (scores.length === DOMAINS.length) return null;
  const [levels, needed] = exitLevel
    ? [scores[0].levels, exitLevel.level]
    : [status, STATUSES.indexOf("Proficient")];
  if (!levels) return null;
  source.ledger.note(
    `There is no exit column, so a student is counted as exited on reaching ${exitLevel?.name ?? "Proficient"}. A student who stops appearing before that is not counted as exited.`,
  );
  return new Float32Array(levels.length).map((_, record) =>
    levels[record] > 0 ? Number(levels[record] >= needed) : UNKNOWN_OUTCOME,
  );
}

function outcomesByDate(
  source: Source,
  { student, year, time, grade }: Tests,
  exitDates: Float64Array,
): Float32Array {
  const when = year ?? time ?? grade;
  const isAfterExit = (record: number, exit: number) => year && exit > EXITED_UNDATED && year[record] > exit;
  const lastTest = new Float64Array(exitDates.length).fill(Number.NEGATIVE_INFINITY);
  let lastYear = 0;
  source.eachKept((record) => {
    const code = student.codes[record];
    if (isAfterExit(record, exitDates[code])) return source.drop("afterExit", record);
    lastTest[code] = Math.max(lastTest[code], when[record]);
    lastYear = Math.max(lastYear, year?.[record] ?? 0);
  });

  const outcomes = new Float32Array(source.size);
  let lateExits = 0;
  let isUpToDate = !year;
  source.eachKept((record) => {
    const exit = exitDates[student.codes[record]];
    if (when[record] < lastTest[student.codes[record]] || exit === STILL_CLASSIFIED) return;
    // A district may act on a spring's test as late as the next winter.
    if (year && exit > year[record] + 1) lateExits++;
    else outcomes[record] = Number.isNaN(exit) ? UNKNOWN_OUTCOME : 1;
    isUpToDate ||= outcomes[record] === 1 && year?.[record] === lastYear;
  });
  if (lateExits > 0) {
    source.ledger.note(
      `${countOf(lateExits, "student")} exited more than a year after their last test, and are followed only to that test.`,
    );
  }
  if (isUpToDate) return outcomes;
  source.ledger.note(
    `No exit follows a test of spring ${lastYear}, so that year's outcomes count as not yet known.`,
  );
  return outcomes.map((outcome, record) => (year?.[record] === lastYear ? UNKNOWN_OUTCOME : outcome));
}
