// Where a student stands on all that exit takes, when a second test is part of it.

import { listed } from "../../base/wording.ts";
import { type SecondTest, UNKNOWN_OUTCOME } from "../../cohort/cohort.ts";
import { isEnrolled, STANDINGS } from "../../cohort/enrollment.ts";

/** The columns of the students' table that bear on it. */
export interface ExitColumns {
  count: number;
  standing: Uint8Array;
  metRule: Uint8Array;
  isForStaff: Uint8Array;
  /** In the spring of each student's latest test. */
  secondTest: Pick<SecondTest, "name" | "passed"> | null;
}

/** In the order in which a list has them. */
export const VERDICTS = [
  "met_everything",
  "staff_decide",
  "lacks_second",
  "lacks_english",
  "lacks_both",
] as const;
export type Verdict = (typeof VERDICTS)[number];

export interface ExitCheck {
  verdict: Verdict;
  /** Null without a result in the spring of the latest English test. */
  passedSecond: boolean | null;
  words: string;
}

/** Null for a student who has left or exited, or has no test. */
export function verdictAt(
  { secondTest, count, standing, metRule, isForStaff }: ExitColumns,
  student: number,
): Verdict | null {
  const own = STANDINGS[standing[student]];
  if (!secondTest || student >= count || !(isEnrolled(own) || own === "metRule")) return null;
  const passed = secondTest.passed[student];
  if (!metRule[student] && !isForStaff[student]) return passed === 0 ? "lacks_both" : "lacks_english";
  if (passed === 0) return "lacks_second";
  return passed === 1 && metRule[student] ? "met_everything" : "staff_decide";
}

/** Those who have met one of the two, or whom staff may exit. */
export function isOnExitCheck(table: ExitColumns, student: number): boolean {
  const verdict = verdictAt(table, student);
  return verdict === "lacks_english"
    ? table.secondTest?.passed[student] === 1
    : verdict !== null && verdict !== "lacks_both";
}

/** `short` names what is short on the English test. */
export function exitCheckAt(table: ExitColumns, student: number, short: string[]): ExitCheck | null {
  const verdict = verdictAt(table, student);
  if (!verdict || !table.secondTest) return null;
  const { name, passed } = table.secondTest;
  const english = short.length > 0 ? short : ["the English test"];
  const doubts = [
    !table.metRule[student] && "the English level",
    passed[student] !== 1 && `no result on ${name}`,
  ];
  const words = {
    met_everything: "Met everything",
    staff_decide: `For staff: ${doubts.filter(Boolean).join(", ")}`,
    lacks_second: `Lacks ${name}`,
    lacks_english: `Lacks ${listed(english)}`,
    lacks_both: `Lacks ${listed([...english, name])}`,
  }[verdict];
  return { verdict, passedSecond: passed[student] === UNKNOWN_OUTCOME ? null : passed[student] === 1, words };
}
