// What a roster's status columns say of each row: a student or not, enrolled or not, an English learner or not.

import { quote } from "../../../base/wording.ts";
import { isMissing, yesOrNo } from "../../cells/cells.ts";
import type { Status } from "../../columns/layouts/student-systems.ts";
import { headerWords } from "../../formats/table.ts";
import type { PlacedSheet, Source } from "../source.ts";
import type { TextColumn } from "../text-column.ts";
import type { Ask } from "./questions.ts";

/** Per record, where the roster says. */
export interface Statuses {
  enrollment: (Status | undefined)[];
  learner: (Status | undefined)[];
}

type Words = [Status, RegExp][];
type Meaning = Status | undefined;

// These are matched against a cell's words, in order. "Exited" covers anyone who is not an English learner now.
const OF_LEARNERS: Words = [
  ["pending", /^(tbd|to be determined|pending|potential|lp)\b/],
  [
    "exited",
    /^([rif]?[fl]ep(?<!^lep)|r fep|i fep|fell?|eo|english only|l[fza]|zz|m ?[1-4]|fluent|native|never|dnq)\b|\b(former|reclass|redesig|monitor|transitioned|initial(ly)? fluent)|^(non|not( an?)?) ?(el|lep|ml|english|limited|eligible|identified)/,
  ],
  [
    "english-learner",
    /^(ell?|mll?|eb|[ln]ep|esl|esol|eld|ly|ltel|limited|long term|newcomer|identified|eligible|served)\b|\b(learner|bilingual|waive|refus|opt(ed)? out|denial|declin)/,
  ],
];
const OF_ENROLLMENT: Words = [
  ["graduated", /^(graduat|alum)/],
  [
    "left",
    /withdr|^(not (attending|enrolled)|transfer(red)? out|transferred$|left|moved|drop|no ?show|deceased|(un|dis)enrolled|expelled|tobedeleted|deleted|archived)/,
  ],
  [
    "enrolled",
    /^((currently )?enrolled|attending|pre ?(registered|enrolled)|future|transfer(red)? in|primary|secondary)/,
  ],
];
/** What these mean depends on the header. */
const IS_ON = /^(active|current|open|a$)/;
const IS_OFF = /^(inactive|not active|exit|closed|ended|i$)/;
const LEVEL = /^(entering|emerging|beginn|develop|intermediate|expanding|progressing|bridging)/;
const STUDENT = /^(student|pupil|learner)/i;

const LABELS: [Status, string][] = [
  ["english-learner", "an English learner now"],
  ["exited", "not an English learner now"],
  ["enrolled", "enrolled"],
  ["left", "no longer enrolled"],
];

const isOfLearners = (status: Status): boolean => ["english-learner", "exited", "pending"].includes(status);
const find = (words: Words, text: string): Meaning => words.find(([, pattern]) => pattern.test(text))?.[0];

/** Leaves out the rows of staff and families. */
export function dropOtherPeople(source: Source): void {
  source.eachFound(
    "role",
    ({ values }) =>
      (text) =>
        !isMissing(text) && !STUDENT.test(text) && values.some((other) => STUDENT.test(other)) ? true : null,
    (_, record) => source.drop("notAStudent", record),
  );
}

/** `isCurrent` tells the rows of those who were tested in the newest spring. */
export function readStatuses(source: Source, isCurrent: (record: number) => boolean, ask: Ask): Statuses {
  const statuses: Statuses = { enrollment: [], learner: [] };
  for (const field of ["status", "enrollment_status", "learner_status"] as const) {
    source.eachColumn(field, (column, sheet) => {
      const counts = source.countCodes(column, sheet);
      const values = column.values.filter((_, code) => counts[code] > 0).sort();
      const known = new Map(
        values.map((text) => [text, meaningOf(text, field, column.header, values, sheet)]),
      );
      const isUsed = settle(known, field, column, sheet, ask, (text) =>
        column.codes.some((code, at) => column.values[code] === text && isCurrent(sheet.start + at)),
      );
      if (!isUsed) {
        sheet.mapping.delete(field);
        return;
      }
      const byCode = column.values.map((text) => known.get(text));
      source.eachKept(
        (record) => {
          const status = byCode[column.codes[record - sheet.start]];
          if (status) statuses[isOfLearners(status) ? "learner" : "enrollment"][record] = status;
        },
        [sheet],
      );
    });
  }
  return statuses;
}

