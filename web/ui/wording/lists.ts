import type { Report } from "../../analysis/planning/results.ts";
import { STRONG_LEVEL } from "../../analysis/students/domain-to-work-on.ts";
import type { ListName } from "../../analysis/students/lists.ts";
import { GRADE, SCHOOL } from "../../analysis/students/where.ts";
import { capitalised } from "../../base/wording.ts";
import { NO_VALUE, type StudentColumn } from "../../cohort/student-columns.ts";
import { yesOrNo } from "../../io/cells/cells.ts";
import { namesHidden } from "../state/preferences.ts";
import type { Kept, Roster } from "../state/roster.ts";
import { wordsFor } from "./kinds.ts";
import { gradeName } from "./students.ts";

export const LIST_NAMES: Record<ListName, string> = {
  current: "Current",
  "near-exit": "Near exit",
  "one-domain-short": "One domain short",
  "no-growth": "No growth",
  "likely-long-term": "Likely long-term",
  "long-term": "Long-term",
  "met-rule": "Met the exit rule",
  "exit-check": "Exit check",
  "no-test": "No test yet",
  former: "Former",
  "former-1": "Monitoring year 1",
  "former-2": "Monitoring year 2",
  "former-3": "Monitoring year 3",
  "former-4": "Monitoring year 4",
  awaiting: "Awaiting results",
  exited: "Exited",
  graduated: "Graduated",
  left: "Left",
  all: "Everyone",
};

/** Who is on a list, where its name does not say. */
export function listMeaning(
  list: ListName,
  { students, test }: Report,
  longTermYears: number,
): string | null {
  if (list.startsWith("former"))
    return "Exited, or met the rule, in the last four springs. Year 1 is the school year after that test. Some may have moved away since.";
  const words = wordsFor(test);
  const meanings: Partial<Record<ListName, string>> = {
    "near-exit": students.forecasts ? "A chance of exit next spring of 30% or more." : words.nearExit,
    "one-domain-short": `Every domain but one has reached level ${Math.min(STRONG_LEVEL, test.domainLevels?.highest ?? Infinity)}${words.orLowerLevel}. The one may have no score.`,
    "no-growth": `${words.growth(test)} no higher than two springs before.${students.wasReset.includes(1) ? " Both tests are measured by the new standard." : ""}`,
    "likely-long-term": `More likely than not to have no exit after ${longTermYears} years. District sets the number of years.`,
    "long-term": `No exit after ${longTermYears} years or more. District sets the number of years.`,
    "met-rule":
      "Their latest English test meets the exit rule, and the files show no exit. The school decides.",
    "exit-check": `Those who met the English test's rule or passed ${students.secondTest?.name}, or whom staff may exit. “Met everything” is all that the files can show: the school decides.`,
    "no-test": "On this year's roster or newly screened, with no annual test in the files.",
  };
  return meanings[list] ?? null;
}

/** A column of the user's own could hold a child's name, unless all that it says is yes or no. */
export function mayHoldNames({ header, isTeacher, values }: StudentColumn): boolean {
  return (
    !isTeacher && header !== SCHOOL && header !== GRADE && values.some((value) => yesOrNo(value) === null)
  );
}

export function valueWords({ column, value }: Kept): string {
  if (value === NO_VALUE) return "Not given";
  if (namesHidden.value && mayHoldNames(column)) return "(hidden)";
  return column.header === GRADE ? capitalised(gradeName(value)) : column.values[value];
}

export function keptWords(kept: Kept): string {
  const { header, isTeacher } = kept.column;
  return header === GRADE && kept.value !== NO_VALUE
    ? valueWords(kept)
    : `${isTeacher ? "Teacher" : header}: ${valueWords(kept)}`;
}

/** What tells a saved list from the others, for its file's name. A search is left out, since it is a child's name. */
export function listSlug({ filters, kept }: Roster): string {
  const { list } = filters.value;
  const words = kept.value.map((one) =>
    one.column.isTeacher || one.column.header === SCHOOL ? valueWords(one) : keptWords(one),
  );
  return ["students", list === "current" ? "" : list, ...words]
    .join(" ")
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu)
    ?.join("-")
    .slice(0, 100) as string;
}
