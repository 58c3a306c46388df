import { sum } from "../../base/arrays.ts";
import { quote } from "../../base/wording.ts";
import { type CellParser, isMissing, PRE_KINDERGARTEN, parseGrade } from "../cells/cells.ts";
import { titleOf } from "./set-aside.ts";
import type { Sheet } from "./sheet.ts";
import type { PlacedSheet, Source } from "./source.ts";
import type { TextColumn } from "./text-column.ts";

// Below this share in one enrolled grade, the exports of several grades were pasted under one header.
const SHARE_IN_ONE_GRADE = 0.75;

export function readGrades(source: Source): Float32Array {
  const grades = source.readInto(new Float32Array(source.size).fill(Number.NaN), "grade", gradeParser);
  for (const sheet of source.keptSheets) {
    const tested = gradeInTitle(sheet);
    if (tested !== null) useTestedGrade(source, sheet, tested, grades);
    if (sheet.gradeLag === 0) continue;
    for (let record = sheet.start; record < sheet.end; record++) {
      grades[record] = Math.max(grades[record] - sheet.gradeLag, PRE_KINDERGARTEN);
    }
  }
  return grades;
}

/** Null for a band, such as "Grades 2-3". */
function gradeInTitle(sheet: Sheet): number | null {
  const title = /^(kindergarten|grade[\s_-]*(k|\d\d?))(?![\s_–-]*\d)/i.exec(titleOf(sheet));
  const grade = title && parseGrade(title[2] ?? title[1]);
  return typeof grade === "number" ? grade : null;
}

/** The enrolled grade may be that of the day of the export. The cuts that apply are those of the test's grade. */
function useTestedGrade(source: Source, sheet: PlacedSheet, tested: number, grades: Float32Array): void {
  const counts = new Map<number, number>();
  source.eachKept((record) => counts.set(grades[record], (counts.get(grades[record]) ?? 0) + 1), [sheet]);
  const total = sum([...counts.values()]);
  if (Math.max(...counts.values()) < SHARE_IN_ONE_GRADE * total) {
    source.ledger.note(
      "Where a header names one grade but the students below it are in several, their enrolled grades were used.",
    );
    return;
  }
  source.eachKept(
    (record) => {
      if (grades[record] !== tested && sheet.columns.has("grade")) source.enter("testedGrade", record);
      grades[record] = tested;
    },
    [sheet],
  );
}

/** "00" is kindergarten in most systems, but pre-kindergarten in those that have another code for that. */
function gradeParser({ values }: TextColumn, sheet: Sheet): CellParser {
  const zero = sheet.layout?.gradeZero;
  const tested = gradeInTitle(sheet);
  const kindergarten = values.find((text) => /k/i.test(text) && parseGrade(text) === 0);
  return (text) => {
    if (tested !== null && isMissing(text)) return tested;
    if (zero === "pre-kindergarten" && /^00?$/.test(text)) return PRE_KINDERGARTEN;
    if (zero || text !== "00" || kindergarten === undefined) return parseGrade(text);
    return {
      message: `The file has both "00" and ${quote(kindergarten)}, so "00" may mean pre-kindergarten.`,
      fix: "Write K for kindergarten and PK for pre-kindergarten.",
    };
  };
}
