// How people spell grades, years, ids and yes or no.

import type { Problem } from "../../base/problem.ts";
import { quote } from "../../base/wording.ts";
import { LAST_GRADE } from "../../cohort/cohort.ts";

/** What is wrong with a value, wherever it stands. */
export type Complaint = Pick<Problem, "message" | "fix" | "option">;
export type CellParser = (text: string) => number | Complaint;

export const PRE_KINDERGARTEN = -1;
const FIRST_YEAR = 1970;
const LAST_YEAR = 2099;

const GRADE_WORDS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth".split(
  " ",
);

export function isMissing(text: string): boolean {
  return /^(|#?n\/?a|nan|null|missing|\.|[-–—]+)$/i.test(text) || isErrorValue(text);
}

/** What a spreadsheet shows for a formula that failed. */
export function isErrorValue(text: string): boolean {
  return /^(#(n\/a|name\?|(div\/0|value|ref|num|null|spill|calc|error|field)!)|err:\d{3})$/i.test(text);
}

/** What heads a row of sums below a table. */
export function isTotal(text: string): boolean {
  return /^\s*((grand |sub)?totals?|average):?\s*$/i.test(text);
}

export function parseGrade(text: string): number | Complaint {
  const word = text.toLowerCase().replace(/grade|^gr?\.?(?=\s*[\dk])|\s/g, "");
  // KF and KH are full and half days, and KA and KP mornings and afternoons.
  if (/^(0?k|k[fghnap]|kdg|5k|kinder|kindergarten)(-?\(?(full|half)(-?day)?\)?)?$/.test(word)) return 0;
  if (/^((pk|pre-?k)-?[345]?|p[34s]|[34]k|tk|pre-?kindergarten|preschool)$/.test(word))
    return PRE_KINDERGARTEN;
  // Louisiana's transitional ninth grade.
  if (word === "t9") return 9;
  if (GRADE_WORDS.includes(word)) return GRADE_WORDS.indexOf(word) + 1;
  const digits = /^(\d{1,2})(?:st|nd|rd|th|[.,]0+)?$/.exec(word)?.[1];
  // Without its space, "1 2" would be twelve.
  if (digits && digits === /\d+/.exec(text)?.[0] && Number(digits) <= LAST_GRADE) return Number(digits);
  return {
    message: isMissing(text) ? "The grade is missing." : `${quote(text)} is not a grade.`,
    fix: `Write K, or a number from 1 to ${LAST_GRADE}.`,
  };
}

/** One grade, or a range such as K-2 or 9-12. */
export function parseGradeRange(text: string): number[] | null {
  const ends = text
    .replace(/^grades/i, "")
    .split(/[-–—]|to/i)
    .map(parseGrade);
  const [first, last = first] = ends;
  if (ends.length > 2 || typeof first !== "number" || typeof last !== "number") return null;
  if (first === PRE_KINDERGARTEN || first > last) return null;
  return Array.from({ length: last - first + 1 }, (_, step) => first + step);
}

/** The calendar year of the spring: 2019, 2018-19, SY 2018/2019 and 1819 are all 2019. */
export function parseYear(text: string): number | Complaint {
  const bare = text.replace(/^(sy|fy|ay|spring|school year)\s*/i, "");
  const single = Number(/^(\d{4})(?:[.,]0+)?$/.exec(bare)?.[1]);
  if (single >= FIRST_YEAR && single <= LAST_YEAR) return single;
  const span = /^(\d{4}|\d{2})\s*[-–—/_]?\s*(\d{4}|\d{2})$/.exec(bare);
  if (span) {
    const spring = Number(span[1]) + (span[1].length === 2 ? 2001 : 1);
    if (String(spring).endsWith(span[2]) && spring >= FIRST_YEAR && spring <= LAST_YEAR) return spring;
  }
  if (isMissing(text)) return { message: "The year is missing.", fix: "Fill it in, or delete the row." };
  return {
    message: `${quote(text)} is not a school year.`,
    fix: "Write the year of the spring, such as 2019, or both years, such as 2018-19. If the column is time on a scale of its own, choose it as the time column.",
    option: "time",
  };
}

/** 1 for yes, 0 for no, and null for anything else. */
export function yesOrNo(text: string): number | null {
  if (/^(y|yes|true|1([.,]0+)?)$/i.test(text)) return 1;
  if (/^(n|no|false|0([.,]0+)?)$/i.test(text)) return 0;
  return null;
}

export function checkStudentId(text: string): Complaint | null {
  if (isMissing(text))
    return { message: "The student id is missing.", fix: "Fill it in, or delete the row." };
  if (/^\d([.,]\d+e\+?|e\+)\d+$/i.test(text)) {
    return {
      message: `A spreadsheet has rounded the id to ${quote(text)}, which would merge different children.`,
      fix: "Export the file again, and format the id column as text or as a whole number before saving.",
    };
  }
  return null;
}