type StatusField = "status" | "enrollment_status" | "learner_status";

function meaningOf(
  text: string,
  field: StatusField,
  header: string,
  values: string[],
  { system }: PlacedSheet,
): Meaning {
  if (isMissing(text)) return undefined;
  const words = headerWords(text);
  // Among other numbers, 0 and 1 are codes too.
  const isCode = /^\d/.test(text) && values.some((other) => /^-?\d/.test(other) && yesOrNo(other) === null);
  const flag = isCode ? null : yesOrNo(text);
  if (field === "learner_status") {
    if (flag !== null) return flag ? "english-learner" : "exited";
    if (IS_OFF.test(words)) return "exited";
    return (
      find(OF_LEARNERS, words) ??
      find(OF_ENROLLMENT.slice(0, 2), words) ??
      (IS_ON.test(words) || LEVEL.test(words) ? "english-learner" : undefined)
    );
  }
  if (field === "status") {
    const found = find(OF_ENROLLMENT, words) ?? find(OF_LEARNERS, words);
    // "Exited" may be from the school or from the program.
    return found ?? (IS_ON.test(words) ? "enrolled" : /^(inactive|i$)/.test(words) ? "left" : undefined);
  }
  const code = system?.codes?.[text.replace(/[.,]0+$/, "")];
  if (code) return code;
  // Under "Active" or "Withdrawn" a yes is plain. Under "Status", 0 is active in some systems.
  if (flag !== null && !/status/i.test(header))
    return Boolean(flag) === /withdrawn|inactive/i.test(header) ? "left" : "enrolled";
  return (
    find(OF_ENROLLMENT, words) ?? (IS_ON.test(words) ? "enrolled" : IS_OFF.test(words) ? "left" : undefined)
  );
}

/** Asks what the values that are not `known` mean. False for a column that says nothing. */
function settle(
  known: Map<string, Meaning>,
  field: StatusField,
  { header }: TextColumn,
  { table }: PlacedSheet,
  ask: Ask,
  hasCurrent: (text: string) => boolean,
): boolean {
  const filled = [...known.keys()].filter((text) => !isMissing(text));
  const unknown = filled.filter((text) => !known.get(text));
  const saysNothing =
    unknown.length === filled.length
      ? known.size <= 1 || (field === "status" && !unknown.some((text) => IS_OFF.test(headerWords(text))))
      : // A column of nothing but "N" was never filled in.
        field === "learner_status" && filled.every((text) => yesOrNo(text) === 0);
  if (saysNothing) return false;
  // Where only English learners are marked, the rest are not. But one who has just been tested may have been missed.
  if (field === "learner_status" && filled.every((text) => known.get(text) === "english-learner")) {
    for (const blank of [...known.keys()].filter(isMissing)) {
      if (hasCurrent(blank)) unknown.push(blank);
      else known.set(blank, "exited");
    }
  }
  const offered = LABELS.filter(
    ([status]) => field === "status" || isOfLearners(status) === (field === "learner_status"),
  );
  for (const text of unknown) {
    const cell = text === "" ? "an empty cell" : quote(text);
    const meaning = ask<Status | "ignore">({
      file: table.file,
      column: header,
      message: `What does ${cell} say of a student? It decides who is on the list.`,
      choices: [
        ...offered.map(([status, label]) => ({
          meaning: status,
          answer: `${header}:${text}:${status}`,
          label: `In ${quote(header)}, ${cell} means ${label}`,
        })),
        { meaning: "ignore", answer: `${header}:ignore`, label: `Do not read ${quote(header)}` },
      ],
    });
    if (meaning === "ignore") return false;
    known.set(text, meaning ?? undefined);
  }
  return true;
}
