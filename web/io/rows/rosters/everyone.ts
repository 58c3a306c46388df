// Which English learners the rosters of everyone list: students of the cohort, and newcomers who have no test.

import { InputError } from "../../../base/problem.ts";
import { tally } from "../../../base/typed-arrays.ts";
import { countOf, formatCount, quote, quoteList } from "../../../base/wording.ts";
import type { Cohort } from "../../../cohort/cohort.ts";
import { NO_VALUE } from "../../../cohort/student-columns.ts";
import { PRE_KINDERGARTEN } from "../../cells/cells.ts";
import type { Rule } from "../../columns/account.ts";
import type { OtherRows } from "../other-results.ts";
import type { PlacedSheet, Source } from "../source.ts";
import { datesByStudent, EXITED_UNDATED } from "../student-dates.ts";
import { RowState } from "./open-rows.ts";
import { readEnrolledGrades } from "./places.ts";
import type { Rosters } from "./read-rosters.ts";

type Tested = Pick<Cohort, "studentIds">;

/** A program's own list is not expected to have this many untested children past kindergarten. */
const MANY_UNTESTED = 30;

/** `newcomers` are ids, in order. They are given their places in `entryOfChild`. */
export function listEveryone(
  cohort: Tested,
  rosters: Rosters,
  entryOfChild: Int32Array,
  others: OtherRows,
): { isListed: Uint8Array; newcomers: string[] } {
  const { source, students, children, states, statuses, tested } = rosters;
  const sheets = source.sheets.filter(({ isEnrollment }) => isEnrollment);
  const grades = readEnrolledGrades(source);
  const { entryYear, exitYear } = datesByStudent([{ ...rosters, students: children }], rosters.childCount);
  const isLearner = new Uint8Array(rosters.childCount);
  const isPending = isLearner.slice();
  source.eachKept((record) => {
    isLearner[children[record]] |= Number(
      statuses.learner[record] === "english-learner" ||
        Boolean(entryYear?.[children[record]]) ||
        others.get(students[record])?.some(({ result }) => result.kind !== "screener") === true,
    );
    isPending[children[record]] |= Number(statuses.learner[record] === "pending");
  });
  const isUnlikeIds = unlike(cohort.studentIds);
  const whyNot = (record: number): Rule | null => {
    const child = children[record];
    if (states[record] !== RowState.open) return "notEnrolled";
    if (grades[record] === PRE_KINDERGARTEN) return "preKindergarten";
    if (Number(exitYear?.[child] ?? Number.NaN) >= EXITED_UNDATED || isPending[child] > isLearner[child])
      return "notALearner";
    const isAlone =
      !source.textIfAny(record, "name") &&
      Number.isNaN(grades[record]) &&
      !source.textIfAny(record, "school");
    return isAlone && isUnlikeIds(source.text(record, "student")) ? "notARecord" : null;
  };

  const isListed = new Uint8Array(cohort.studentIds.length);
  let isAnyMatched = false;
  let untested: number[] = [];
  source.eachKept((record) => {
    const entry = entryOfChild[children[record]];
    isAnyMatched ||= entry !== NO_VALUE || others.has(students[record]);
    if (entry !== NO_VALUE) isListed[entry] |= Number(states[record] === RowState.open);
    else if (whyNot(record)) source.drop(whyNot(record) as Rule, record);
    else untested.push(record);
  }, sheets);
  const idOf = (record: number): string => tested.ids[students[record]] ?? source.text(record, "student");
  const idsOf = (records: number[]) => [...new Set(records.map(idOf))].sort();
  if (!isAnyMatched) throw nobodyMatches(cohort, sheets[0], idsOf(untested));

  const unmarked = untested.filter((record) => !isLearner[children[record]]);
  const doubtful = idsOf(unmarked.filter((record) => grades[record] !== 0)).length;
  const matched = tally(isListed, 2)[1];
  if (doubtful > matched && (doubtful >= MANY_UNTESTED || sheets.some(({ system }) => system))) {
    if (!areLearners(rosters, sheets[0], idsOf(unmarked).length)) {
      for (const record of unmarked) source.drop("notALearner", record);
      untested = untested.filter((record) => source.isKept(record));
    }
  }
  const newcomers = idsOf(untested);
  const places = new Map(newcomers.map((id, at) => [id, cohort.studentIds.length + at]));
  for (const record of untested) {
    entryOfChild[children[record]] = places.get(idOf(record)) as number;
    source.enter("newcomer", record);
  }
  noteMatches(cohort, source, sheets[0], isListed, newcomers);
  return { isListed, newcomers };
}

/** A roster of the whole school looks like one of English learners who are mostly new. */
function areLearners({ ask, source }: Rosters, { table }: PlacedSheet, untested: number): boolean {
  const meaning = ask({
    file: table.file,
    message: `${countOf(untested, "student")} on this roster have no test, and no column says who is an English learner. Are they?`,
    choices: [
      {
        meaning: "others",
        answer: "untested:others",
        label: "The roster has other students too: list only those with a test",
      },
      {
        meaning: "learners",
        answer: "untested:english-learner",
        label: "Everyone on the roster is an English learner",
      },
    ],
  });
  source.problems.throwIfAny();
  return meaning === "learners";
}

/** Tells a line such as "Page 2" or "Confidential" by a mark of text that none of the ids has. */
function unlike(ids: string[]): (cell: string) => boolean {
  const marks = [/\s/, /^\D*$/, /[:/]/].filter((mark) => !ids.some((id) => mark.test(id)));
  return (cell) => marks.some((mark) => mark.test(cell));
}

const examplesOf = ({ studentIds }: Tested, untested: string[]): string =>
  `The roster has ids such as ${quoteList(untested.slice(0, 2))}, and the tests such as ${quoteList(studentIds.slice(0, 2))}.`;

/** Ids of another kind would make every student leave, and come back as a newcomer. */
function nobodyMatches(cohort: Tested, { table, columns }: PlacedSheet, untested: string[]): InputError {
  return new InputError({
    file: table.file,
    column: columns.get("student")?.header,
    message: `Nobody on this roster has a test in the files.${untested.length > 0 ? ` ${examplesOf(cohort, untested)}` : ""}`,
    fix: "Add a column with the same kind of id as the tests, such as the state id.",
    option: "columns",
  });
}

function noteMatches(
  cohort: Tested,
  { ledger }: Source,
  { table }: PlacedSheet,
  isListed: Uint8Array,
  newcomers: string[],
): void {
  const matched = tally(isListed, 2)[1];
  ledger.note(
    `${quote(table.file)} was taken as everyone who is enrolled now: ${countOf(matched, "student")} with tests, and ${formatCount(newcomers.length)} with no test yet.`,
  );
  if (newcomers.length > matched)
    ledger.note(
      `Most students on the roster have no test, so their ids may not match. ${examplesOf(cohort, newcomers)}`,
    );
  const bare = (id: string): string =>
    id
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]/gu, "")
      .replace(/^0+/, "");
  const unmatched = new Map(newcomers.map((id) => [bare(id), id]));
  const alike =
    unmatched.size > 0 ? cohort.studentIds.filter((id, at) => !isListed[at] && unmatched.has(bare(id))) : [];
  if (alike.length > 0) {
    ledger.note(
      `${countOf(alike.length, "id")} in the tests and on the roster differ only in leading zeros, capitals or punctuation, as ${quote(alike[0])} and ${quote(unmatched.get(bare(alike[0])) as string)}, and were not matched. If they are the same children, write them alike.`,
    );
  }
}
