// Rows of an export that are not annual tests.

import { mentions } from "../../standards/known-tests.ts";
import type { TestDefinition } from "../../standards/test-definition.ts";
import { isMissing } from "../cells/cells.ts";
import type { Rule } from "../columns/account.ts";
import type { Sheet } from "./sheet.ts";
import type { Source } from "./source.ts";

/** These match a test's name once everything but its letters has become spaces. */
const SCREENER = /screener|\b(initial|interim|model|practice|placement)\b/i;
const ALTERNATE = /alternate|\balt\b/i;

export function setAsideRows(source: Source, tests: TestDefinition[]): void {
  const ruleForTestName = (name: string) => ruleFor(name, tests);
  for (const sheet of source.sheets) {
    const rule = sheet.layout?.leaveOut ?? ruleForTestName(titleOf(sheet));
    if (rule) source.eachKept((record) => source.drop(rule, record), [sheet]);
  }
  const drop = (rule: Rule, record: number) => source.drop(rule, record);

  source.eachFound("test", () => ruleForTestName, drop);
  const marks = Math.max(0, ...source.sheets.map(({ layout }) => layout?.marks?.length ?? 0));
  for (let index = 0; index < marks; index++) {
    const ruleOfMark = ({ layout }: Sheet, text: string) => {
      const mark = layout?.marks?.[index];
      return mark?.when.test(text) ? mark.rule : null;
    };
    source.eachFound(`mark:${index}`, (_, sheet) => (text) => ruleOfMark(sheet, text), drop);
  }
  // In a file of the user's own making these are refused, since the user can fill them in.
  const exports = source.sheets.filter(({ layout }) => layout);
  const untitled = exports.filter(({ layout }) => !layout?.titledByStatus);
  source.eachFound("student", () => unidentified, drop, exports);
  source.eachFound("grade", () => unidentified, drop, untitled);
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
  return SCREENER.test(words) || isAmong("screeners") ? "screener" : null;
}
