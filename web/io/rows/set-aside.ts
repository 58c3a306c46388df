// Rows of an export that are not annual tests.

import { mentions } from "../../standards/known-tests.ts";
import type { TestDefinition } from "../../standards/test-definition.ts";
import { isMissing } from "../cells/cells.ts";
import type { Rule } from "../columns/account.ts";
import type { Mark } from "../columns/layouts/layout.ts";
import { INTERIM, marksOf } from "../columns/layouts/marks.ts";
import type { Sittings } from "./record-columns.ts";
import type { Sheet } from "./sheet.ts";
import type { Source } from "./source.ts";

/** These match a test's name once everything but its letters has become spaces. */
const SCREENER = /screener|\b(initial|placement)\b/i;
const ALTERNATE = /alternate|\balt\b/i;

export function setAsideRows(source: Source, tests: TestDefinition[]): void {
  const ruleForTestName = (name: string) => ruleFor(name, tests);
  const drop = (rule: Rule, record: number): void =>
    rule === "screener" || rule === "alternate"
      ? source.setAside(rule, record, rule)
      : source.drop(rule, record);
  for (const sheet of source.sheets) {
    const rule = sheet.layout?.leaveOut ?? ruleForTestName(titleOf(sheet));
    if (rule) source.eachKept((record) => drop(rule, record), [sheet]);
  }

  source.eachFound("test", () => ruleForTestName, drop);
  eachMarked(source, ({ rule, givesWay }, record) => givesWay || drop(rule, record));
  // In a file of the user's own making these are refused, since the user can fill them in.
  const exports = source.sheets.filter(({ layout }) => layout);
  const untitled = exports.filter(({ layout }) => !layout?.titledByStatus);
  source.eachFound("student", () => unidentified, drop, exports);
  source.eachFound("grade", () => unidentified, drop, untitled);
}

function eachMarked(source: Source, visit: (mark: Mark, record: number) => void): void {
  for (const sheet of source.sheets) {
    marksOf(sheet.layout).forEach((mark, index) => {
      source.eachFound(`mark:${index}`, () => (text) => (mark.when.test(text) ? mark : null), visit, [sheet]);
    });
  }
}

/** Leaves out the marked rows that give way, where the student has an unmarked one in that year. */
export function setAsideOutranked(source: Source, { student, grade, year }: Sittings): void {
  const marked = new Map<number, Rule>();
  eachMarked(source, ({ rule }, record) => marked.set(record, rule));
  if (marked.size === 0) return;
  const sittingOf = (record: number): string => `${student.codes[record]} ${(year ?? grade)[record]}`;
  const unmarked = new Set<string>();
  source.eachKept((record) => marked.has(record) || unmarked.add(sittingOf(record)));
  for (const [record, rule] of marked) if (unmarked.has(sittingOf(record))) source.drop(rule, record);
}

function unidentified(text: string): Rule | null {
  return isMissing(text) ? "unidentified" : null;
}

/** The header that names the test and the grade, such as "Grade 3 Screener Performance". */
export function titleOf({ layout, columns }: Sheet): string {
  return (layout?.titledByStatus && columns.get("status")?.header) || "";
}

function ruleFor(name: string, tests: TestDefinition[]): Rule | null {
  const words = name.replace(/\P{L}+/gu, " ");
  const isAmong = (kind: "screeners" | "alternates") =>
    tests.some((test) => test[kind]?.some((other) => mentions(name, other)));
  if (ALTERNATE.test(words) || isAmong("alternates")) return "alternate";
  if (INTERIM.test(words)) return "interim";
  return SCREENER.test(words) || isAmong("screeners") ? "screener" : null;
}
